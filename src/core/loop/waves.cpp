#include "core/loop/waves.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/assert.hpp"
#include "core/base/keep_distinct.hpp"
#include "core/contact/joint_impact.hpp"
#include "core/contact/resolve.hpp"
#include "core/loop/general_path.hpp"
#include "core/motion/flights.hpp"

namespace carom::core {
namespace {

/// A contact that closes by less than this share of its parties' speeds does so by rounding. It is in no wave.
constexpr double rounding_share = 0x1p-40;
/// A contact that closes by less than this share of the cluster's top speed waits until the faster ones are done. One
/// that closes by rounding alone would otherwise hold its discs together in one wave and not in its mirror image.
constexpr double faint_share = 0x1p-33;
/// An event ends after about this many contacts, and the next one goes on. Finding the cluster again costs far less.
constexpr std::size_t least_contacts_per_event = std::size_t{1} << 15;
/// Up to this size, a cluster with one closing contact leaves it to the event loop, which looks again at the next.
constexpr std::size_t most_discs_to_find_again = 64;

/// Finding or resolving a touch costs about as much as searching this many candidates.
constexpr std::uint64_t work_to_find = 32;

/// Answers a contact with an obstacle by taking away the closing speed, with no rebound.
struct StoppingPath : GeneralPath {
  StoppingPath(System& system, const Grid* grid) : GeneralPath(system, grid), stopped(system) {}

  Response respond(Contact& contact) {
    stopped.note_progress(true);
    if (closing_speed(contact.approach) <= 0) return {};
    return collision(bounce_plainly(stopped, contact, {.restitution = 0}), false);
  }

  System& stopped;
};

}  // namespace

/// One call to `Waves::resolve_around`.
class Waves::Run {
 public:
  Run(Waves& waves, System& system, const Grid* grid)
      : waves_(waves), touches_(waves.cluster_.touches()), system_(system), grid_(grid), motion_(system, grid) {}

  bool run(Slot a, Partner b) {
    waves_.first_.clear();
    add_touches(system_, a, b, waves_.first_);
    const bool may_rattle = b >= first_obstacle && system_.laws.keeps_kinetic_energy();
    const auto is_impact = [&](const Touch& touch) { return acts(touch, 0) && !rests(touch); };
    if (std::ranges::none_of(waves_.first_, [&](const Touch& touch) { return may_rattle || is_impact(touch); }))
      return false;
    waves_.cluster_.find(system_, grid_, a, b);
    waves_.work += work_to_find * touches_.size();
    if (touches_.size() < 2) return false;
    if (system_.seam_log != nullptr) {
      system_.seam_log->simultaneous = true;
      system_.pause_at = 0;
      return false;
    }

    double top_speed = 0;
    for (const Touch& touch : touches_) top_speed = greater(top_speed, speeds_of(touch));
    if (system_.laws.keeps_kinetic_energy()) rattle_ = rounding_share * top_speed;
    if (may_rattle && stop_rattle(a, b)) return true;
    faint_ = faint_share * top_speed;
    choose_among_all();
    if (waves_.wave_.empty() || stands_alone(a, b)) return false;

    system_.disturbed.push_back(a);
    if (b < first_obstacle) system_.disturbed.push_back(b);
    waves_.waiting_.assign(touches_.size(), 0);
    const std::size_t most_contacts = least_contacts_per_event + 2 * touches_.size();
    for (std::size_t contacts = 0; !waves_.wave_.empty() && contacts < most_contacts;) {
      contacts += waves_.wave_.size();
      waves_.work += work_to_find * waves_.wave_.size();
      if (!resolve_wave()) break;
      choose_next();
    }
    return true;
  }

 private:
  [[nodiscard]] SurfaceMotion surface_of(const Touch& touch) const {
    return system_.obstacles.frame(touch.b).flight_at(touch.arm, system_.now);
  }

  [[nodiscard]] Vec2 first_velocity(const Touch& touch) const { return system_.flight_velocity(touch.a); }
  [[nodiscard]] Vec2 second_velocity(const Touch& touch) const {
    return touch.with_disc() ? system_.flight_velocity(touch.b) : surface_of(touch).velocity;
  }

  [[nodiscard]] double swell_of(const Touch& touch) const {
    return greater(system_.swell(touch.a) + (touch.with_disc() ? system_.swell(touch.b) : 0), 0.0);
  }

  [[nodiscard]] double speeds_of(const Touch& touch) const {
    return taxicab(first_velocity(touch)) + taxicab(second_velocity(touch)) + swell_of(touch);
  }

  [[nodiscard]] Approach approach_of(const Touch& touch) const {
    const Vec2 velocity = first_velocity(touch) - second_velocity(touch);
    const Vec2 acceleration = motion_.acceleration(touch.a);
    if (!touch.with_disc())
      return {touch.offset, velocity, surface_of(touch).apparent(acceleration, velocity), touch.reach, swell_of(touch)};
    return {touch.offset, -velocity, motion_.acceleration(touch.b) - acceleration, touch.reach, swell_of(touch)};
  }

