#pragma once

#include <span>
#include <vector>

#include "core/base/team.hpp"
#include "core/contact/friction.hpp"
#include "core/motion/members.hpp"
#include "core/pile/constraint.hpp"

// What the stages of one tick pass to each other. All of it is a function of the system alone.
namespace carom::core {

/// A place in `Tick::members`.
using Index = std::uint32_t;
inline constexpr Index absent = UINT32_MAX;
/// Members are in order of place, so a loop over them asks this far ahead for what is kept by slot.
inline constexpr Index prefetch_distance = 12;

/// A disc in the solver, as the tick finds it.
struct alignas(64) Member {
  Vec2 position;
  Vec2 forecast;  ///< The shift that its present velocity would give, L.
  double radius;
  double margin;        ///< Its rows cover every shift that ends this near the forecast, growth included, L.
  double impact_speed;  ///< A contact that closes faster is an impact, L/T.
  Slot slot;
  DiscId id;

  Vec2 velocity;  ///< That of its next flight, if it touched nothing, L/T.
  double rim;     ///< Its spin times its radius, likewise, L/T.
  double inverse_mass;
  double interval;  ///< The time for which this tick's impulses stand, T.
  double per_time;  ///< 1 over that time and its `carried_time`, which turns an impulse into a force, 1/T.
  double growth;    ///< What the tick adds to its radius, L.
  std::uint32_t calm_ticks;
  std::uint32_t remembered;  ///< A bit for each force in its `ContactMemory`.
};

/// What the tick has found for a member.
struct alignas(64) Step {
  /// Its marks: it has a row, one that pushes it, one from which it does not fly away, a well that it has overflown,
  /// and a row that may turn it.
  static constexpr std::uint16_t near = 1, pushed = 2, lingers = 4, past_edge = 8, rubbed = 16;

  Vec2 velocity;
  double rim = 0;
  double inverse_mass = 0;
  Vec2 shift;              ///< Its flight: the velocity times the tick, and any correction, L.
  double withheld = 0;     ///< The speed that it was not allowed, for lack of room, L/T.
  bool queued = false;     ///< It waits for its flight to be checked.
  bool strayed = false;    ///< Its flight has left the margin.
  bool corrected = false;  ///< Its flight is not that of its velocity.
  bool watched = false;    ///< Its flight may meet something, which the events must find.
  std::uint16_t marks = 0;
  std::uint16_t forces_kept = 0;  ///< In its `ContactMemory`.

  [[nodiscard]] bool is(std::uint16_t mark) const { return (marks & mark) != 0; }
  void overrule(Vec2 other) { withheld += norm(std::exchange(velocity, other) - other); }
};

static_assert(sizeof(Step) == 64 && sizeof(Member) == 128);

/// An obstacle that discs can move, and that has rows. Like a member, it gets a straight flight to the next tick. If it
/// turns, its speeds are those of its farthest point.
struct FreeBody {
  ObstacleId id = 0;
  Course arrival;           ///< As the tick's impacts left it.
  double scale = 1;         ///< The length that goes with a unit of its freedom.
  double inverse_mass = 0;  ///< 1/M.
  double acceleration = 0;  ///< From its steady force and its weight, L/T².
  double speed = 0;         ///< That of its next flight, if it touched nothing, L/T.
  double last_speed = 0;    ///< That of its last flight, after any impacts. It is zero if it is blocked, L/T.
  double kick = 0;          ///< What the rows' impulses add, L/T.
  double correction = 0;    ///< What its flight has beyond those two, to leave the discs room, L/T.
  Range wanted{0, 0};       ///< The most that the latest conflicts ask to be added to that, in each direction.
  double limit = 0;         ///< The sign of the limit at which it lies, or 0.
  /// It is taken to be pressed against that limit. It is then fixed, and its `kick` is the one that it would have had.
  bool blocked = false;
  bool revised = false;  ///< The first guess at that has proved wrong.
  Index member = 0;      ///< One that has a row with it.

