#include "core/contact/free_obstacle.hpp"

#include <algorithm>

#include "core/base/assert.hpp"
#include "core/contact/heat.hpp"

namespace carom::core {

namespace {

/// A disc and an obstacle that trade impulses, each along one direction of their relative motion.
class Exchange {
 public:
  Exchange(System& system, const Contact& contact)
      : body_(system.bodies[contact.a]),
        spin_(system.laws.has_cloth()      ? &system.spins[contact.a].spin.z
              : system.laws.has_friction() ? &system.rotations[contact.a].spin
                                           : nullptr),
        radius_(system.radius(contact.a)),
        inertia_(body_.mass * radius_ * radius_ * (system.laws.has_cloth() ? 0.4 : 0.5)),
        surface_(contact.surface),
        yield_(yield_to(system, contact)) {}

  /// A direction in which the disc moves on the surface: so much of its velocity, and so much of its rim's speed.
  struct Direction {
    Vec2 linear;
    double rim = 0;
  };

  [[nodiscard]] bool can_turn() const { return spin_ != nullptr && radius_ > 0; }
  [[nodiscard]] double change() const { return change_; }

  [[nodiscard]] double speed(const Direction& along) const {
    const double linear = dot(along.linear, body_.velocity - surface_.velocity - yield_.lever * change_);
    return along.rim == 0 ? linear : linear + along.rim * radius_ * (*spin_ - surface_.spin - yield_.spin * change_);
  }

  /// The speed that a unit impulse adds, 1/M.
  [[nodiscard]] double mobility(const Direction& along) const {
    const double lever = dot(along.linear, yield_.lever) + along.rim * radius_ * yield_.spin;
    const double turning = along.rim == 0 ? 0 : along.rim * along.rim * radius_ * radius_ / inertia_;
    return dot(along.linear, along.linear) / body_.mass + turning + lever * lever * yield_.inverse_mass;
  }

  void apply(const Direction& along, double impulse) {
    body_.velocity = body_.velocity + along.linear * (impulse / body_.mass);
    if (along.rim != 0) *spin_ += along.rim * radius_ * impulse / inertia_;
    change_ += yield_.recoil(along.linear * impulse, along.rim * radius_ * impulse);
  }

  void set_speed(const Direction& along, double wanted) { apply(along, (wanted - speed(along)) / mobility(along)); }

  /// The direction along the surface in which an impulse leaves the speed along a unit normal as it is.
  [[nodiscard]] Direction independent_of(const Direction& normal) const {
    const Vec2 tangent = turned_left(normal.linear);
    const double coupling = dot(tangent, yield_.lever) * dot(normal.linear, yield_.lever) * yield_.inverse_mass;
    return {tangent - normal.linear * (coupling / mobility(normal))};
  }

  /// Stops the motion along a direction, if an impulse of `most` can.
  void resist(const Direction& along, double most) {
    apply(along, std::clamp(-speed(along) / mobility(along), -most, most));
  }

 private:
  Body& body_;
  double* spin_;
  double radius_;
  double inertia_;
  SurfaceMotion surface_;
  Yield yield_;
  double change_ = 0;  ///< Of the obstacle's speed.
};

}  // namespace

Yield yield_to(const System& system, const Contact& contact) {
  if (!contact.is_with_free_obstacle()) return {};
  const ObstacleState& obstacle = system.obstacles.owner(system.obstacles.part(contact.b));
  const double push = contact.yield.recoil(contact.approach.offset, 0);
  return obstacle.free_at(system.now).is_blocked(obstacle.freedom, push) ? Yield{} : contact.yield;
}

double bounce_off_free_obstacle(System& system, const Contact& contact, Parting parting) {
  CAROM_ASSERT(contact.is_with_free_obstacle(), "the obstacle has a mass or an inertia");
  Body& body = system.bodies[contact.a];
  const Vec2 before = body.velocity;
  const double length = norm(contact.approach.offset);
  const Exchange::Direction normal{contact.approach.offset / length};
  Exchange exchange(system, contact);
  const auto push = [&] { return parting.gain(-exchange.speed(normal), normal.linear) / exchange.mobility(normal); };
  if (contact.is_thermal()) {
    // The relative motion is drawn anew, along two directions whose speeds are independent in equilibrium.
    const Vec2 drawn = draw_emission(system, contact);
    const double temperature = contact.rule->temperature.value_or(0);
    const auto spread = [&](const Exchange::Direction& along) {
      return std::sqrt(temperature * exchange.mobility(along));
    };
    const Exchange::Direction sideways = exchange.independent_of(normal);
    exchange.set_speed(normal, contact.approach.swell + spread(normal) * drawn.x);
    exchange.set_speed(sideways, spread(sideways) * drawn.y);
  } else {
    // Friction can change the normal speed too. Each impulse answers the motion that it finds, so none adds energy.
    if (const double load = greater(push(), 0.0); contact.friction > 0 && exchange.can_turn()) {
      exchange.resist({turned_left(normal.linear), -1}, contact.friction * load);
      exchange.resist({{}, 1}, system.laws.rolling_friction * load);
    }
    exchange.apply(normal, greater(push(), 0.0));
  }
  system.obstacles.push(system.obstacles.part(contact.b).obstacle, exchange.change(), system.now);
  return body.mass * dot(body.velocity - before, normal.linear) / length;
}

}  // namespace carom::core