  [[nodiscard]] bool removes(const Touch& touch) const {
    return system_.kinds.has_actions() && system_.meeting(system_.kind_of(touch.a), touch.b) == ContactAction::remove;
  }

  /// Whether a touch closes faster than rounding and than `least`, or has a rule that acts at any speed.
  [[nodiscard]] bool acts(const Touch& touch, double least) const {
    if (!touch.with_disc()) least = greater(least, rattle_);
    return closing_speed(approach_of(touch)) > greater(least, rounding_share * speeds_of(touch)) || removes(touch);
  }

  /// Whether a touch is slow and pressed together, which makes it a lasting contact and no impact.
  [[nodiscard]] bool rests(const Touch& touch) const {
    const Approach approach = approach_of(touch);
    return dot(approach.offset, approach.acceleration) < 0 &&
           closing_speed(approach) < system_.laws.rest_speed_for(touch.reach) && !removes(touch);
  }

  /// A disc that closes on an obstacle by the cluster's rounding does not rebound: in a slot of its own width, it would
  /// rattle with that speed for ever. Returns whether the due contact was such a one.
  bool stop_rattle(Slot a, Partner b) {
    const auto is_faster = [&](const Touch& touch) { return closing_speed(approach_of(touch)) > rattle_; };
    if (std::ranges::any_of(waves_.first_, is_faster)) return false;
    StoppingPath path(system_, grid_);
    resolve<false>(path, system_, a, b);
    system_.disturbed.push_back(a);
    return true;
  }

  /// Whether the wave is only the contact that is due. An elastic cluster with a loop or an obstacle in it may be
  /// jammed, and would then be found again millions of times.
  [[nodiscard]] bool stands_alone(Slot a, Partner b) const {
    const Touch& first = touches_[waves_.wave_[0]];
    const std::size_t discs = waves_.cluster_.discs().size();
    const bool may_jam = system_.laws.keeps_kinetic_energy() && touches_.size() >= discs;
    return waves_.wave_.size() == 1 && first.a == a && first.b == b && discs <= most_discs_to_find_again && !may_jam;
  }

  /// Chooses a wave from the whole cluster. If only faint contacts are left, their turn has come.
  void choose_among_all() {
    std::vector<std::uint32_t>& wave = waves_.wave_;
    wave.clear();
    double fastest = 0;
    for (std::uint32_t i = 0; i < touches_.size(); ++i) {
      if (!acts(touches_[i], 0) || rests(touches_[i])) continue;
      wave.push_back(i);
      fastest = greater(fastest, closing_speed(approach_of(touches_[i])));
    }
    if (fastest <= faint_) faint_ = faint_share * fastest;
    std::erase_if(wave, [&](std::uint32_t touch) { return !acts(touches_[touch], faint_); });
    waves_.work += touches_.size();
  }

  /// Only the touches of the last wave's discs can have begun to close.
  void choose_next() {
    std::vector<std::uint32_t>& wave = waves_.wave_;
    wave.clear();
    for (const Slot slot : waves_.moved_) {
      for (const std::uint32_t touch : waves_.cluster_.touches_of(slot)) {
        ++waves_.work;
        if (acts(touches_[touch], faint_)) wave.push_back(touch);
      }
    }
    keep_distinct(wave);
    if (wave.empty() && ++rescans_ <= most_rescans) choose_among_all();
  }

  /// Returns false if the cluster has changed, since a party has been removed or has joined the solver.
  bool resolve_wave() {
    waves_.moved_.clear();
    bool whole = true;
    for (const std::uint32_t touch : waves_.wave_) waves_.waiting_[touch] = 1;
    for (const std::uint32_t touch : waves_.wave_) {
      if (waves_.waiting_[touch] == 0) continue;
      gather_group(touch);
      std::erase_if(waves_.group_, [&](std::uint32_t member) { return !is_intact(touches_[member]); });
      const bool removing =
          std::ranges::any_of(waves_.group_, [&](std::uint32_t one) { return removes(touches_[one]); });
      whole = whole && !removing;
      if ((waves_.group_.size() < 2 && !removing) || !resolve_jointly()) resolve_singly();
    }
    for (const Contact& contact : std::exchange(aftermath_, {})) motion_.carry_out(contact);
    keep_distinct(waves_.moved_);
    system_.disturbed.insert(system_.disturbed.end(), waves_.moved_.begin(), waves_.moved_.end());
    return whole && std::ranges::all_of(waves_.moved_, [&](Slot slot) { return is_free(slot); });
  }

  /// Takes from the wave all the touches that are joined to one by the parties that they share.
  void gather_group(std::uint32_t first) {
    std::vector<std::uint32_t>& group = waves_.group_;
    group.assign(1, first);
    waves_.waiting_[first] = 0;
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (const Partner party : {touches_[group[i]].a, touches_[group[i]].b}) {
        if (party >= first_obstacle) {
          gather_on(system_.obstacles.frame(party));
          continue;
        }
        waves_.moved_.push_back(party);
        for (const std::uint32_t next : waves_.cluster_.touches_of(party)) {
          if (std::exchange(waves_.waiting_[next], 0) != 0) group.push_back(next);
        }
      }
    }
  }