  [[nodiscard]] double final_speed() const { return blocked || limit * (speed + kick) > 0 ? 0 : speed + kick; }
};

/// A wall, or one image of a part, as one member meets it.
struct Surface {
  Partner partner;
  Vec2 centre;      ///< The member's, from the part's origin, and turned back to the part as it is stored.
  Vec2 arm;         ///< The member's, from the pivot.
  Vec2 turn{1, 0};  ///< How far the part has turned from the stored one: now, and at the end of the tick.
  Vec2 final_turn{1, 0};
  Vec2 velocity;    ///< The mean over the tick, of the frame's point at the member's centre, L/T.
  double spin = 0;  ///< Likewise, in radians/T.
  double last_force = 0;
  Index body =
      absent;   ///< Its place in `Tick::bodies`, if it has one. Its velocity is then that of the body's `speed`,
  Yield yield;  ///< and this is for each unit of that speed.
};

/// One end of a bond's range, or the edge of a well, which a row keeps a pair to.
struct Tie {
  enum class End : std::uint8_t { least, most, both };

  const BondState* bond;  ///< It is null for a well.
  End end;                ///< But for the least, the row's normal runs from b to a, so that its impulse pulls.
  double length;          ///< At that end, L.
  double span;            ///< At the start of the tick.
  double mending = 0;     ///< The most by which the tick may bring it back within its limits, L.
  double swing = 0;       ///< How far a precise solution turns it while it bears a load, in radians.
};

/// Two parties that touch, or may within the tick. As in SHAKE, the impulses act along the normal of the tick's start,
/// and the curvature of the surfaces goes into the room. That is what keeps the energy.
struct Row {
  /// Added to a place in `Tick::surfaces`, to tell it from a member.
  static constexpr Index first_surface = first_obstacle;

  Index a;  ///< Of two members, the one in the lower slot.
  Index b;
  Vec2 normal;   ///< The unit vector from a to b.
  double gap;    ///< L.
  double curve;  ///< The room that curvature adds to the gap, over the flight sideways, L.
  double friction;
  Impulse<double> impulse;
  bool loaded = false;  ///< It bore a force at the last tick.
  bool opens = false;   ///< That force was light enough for its gap to be pushed open. In a jam, none is.
  bool in_wave = false;
  bool struck = false;  ///< It has had an impact in this tick.
  Index tie = absent;   ///< Its place in `Tick::ties`, if it is the row of a bond or a well.

  [[nodiscard]] bool with_disc() const { return b < first_surface; }
  /// On the second party, M L/T.
  [[nodiscard]] Vec2 impulse_vector() const { return normal * impulse.normal + turned_left(normal) * impulse.tangent; }
};

/// The momentum that a surface has taken from discs which the guard held back.
struct Arrest {
  Partner surface;
  Vec2 impulse;  ///< M L/T.
};

/// Members that lie together, and the rows among them. Threads take a band each.
struct Band {
  Index first = 0;
  Index end = 0;
  AlignedVector<Row> rows;
  std::vector<std::uint32_t> closing;   ///< The rows that may be impacts.
  SteadyLoad stress;                    ///< Of the rows' impulses, so M L²/T.
  std::size_t tight = 0;                ///< The number of rows with gaps that could be an exact fit.
  std::vector<std::uint32_t> embedded;  ///< The rows whose parties are inside each other.
};

/// Members that are joined by rows. They fall asleep together.
struct Island {
  std::uint32_t size = 0;
  std::span<const Index> members;  ///< These two are listed only for a solution in double precision.
  std::span<Row* const> rows;
  double height = 0;     ///< Along gravity, L. It is measured only in an island that is large, but could be a column.
  double error = 0;      ///< How far the solution leaves its worst row from its law, L/T.
  double intrusion = 0;  ///< How far that takes a flight into a surface, L.
  bool stiff = false;    ///< Its rods or unequal masses make it precise beyond the usual size.
  bool tied = false;
  bool linkage = false;  ///< Most of its discs are tied.
  bool listed = false;   ///< It is to be solved in double precision.
  bool solved = false;   ///< It needs no more sweeps.
  bool failed = false;   ///< No impulses were found that make sense, so it has none.
  bool guarded = false;
  bool smooth = false;  ///< It is precise and absorbed no impact, so its discs have an acceleration to report.
  bool driven = false;  ///< It has a disc that changes size, or meets a surface that moves.
  bool grows = false;
  bool loaded = false;  ///< Weight or an obstacle's steady force presses on it, even at rest.
  bool pinned = false;  ///< It holds up an obstacle.
  bool pushed = false;
  bool calm = true;
  bool even = true;  ///< All its members have this `interval`, T.
  double interval = 0;
  bool sleeps = false;
  std::uint32_t calm_ticks = UINT32_MAX;
  Vec2 drift;  ///< The sum of its velocities over their noise, while it is calm.

