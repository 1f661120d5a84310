#include <algorithm>
#include <limits>
#include <string>

#include "carom/world.hpp"
#include "core/contact/books.hpp"
#include "core/motion/flights.hpp"
#include "core/motion/members.hpp"
#include "core/state/overlap_tolerance.hpp"
#include "core/world/world_state.hpp"

namespace carom {

using core::BondState;
using core::Slot;

namespace {

/// A bond may start outside its range by this share of its length, or the second of its discs' mean radius. That takes
/// in typed coordinates, and the solver's error in a scene that was saved.
constexpr double typing_error = 1e-4;
constexpr double saving_error = 0.02;
/// Springs and damping may be at most this many times as fast as the rest of a world, or as the unit of time.
constexpr double most_haste = 1e4;

Error refusal_of_bond(std::string message) { return {ErrorKind::invalid_input, std::move(message)}; }

/// Five digits, without the library's printing of numbers, which the browser's build leaves out.
std::string in_figures(double value) {
  if (!(value > 0)) return "0";
  int exponent = 0;
  for (; value >= 9.99995; value /= 10) ++exponent;
  for (; value < 0.999995; value *= 10) --exponent;
  std::string digits = std::to_string(static_cast<int>(core::rounded(value * 1e4)));
  const int shown = exponent >= -3 && exponent <= 4 ? exponent : 0;
  digits.insert(0, static_cast<std::size_t>(std::max(-shown, 0)), '0');
  digits.insert(static_cast<std::size_t>(std::max(shown, 0)) + 1, 1, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return shown == exponent ? digits : digits + "e" + std::to_string(exponent);
}

/// Half the shortest side along which a box is periodic, L.
double half_period(const core::Obstacles& obstacles) {
  return 0.5 / std::max(obstacles.inverse_period().x, obstacles.inverse_period().y);
}

/// The state of one end of a bond.
Disc end_of(const World::State& state, const BondState& bond, core::Partner end) {
  return end == core::anchor ? Disc{bond.point.x, bond.point.y, 0, 0, 0, core::never} : state.disc_in(end);
}

/// Checks what a bond asks of its two ends. An error starts with the key at fault.
Result<void> check_ends(const World::State& state, const BondState& bond, const Disc& a, const Disc& b, bool moved) {
  const core::System& system = state.engine.system;
  const auto [least, most] = bond.length;
  if (most >= half_period(system.obstacles))
    return refusal_of_bond("length: must be less than half the periodic box, " +
                           in_figures(half_period(system.obstacles)));
  if (bond.is_spring()) {
    const double inverse_mass = 1 / a.mass + 1 / b.mass;
    if (const Result<void> soft = state.check_rate(std::sqrt(bond.stiffness * inverse_mass)); !soft)
      return refusal_of_bond("stiffness: makes the spring too stiff, since it is" + soft.error().message +
                             R"(. For a rod, leave "stiffness" out)");
    const Result<void> slow = state.check_rate(bond.damping * inverse_mass);
    return slow ? slow : refusal_of_bond("damping: is" + slow.error().message);
  }
  if (bond.b != core::anchor && system.is_solid(bond.a, bond.b) &&
      most < (a.radius + b.radius) * (1 - overlap_tolerance))
    return refusal_of_bond("length: is at most " + in_figures(most) + ", but the discs touch at " +
                           in_figures(a.radius + b.radius));
  const double span = norm(system.obstacles.shortest({b.x - a.x, b.y - a.y}));
  const double error = std::max(typing_error * most, saving_error * std::max(a.radius, b.radius));
  if (!moved || (span >= least - error && span <= most + error)) return {};
  const std::string range = bond.is_rod() ? "the rod's length is " + in_figures(most)
                                          : "the tether's range is " + in_figures(least) + " to " + in_figures(most);
  return refusal_of_bond("length: the ends are " + in_figures(span) + " apart, but " + range);
}

/// Checks the keys of a bond that do not depend on its ends.
Result<void> check_keys(const Bond& bond, const core::Laws& laws) {
  const auto is_size = [](double value) { return value >= 0 && value <= max_magnitude; };
  if (bond.b.has_value() == bond.anchor.has_value())
    return refusal_of_bond(R"(b: a bond needs either "b" or "anchor", and not both)");
  if (bond.b == bond.a) return refusal_of_bond("b: a disc cannot be bonded to itself");
  if (bond.anchor && !(is_size(std::abs(bond.anchor->x)) && is_size(std::abs(bond.anchor->y))))
    return refusal_of_bond("anchor: must be between -1e50 and 1e50");
  const Range length = bond.length.value_or(0);
  if (!is_size(length.low) || !is_size(length.high) || length.low > length.high)
    return refusal_of_bond("length: must be from 0 to 1e50, with the least first");
  if (!is_size(bond.damping)) return refusal_of_bond("damping: must be from 0 to 1e50");
  if (!bond.stiffness)
    return bond.damping == 0 ? Result<void>() : refusal_of_bond(R"(damping: is for a spring, and needs "stiffness")");
  if (!is_size(*bond.stiffness) || *bond.stiffness < 1 / max_magnitude)
    return refusal_of_bond("stiffness: must be from 1e-50 to 1e50");
  if (length.low != length.high) return refusal_of_bond("length: a spring has one length at rest, and no range");
  if (laws.slows())
    return refusal_of_bond(
        R"(stiffness: springs are not for "drag" or "cloth". In their place, give the scene a field with "damping")");
  return {};
}

/// Makes the ends of a bond that has come or gone find their motion anew.
void disturb_ends(World::State& state, const BondState& bond) {
  core::System& system = state.engine.system;
  for (const core::Partner end : {bond.a, bond.b}) {
    if (end == core::anchor) continue;
    core::wake(system, end);
    core::restart_flight(system, end);
    if (system.role(end) != core::Role::free) core::await_tick(system, end);
    system.disturbed.push_back(end);
    state.engine.hand_to_solver(end, end + 1);
  }
  state.restart_sums();
}

double energy_in(const core::System& system, const BondState& bond) { return bond.energy(norm(system.span_of(bond))); }

}  // namespace

Result<void> World::State::check_rate(double rate) const {
  const core::Laws& laws = engine.system.laws;
  const double radius = laws.mean_radius();
  const double usual = std::max({1.0, scales.speed / radius, std::sqrt(norm(laws.gravity) / radius)});
  if (rate <= most_haste * usual) return {};
  return refusal_of_bond(" too fast to run: it acts at a rate of " + in_figures(rate) + ", and this world allows " +
                         in_figures(most_haste * usual) +
                         ", which is 10,000 times the rate of its speeds, its gravity or the unit of time");
}

Result<BondState> World::State::check_bond(const Bond& bond) const {
  const core::System& system = engine.system;
  if (const Result<void> sound = check_keys(bond, system.laws); !sound) return sound.error();
  for (const auto& [key, id] : {std::pair{"a", bond.a}, {"b", bond.b.value_or(bond.a)}}) {
    if (!slot_of(id)) return refusal_of_bond(key + (": there is no disc " + std::to_string(id)));
  }
  BondState made{.id = system.bonds.next_id,
                 .a = system.slot_with_id(bond.a),
                 .b = bond.b ? system.slot_with_id(*bond.b) : core::anchor,
                 .point = bond.anchor.value_or(Vec2{}),
                 .stiffness = bond.stiffness.value_or(0),
                 .damping = bond.damping,
                 .since = system.now};
  made.length = bond.length.value_or(norm(system.span_of(made)));
  if (!made.is_spring() && made.length.high < 1 / max_magnitude)
    return refusal_of_bond(
        R"(length: a rod or a tether needs some length. To hold a disc at a point, give it a "stiffness")");
  const Result<void> fits = check_ends(*this, made, disc_in(made.a), end_of(*this, made, made.b), true);
  return fits ? Result<BondState>(made) : fits.error();
}

Result<void> World::State::check_ties(Slot slot, const Disc& disc, core::Kind kind, bool moved) const {
  const core::System& system = engine.system;
  if (!system.laws.has_edges()) return {};
  const auto name = [&] { return slot == core::nobody ? "the new disc" : "disc " + std::to_string(ids()[slot]); };
  if (const double width = 2 * disc.radius * system.wells.top_range(kind); width >= half_period(system.obstacles)) {
    return refusal_of_bond(name() + " has a well whose range is " + in_figures(width) +
                           ", which must be less than half the periodic box, " +
                           in_figures(half_period(system.obstacles)));
  }
  Result<void> verdict;
  system.bonds.for_each_of(slot, [&](const BondState& bond) {
    if (!verdict) return;
    const Result<void> fits = check_ends(*this, bond, disc, end_of(*this, bond, bond.other(slot)), moved);
    if (!fits)
      verdict =
          refusal_of_bond(name() + " does not suit bond " + std::to_string(bond.id) + ": " + fits.error().message);
  });
  return verdict;
}

Result<BondId> World::add_bond(const Bond& bond) {
  State& state = *state_;
  core::System& system = state.engine.system;
  if (system.bonds.size() >= max_bonds) return refusal_of_bond("a world holds at most 50 million bonds");
  if (system.bonds.next_id == std::numeric_limits<BondId>::max())
    return refusal_of_bond("this world has used up its 4 billion ids of bonds");
  const Result<BondState> made = state.check_bond(bond);
  if (!made) return made.error();
  state.require(&core::Laws::has_bonds);
  if (made->is_spring() && !system.laws.has_kicks) {
    state.change_flights([&] { system.bonds.add(*made); });
  } else {
    state.engine.end_kick();
    system.bonds.add(*made);
    state.energy_given += energy_in(system, *made);
    disturb_ends(state, *made);
  }
  return system.bonds.next_id++;
}

Result<void> World::remove_bond(BondId id) {
  core::System& system = state_->engine.system;
  BondState* found = system.bonds.find(id);
  if (found == nullptr) return refusal_of_bond("there is no bond " + std::to_string(id));
  state_->engine.end_kick();
  const BondState bond = *found;
  state_->energy_given -= energy_in(system, bond);
  system.bonds.remove(*found);
  disturb_ends(*state_, bond);
  return {};
}

std::vector<BondReport> World::bonds() const {
  const core::System& system = state_->engine.system;
  std::vector<BondReport> reports;
  reports.reserve(system.bonds.size());
  for (const BondState& bond : system.bonds.all()) {
    if (bond.removed()) continue;
    const bool anchored = bond.b == core::anchor;
    const Vec2 from = system.obstacles.wrapped(system.position(bond.a));
    const Vec2 span = system.span_of(bond);
    const double length = norm(span);
    const bool held = system.role(bond.a) != core::Role::free && (anchored || system.role(bond.b) != core::Role::free);
    double tension = held ? bond.tension : 0;
    if (bond.is_spring() && length > 0) {
      const auto [elastic, viscous] = bond.force_on_a(span, system.rate_of(bond));
      tension = dot(elastic + viscous, span) / length;
    }
    const Bond listed{state_->ids()[bond.a],
                      anchored ? std::nullopt : std::optional(state_->ids()[bond.b]),
                      anchored ? std::optional(bond.point) : std::nullopt,
                      bond.length,
                      bond.is_spring() ? std::optional(bond.stiffness) : std::nullopt,
                      bond.damping};
    reports.push_back({bond.id, listed, from, from + span, length, tension + 0.0});
  }
  return reports;
}

}  // namespace carom