  /// An obstacle that can be pushed joins its touches, and moves against those that are not in the wave.
  void gather_on(const Frame& frame) {
    for (std::uint32_t i = 0; frame.is_free() && i < touches_.size(); ++i) {
      if (touches_[i].with_disc() || &system_.obstacles.frame(touches_[i].b) != &frame) continue;
      waves_.moved_.push_back(touches_[i].a);
      if (std::exchange(waves_.waiting_[i], 0) != 0) waves_.group_.push_back(i);
    }
  }

  [[nodiscard]] bool is_free(Slot slot) const {
    return !system_.bodies[slot].removed() && system_.role(slot) == Role::free;
  }

  [[nodiscard]] bool is_intact(const Touch& touch) const {
    if (touch.b >= first_part && system_.obstacles.part(touch.b).removed) return false;
    return is_free(touch.a) && (!touch.with_disc() || is_free(touch.b));
  }

  void resolve_singly() {
    for (const std::uint32_t member : waves_.group_) {
      const Touch& touch = touches_[member];
      if (!is_intact(touch) || !acts(touch, 0)) continue;
      touch.with_disc() ? resolve<true>(motion_, system_, touch.a, touch.b)
                        : resolve<false>(motion_, system_, touch.a, touch.b);
    }
  }

  [[nodiscard]] Contact contact_of(const Touch& touch) const {
    const double time_a = system_.bodies[touch.a].time;
    const double time_b = touch.with_disc() ? system_.bodies[touch.b].time : time_a;
    Contact contact{.a = touch.a,
                    .b = touch.b,
                    .with_disc = touch.with_disc(),
                    .approach = approach_of(touch),
                    .arm = touch.arm,
                    .shorter_flight = system_.now - greater(time_a, time_b),
                    .longer_flight = system_.now - lesser(time_a, time_b),
                    .a_before = first_velocity(touch),
                    .b_before = second_velocity(touch)};
    look_up_law<true>(system_, contact);
    // The impulses answer an obstacle's true motion, and not its flight.
    if (contact.is_with_free_obstacle() && contact.surface_flight != contact.surface.velocity)
      contact.approach.velocity = contact.a_before - contact.surface.velocity;
    return contact;
  }

  /// Two smooth contacts at right angles, as in a corner of the box, do not affect each other.
  [[nodiscard]] bool are_independent(std::span<const Contact> contacts) const {
    const auto is_plain = [](const Contact& contact) {
      return contact.friction == 0 && !contact.removes() && !contact.is_with_free_obstacle();
    };
    return contacts.size() == 2 && dot(contacts[0].approach.offset, contacts[1].approach.offset) == 0 &&
           std::ranges::all_of(contacts, is_plain) && !system_.laws.has_cloth();
  }

  /// Returns false if the group's contacts are left to their own laws, which hand a jam or a crush to the solver.
  bool resolve_jointly() {
    contacts_.clear();
    for (const std::uint32_t member : waves_.group_) contacts_.push_back(contact_of(touches_[member]));
    if (are_independent(contacts_)) return false;
    bool jammed = false;
    discs_.clear();
    for (const Contact& contact : contacts_) {
      const Approach& approach = contact.approach;
      system_.note_progress(closing_speed(approach) * contact.longer_flight <= futile_share * approach.reach);
      const bool counts = !system_.cascades.empty() && (system_.laws.accelerates() || may_cascade(system_, contact));
      jammed = (counts && note_cascade(system_, contact)) || jammed;
      contact.for_each_disc([&](Slot slot) { discs_.push_back(slot); });
    }
    if (jammed) return false;

    keep_distinct(discs_);
    for (const Slot slot : discs_) motion_.end_flights({.a = slot});
    const bool bounced = bounce_jointly(system_, contacts_);
    for (const Slot slot : discs_) begin_flight(system_, slot);
    if (!bounced) return false;
    for (const Contact& contact : contacts_) {
      if (contact.removes() || contact.is_with_free_obstacle()) aftermath_.push_back(contact);
    }
    return true;
  }

  /// Each look at the whole cluster reaches contacts that are fainter by `faint_share`.
  static constexpr int most_rescans = 8;

  Waves& waves_;
  const std::vector<Touch>& touches_;
  System& system_;
  const Grid* grid_;
  GeneralPath motion_;
  std::vector<Contact> contacts_;
  std::vector<Contact> aftermath_;  ///< Their pushes and removals are carried out once the whole wave has bounced.
  std::vector<Slot> discs_;
  double faint_ = 0;  ///< L/T.
  double rattle_ =
      0;  ///< The fastest closing on an obstacle that is rounding, L/T. It is 0 unless the scene is elastic.
  int rescans_ = 0;
};

bool Waves::resolve_around(System& system, const Grid* grid, Slot a, Partner b) {
  CAROM_ASSERT(a < b && system.disturbed.empty(), "a contact is due, and the last event is complete");
  return b != timer && system.role(a) == Role::free && Run(*this, system, grid).run(a, b);
}

}  // namespace carom::core