  [[nodiscard]] bool is_precise() const { return size <= tuning::most_precise || stiff; }
  [[nodiscard]] bool is_exact() const { return size <= tuning::most_exact; }
  /// In radii.
  [[nodiscard]] double skin() const { return is_exact() ? 0 : is_precise() ? tuning::precise_skin : tuning::skin; }
};

#ifdef CAROM_AVX2
/// The same code takes fewer instructions in this encoding, and gives the same bits.
template <class Job>
[[gnu::target("avx2,bmi,bmi2")]] CAROM_FLATTEN void run_with_avx2(const Job& job, Band& band, std::size_t index) {
  job(band, index);
}
#endif

struct Tick {
  System* system = nullptr;
  const Grid* grid = nullptr;  ///< Null in the all-pairs reference.
  Team* team = nullptr;
  double length = 0;         ///< T.
  double mean_radius = 0;    ///< L.
  double mass = 0;           ///< Of all the members, M.
  double opening_load = 0;   ///< The most force, over its lighter party's mass, at which a row `opens`, L/T².
  double top_reach = 0;      ///< No member's forecast and margin together are longer, L.
  double mending_speed = 0;  ///< The most at which a tie is brought back within its limits, L/T.
  bool hasty = false;        ///< The last tick has only just run.
  bool may_have_sleepers = false;
  bool avx2 = false;
  bool fitted = false;   ///< There may be no room for a skin, as in a lattice or a jam.
  bool carries = false;  ///< Some member has a `carried_time`.
  Grip grip = Grip::smooth;
  std::vector<ObstacleId> retried;  ///< The obstacles that were stalled until now. They strike no blow.

  AlignedVector<Member> members;
  AlignedVector<Step> steps;
  std::vector<Index> index_of;  ///< By slot. It is `absent` but for members.
  std::vector<Band> bands;
  Band seam;  ///< The rows between bands, and those with surfaces. It has no members.
  std::vector<Surface> surfaces;
  std::vector<Tie> ties;
  std::vector<FreeBody> bodies;
  std::vector<Arrest> arrests;
  /// The parts that each member could reach within its margin, in order: the member in the high half of each number.
  std::vector<std::uint64_t> near_parts;
  std::vector<Island> islands;
  std::vector<std::uint32_t> island_of;

