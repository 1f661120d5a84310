#pragma once

#include <cstdint>

// Every constant of the contact solver. Lengths are in radii, times in ticks, and speeds in `Laws::natural_speed`, so
// that a scene behaves alike in any units.
namespace carom::core::tuning {

// Ticks

/// Ticks in which a disc at the natural speed moves its radius. Leapfrog's error goes as the tick squared, and this
/// many give a swing's period and energy to four digits.
inline constexpr double ticks_per_radius = 25;
/// While most members are in large islands, ticks are this many times as long. Sweeps cost less than finding rows
/// again.
inline constexpr double bulk_stretch = 1.5;
/// The longest flight in a tick, in radii. Faster discs divide the tick.
inline constexpr double longest_flight = 0.5;
/// A pile's speed is its fastest disc's, but at most this many times the root mean square, since one disc is no cause
/// to slow thousands.
inline constexpr double speed_over_mean = 3;
/// Without weight, a driven jam takes ticks this many times as long as a passive one, which soon ends.
inline constexpr double driven_stretch = 4;
/// Without weight, ticks are no longer than suits this many rest speeds.
inline constexpr double least_pace = 100;
/// The tick of overlapping discs in a world where nothing moves, which has no time scale of its own, T.
inline constexpr double timeless_tick = 0.01;
/// An obstacle that turns or swings counts as moving this many radii for each radian. A tick is then at most an eighth
/// of a radian.
inline constexpr double turning_pace = 4;
/// Ticks are evened out to end on a waypoint that is at most this many ahead.
inline constexpr double waypoint_horizon = 16;
/// A tick that follows the last within this share of its length leaves nothing to the events, which bounds the ticks of
/// an instant.
inline constexpr double hasty_share = 1.0 / 256;

// Islands

/// An island of up to this many discs is solved to rounding, and needs no skin.
inline constexpr std::uint32_t most_exact = 12;
/// One of up to this many is still solved in double precision. A larger one is solved in single precision, and
/// converges over many ticks.
inline constexpr std::uint32_t most_precise = 72;
/// Sweeps alone cannot settle masses that differ by this factor, so such an island is precise up to this many discs.
inline constexpr double stiff_ratio = 1000;
inline constexpr std::uint32_t most_stiff = 300;
/// From this many on, the solver's discs outgrow the cache, and are sorted by place.
inline constexpr std::uint32_t least_sorted = 1500;
/// The solver's discs are cut into bands of at least this many, which threads share. The cut is the same for any number
/// of threads, so the bits are too.
inline constexpr std::uint32_t band_size = 6000;

// Gaps

/// The gap that a large island leaves between discs, so that its errors do not make them overlap, in radii.
inline constexpr double skin = 1.0 / 112;
inline constexpr double precise_skin = 1.0 / 300;
/// Only this inner share of a large island's skin is pushed open again. Pushing out to all of it would keep a pile from
/// resting.
inline constexpr double firm_share = 0.65;
/// A gap within this share may be what errors have made of an exact fit. If there are so many of those for each disc,
/// none of them is widened.
inline constexpr double fitting_share = 0.1;
inline constexpr double fitted_rows = 0.5;
/// The share of that push which is made in a tick.
inline constexpr double opening_rate = 0.25;
/// It is made only against a force of up to this many of the lighter disc's weights for each layer of the pile. Under a
/// heavier load the sweeps lag, and the push would keep the pile boiling. In a jam it has nowhere to go.
inline constexpr double opening_weight = 4;
/// The share of its spare gap that a loaded contact closes in a tick. Any faster, and a deep smooth pile would ring.
inline constexpr double closing_rate = 0.03;
inline constexpr double precise_closing_rate = 0.25;
/// In a small island, surfaces this near count as touching, in radii. Impacts across a wider gap are exact events.
inline constexpr double touch = 1.0 / 250;
/// An overlap of this share of the contact distance is rounding.
inline constexpr double tolerance = 1e-10;
/// A point is held this many `Laws::least_radius` off an obstacle, so that rounding cannot put it on the other side.
inline constexpr double point_radius = 1e-4;
/// A disc has rows for every flight that ends this near its forecast, in radii, plus the share of that forecast.
inline constexpr double margin = 0.02;
inline constexpr double margin_share = 0.15;
/// Discs that start inside each other part by up to this many radii in a tick.
inline constexpr double parting_rate = 0.02;
/// An obstacle that changes, or a disc that is taken away, wakes the sleepers within this many radii.
inline constexpr double waking_gap = 0.032;

// Impacts

/// A contact is an impact if it closes faster than the rest speed, and than this many ticks of its discs' acceleration.
inline constexpr double impact_ticks = 1.2;
/// With few discs in the solver, a contact that closes this many times as fast as that brings the tick forward.
inline constexpr double wave_violence = 2;
/// With more than `most_exact` of them, it does so only once this share of the tick has passed.
inline constexpr double early_share = 0.25;
/// The impacts that a tick may take: a fixed number, and some for each row. One that loses no energy counts for less.
/// What is left closing is stopped by the sweeps.
inline constexpr double least_impacts = 64;
inline constexpr double impacts_per_precise_row = 2;
inline constexpr double impacts_per_row = 0.25;
inline constexpr double elastic_impact_cost = 1.0 / 64;
/// A tick is taken for an impact, with no acceleration to report, if it absorbed this share of its change of motion.
inline constexpr double abrupt_share = 0.4;
/// A moving surface may seem to absorb this share of the speed that a disc on it gains.
inline constexpr double carrying_error = 0.02;

// Sweeps

/// The sweeps between two looks at the answer. Idle batches are tried only in the first of them.
inline constexpr int sweeps_per_look = 4;
/// Large islands have a look's sweeps on each side of the line search, and one more for each so many layers, up to
/// twice as many. Their layers are taken as the root of their discs.
inline constexpr double layers_per_sweep = 15;
/// After it they have at least this many over their number of discs, since a small pile can afford to converge.
inline constexpr std::uint32_t disc_sweeps = 4000;
/// A column this many times as high as wide churns unless the sweeps carry each load through all its layers. It has
/// this many for each layer, within the limits that follow.
inline constexpr double column_aspect = 4;
inline constexpr double sweeps_per_layer = 1.5;
inline constexpr double most_column_sweeps = 200;
inline constexpr std::uint32_t most_in_columns = 4000;
/// A small island has this many sweeps over its number of rows, within the limits that follow.
inline constexpr std::uint32_t row_sweeps = 6000;
inline constexpr std::uint32_t least_precise_sweeps = 24;
inline constexpr std::uint32_t most_precise_sweeps = 200;
/// An error of this many radii in a tick is as good as none: in double precision, and in single.
inline constexpr double exact_error = 1e-12;
inline constexpr double float_error = 1e-8;
/// Single precision holds speeds, friction and inverse masses up to this, which keeps their products finite.
inline constexpr double float_range = 1e9;
/// The line search changes the impulses by at most this share.
inline constexpr double most_scaling = 0.5;
/// Beyond the work done on it, no tick raises a precise island's kinetic energy by this factor, or a large one's by the
/// next.
inline constexpr double most_gain = 1.02;
inline constexpr double runaway_gain = 1.5;
/// Opening its skins may also give the discs of a large island this many radii in a tick.
inline constexpr double runaway_noise = 0.01;
/// The rounds of sweeps and correction before the guard acts.
inline constexpr int most_rounds = 10;
/// The effort of a round grows evenly up to this one, and then doubles.
inline constexpr int even_rounds = 4;
/// If only solved islands fail the correction, it has one more try, with the visits of this many more rounds.
inline constexpr int strict_rounds = 16;
/// Each round lets this many more rows be left to the correction: a number, and a share of the discs.
inline constexpr double least_overlaps = 8;
inline constexpr double overlap_share = 0.02;
/// And lets the worst of them be this many skins deeper.
inline constexpr double deepest_overlap = 8;
/// Conflicts that last to this pass of the correction show that the discs lack room. Free obstacles and far heavier
/// discs then give way too.
inline constexpr int cramped_pass = 4;
/// A tick that has no room before a free obstacle is cut to this share, at most so many times.
inline constexpr double cut_share = 0.25;
inline constexpr int most_cuts = 6;

// Elimination

/// Elimination takes over where sweeps leave an error of this share of the top speed, over the ticks that it would
/// last. At rest it must be well under the noise of sleep: this many radii in a tick, times the square of the number of
/// discs.
inline constexpr double loose_share = 0.03;
inline constexpr double noise_error = 4e-10;
/// An error of this many radii in a tick leaves a large island solved.
inline constexpr double loose_error = 2e-5;
/// Where there is a skin, sweeps end at this share of that error.
inline constexpr double swept_share = 0.01;
/// The round in which a large island tries it.
inline constexpr int elimination_round = 6;
/// It is not tried on more than this many discs, unless they have so few rows each that they may be a chain.
inline constexpr std::uint32_t most_eliminated = 800;
inline constexpr double chain_rows = 1.2;
/// Its multiplications in one tick: a fixed number, and some for each disc.
inline constexpr double elimination_budget = 3e7;
inline constexpr double elimination_per_disc = 2e4;
/// It is tried only if those allow this many steps of Newton's method, and it takes no more than the second number.
inline constexpr double least_newton_steps = 50;
inline constexpr double most_newton_steps = 200;
/// The impulses are renewed this often at most. Each time, the rows' stiffness grows by this factor,
inline constexpr int elimination_steps = 24;
inline constexpr double stiffening = 30;
/// until it is this many times the island's mass times its number of discs. Then only a flat wedge needs more,
inline constexpr double enough_stiffness = 1;
inline constexpr double late_stiffening = 3;
/// up to this many times the least mass, which leaves double precision four digits.
inline constexpr double most_stiffness = 1e12;
/// Friction converges slowly, and may be left with this many times the error of the normal impulses.
inline constexpr double friction_goal = 1e6;
/// Its answer is dropped if friction passes its bound by this share of the island's greatest impulse.
inline constexpr double friction_excess = 0.1;
/// An exact answer is found again this often for the curvature that it gives.
inline constexpr int elimination_aims = 2;

// Correction

/// Each round's visits to discs: some for each of the first few, and a share of all. Growth moves a whole pile, and has
/// more.
inline constexpr double visits_for_few = 20;
inline constexpr double few_discs = 20;
inline constexpr double visit_share = 0.3;
inline constexpr double visits_for_growth = 30;
/// A correction aims past its goal, which is what makes it end soon: by up to this share of the firm skin, or of a
/// solved island's error. If that is less than the second share of the overlap, it takes that.
inline constexpr double overshoot = 0.35;
inline constexpr double least_overshoot = 0.8;
/// After this many passes the guard stops the discs that still meet a surface, where it had turned them along it.
inline constexpr int deflecting_passes = 8;
/// Such a disc then tries its flight alone, halved up to this often.
inline constexpr int most_halvings = 10;

// Stalls

/// An obstacle is locked if it keeps pressing with this many times the force that bears and moves the island before it,
inline constexpr double locking_force = 100;
/// or once with this many times, as in a wedge so flat that it would shoot a disc at a hundred times its own speed,
inline constexpr double locking_blow = 1e4;
/// or with the first force once, in a tick that has come to this round,
inline constexpr int struggling_round = 3;
/// or once with this many times, in an island with ties, which a push near its dead point would whip round,
inline constexpr double locking_linkage = 10;
/// or if a small island is left closing at this share of its speed.
inline constexpr double locking_error = 0.05;
/// The ticks before an obstacle tries again, where it was costly to find out that it crushes.
inline constexpr double retry_ticks = 8;
/// An obstacle that is behind its path goes this many times as fast.
inline constexpr double hurry = 1.5;
/// Growth ends for a disc that has found no room for this many ticks in a row.
inline constexpr std::uint32_t most_stalls = 50;

// Sleep

/// A speed is the solver's noise below this, times the square of the island's number of discs. In a large island it
/// is the second.
inline constexpr double least_noise = 1e-7;
inline constexpr double most_noise = 5e-3;
/// An island that slides as a whole at this share of that speed is not at rest.
inline constexpr double drift_share = 0.02;
/// Nor is a disc that is stopped at this share of it, since its next tick's force would be out of balance by that much.
inline constexpr double withheld_share = 0.1;
/// Nor is an island whose forces miss their law by this share of a disc's weight.
inline constexpr double resting_error = 0.01;
/// An island sleeps after this many ticks of nothing but noise, which bounds the force that is out of balance.
inline constexpr std::uint32_t precise_calm_ticks = 25;
inline constexpr std::uint32_t calm_ticks = 100;

// Rods and tethers

/// In a tick, a rod or a taut string turns by at most this many radians. The chord of its flight is then short of its
/// length by no more than 5e-5.
inline constexpr double swing_per_tick = 0.02;
/// Between unequal masses it turns by less: the root of their ratio times this counts against it.
inline constexpr double snap_haste = 0.8;
/// Tied discs that are smaller than this share of their shortest tie take the ticks of discs of the second share, while
/// nothing is near them.
inline constexpr double tiny_bob = 0.01;
inline constexpr double usual_bob = 0.05;
/// A wave along a tie, which its tension speeds up, goes on by at most this phase. At 2 a chain would blow up.
inline constexpr double wave_per_tick = 0.1;
/// Tension divides the tick into no more parts than this, since that of a jam has no bound. A chain is then stable
/// under ten million times the mass of its beads.
inline constexpr double most_tension_ticks = 64;
/// A length that has passed its limit by this share is brought back, at no more than that of the scene's typical speed.
inline constexpr double unmended_error = 1e-7;
inline constexpr double mending_speed = 0.05;
/// In a large island, ties need only this share of those ticks.
inline constexpr double bulk_tie_haste = 0.125;
/// A tick that would turn one this many times as far, as after an impact, is shortened and solved again, so often at
/// most.
inline constexpr double swing_tolerance = 1.1;
inline constexpr int most_shortenings = 2;
/// The correction acts on a length that passes its limits by this share, or in a large island by a skin. A flight
/// along the tangent, as between discs that touch, must stay within that.
inline constexpr double bond_error = 3e-4;
/// A bond that is longer than its discs' contact distance by less than this share stands for their contact too,
inline constexpr double tight_share = 0.02;
/// and holds them this share apart.
inline constexpr double bond_skin = 7e-5;
/// A tether whose limits differ by less than this share leaves no room for a chord, and is held as a rod is.
inline constexpr double least_play = 4e-4;
/// An island is a linkage if it has this many ties for each disc. It is then solved as closely as an elastic one.
inline constexpr double linkage_ties = 0.5;
/// An impact is carried through up to this many rods at once. The sweeps pass on the rest, with no rebound.
inline constexpr std::size_t most_rods = 128;
/// With ties or wells, a tick looks for impacts anew while any has rebounded, so often at most.
inline constexpr int impact_passes = 8;
/// In an elastic scene, a flight crosses at most this share of a well's width, unless that divides the tick by more
/// than the second number.
inline constexpr double well_flight = 0.125;
inline constexpr double most_well_ticks = 16;
/// Rods leave a pair at least this share of the answer that it would give to an impulse without them.
inline constexpr double least_mobility = 1e-6;
/// Heat does not act along a direction in which rods leave a disc less than this share of it.
inline constexpr double least_heated_mobility = 1e-4;
/// A pair of members within this many radii of the edge of its well may come to press on it in the tick.
inline constexpr double edge_margin = 0.1;
/// It rebounds if it would come there within this many ticks, so that its row has nothing to absorb.
inline constexpr double edge_foresight = 1.5;

// Kicks

/// The least number of kicks for each radian of the fastest swing. A period is then right to 2e-4.
inline constexpr double kicks_per_radian = 16;
/// An orbit has this many times as many, since its errors turn it a little further at each lap.
inline constexpr double orbit_haste = 4;
/// A rate of damping counts this many times, since a step takes its force from a velocity that is yet to be corrected.
inline constexpr double damping_haste = 2;
/// A damped disc stops within this many radii of where it would come to rest.
inline constexpr double resting_distance = 1e-6;
/// A sleeper wakes if its pull changes by this share of `Laws::gravity_strength`.
inline constexpr double waking_pull = 1e-6;
/// That strength is at least the pull of the softest spring or field over this many radii.
inline constexpr double least_stretch = 1.0 / 256;

// Between ticks

/// A flight that has given way this often brings the tick forward, or else takes that of the party which it meets, and
/// stops after so many such rides. That bounds the events between ticks.
inline constexpr std::uint32_t most_diversions = 4;
inline constexpr std::uint32_t most_rides = 8;
/// A disc gives way to one that is this many times lighter only in a cramped correction. The fall that it would miss is
/// more energy than their impact could absorb.
inline constexpr double lopsided_ratio = 30;

/// A world has clumped if this share of its contacts were slow or lasting.
inline constexpr double collapsed_share = 0.1;

// The list of neighbours, which never shows in a result

/// A disc is listed for this many ticks of its flight, up to this many radii, and this many radii of jostling.
inline constexpr double listed_ticks = 16;
inline constexpr double listed_flight = 1.2;
inline constexpr double listed_jostle = 0.08;

}  // namespace carom::core::tuning