  [[nodiscard]] const Surface& surface(const Row& row) const { return surfaces[row.b - Row::first_surface]; }
  [[nodiscard]] bool is_rod(const Row& row) const { return row.tie != absent && ties[row.tie].end == Tie::End::both; }
  [[nodiscard]] bool is_well(const Row& row) const { return row.tie != absent && ties[row.tie].bond == nullptr; }
  [[nodiscard]] Vec2 gravity_of(const Member& member) const { return system->gravity_of(member.slot); }
  /// How far the forces of this tick reach. Friction against a table acts a whole tick ahead, since it could otherwise
  /// be taken to turn a disc back. T.
  [[nodiscard]] double lead() const { return system->laws.slows() ? length : length / 2; }
  /// A member's `PileState::lag`. A tick that was cut short may have applied forces beyond this one's lead, and then no
  /// more act until that time has come. Ties must bend every flight, so among them a disc takes the excess back
  /// instead, if its acceleration is known.
  [[nodiscard]] double lag_of(const Member& member) const {
    const PileState& state = system->pile_states[member.slot];
    const double lag = state.lag(system->now);
    return lag < -lead() && !state.abrupt && system->laws.has_edges() ? -lead() : lag;
  }
  /// The velocity of a member's last flight, after any impacts, L/T.
  [[nodiscard]] Vec2 arrival_of(const Member& member) const {
    return member.velocity - gravity_of(member) * member.interval;
  }
  /// Whether a row's surface moves on a schedule, whatever is in its way.
  [[nodiscard]] bool is_driven(const Row& row) const {
    return surface(row).velocity != Vec2{} && !system->obstacles.frame(surface(row).partner).is_free();
  }
  /// Whether a row's impulses move its surface.
  [[nodiscard]] bool yields(const Row& row) const { return !row.with_disc() && surface(row).yield.inverse_mass > 0; }
  /// The mean velocity of a row's surface, once the impulses have acted.
  [[nodiscard]] Vec2 final_velocity(const Row& row) const {
    const Surface& own = surface(row);
    return yields(row) ? own.velocity + own.yield.lever * bodies[own.body].kick : own.velocity;
  }
  /// The true motion of a row's surface at this instant.
  [[nodiscard]] SurfaceMotion present_motion(const Row& row) const {
    const Surface& own = surface(row);
    return system->obstacles.frame(own.partner).motion_at(own.arm, system->now);
  }
  [[nodiscard]] Island& island(Index member) { return islands[island_of[member]]; }
  [[nodiscard]] bool is_precise(Index member) const { return islands[island_of[member]].is_precise(); }
  /// The second party if it is a disc, and otherwise the first again.
  [[nodiscard]] const Member& second(const Row& row) const { return members[row.with_disc() ? row.b : row.a]; }

  /// The radius that scales a row's gaps, L.
  [[nodiscard]] double scale(const Member& a, const Member& b) const {
    return greater(lesser(a.radius, b.radius), system->laws.least_radius);
  }

  template <class Job>
  void for_each_band(const Job& job) {
#if defined(CAROM_AVX2) && defined(__OPTIMIZE__)
    if (avx2) return team->run([&](std::size_t index) { run_with_avx2(job, bands[index], index); });
#endif
    team->run([&](std::size_t index) { job(bands[index], index); });
  }

  /// Calls `job` for every band, and then for the seam with the next index.
  template <class Job>
  void for_all_rows(const Job& job) {
    for_each_band(job);
    job(seam, bands.size());
  }
};

/// An overlap this small is rounding, for surfaces at that distance and place, L.
inline double tolerance_for(double distance, Vec2 position) {
  return greater(tuning::tolerance * distance, 0x1p-50 * taxicab(position));
}

/// Whether the parties of a row are inside each other, by more than a scene may have them.
inline bool is_embedded(double gap, double tolerance) { return gap < -20 * tolerance; }

/// Whether a gap in a precise island, which closes at that speed, ends in an impact that the events can time exactly.
/// They know nothing of rods. Nor does a disc get there that they have just had to stop, as in a slot of its own width.
inline bool is_later_impact(const Tick& tick, const Member& a, const Member& b, double gap, double closing) {
  const auto suits_events = [&](const Member& member) {
    return !tick.system->has_rod(member.slot) &&
           tick.system->pile_states[member.slot].diversions < tuning::most_diversions;
  };
  return !tick.hasty && gap > tuning::touch * tick.scale(a, b) && closing > greater(a.impact_speed, b.impact_speed) &&
         suits_events(a) && suits_events(b);
}

}  // namespace carom::core
