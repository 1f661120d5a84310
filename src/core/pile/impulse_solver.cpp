#include "core/pile/impulse_solver.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/contact/friction.hpp"

namespace carom::core {

namespace {

/// Contacts of one colour share no disc. Those that find every colour taken, around a giant, get a batch each.
constexpr std::uint32_t colors = 63;

/// A small island can afford to converge, which is what carries a heavy disc on a light one. A large one takes a few
/// sweeps at each tick, and converges over many ticks.
int sweeps_for(const Island& island, int least) {
  return std::clamp(static_cast<int>(600 * least / (island.contacts.size() + 1)), least, 25 * least);
}

}  // namespace

const RelaxationKernel& portable_relaxation() { return Relaxation<TwoLanes>::kernel; }

void ImpulseSolver::prepare(const Island& island) {
  const auto fixed = static_cast<std::uint32_t>(island.members.size());
  colors_used_.assign(fixed + 1, 0);
  std::array<std::uint32_t, colors + 1> next_lane{};
  for (PileContact& contact : island.contacts) {
    const std::uint32_t b = std::min(contact.b, fixed);
    contact.lane = std::countr_one(colors_used_[contact.a] | colors_used_[b]);
    const std::uint64_t bit = contact.lane < colors ? std::uint64_t{1} << contact.lane : 0;
    colors_used_[contact.a] |= bit;
    colors_used_[b] |= bit;
    colors_used_[fixed] = 0;
    next_lane[contact.lane] += contact.lane < colors ? 1 : batch_size;
  }
  std::uint32_t lanes = 0;
  for (std::uint32_t& next : next_lane) {
    if (next == 0) break;
    lanes += (std::exchange(next, lanes) + batch_size - 1) / batch_size * batch_size;
  }

  batches_.assign(lanes / batch_size, {{fixed, fixed, fixed, fixed}, {fixed, fixed, fixed, fixed}});
  for (PileContact& contact : island.contacts) {
    const std::uint32_t color = contact.lane;
    contact.lane = next_lane[color];
    next_lane[color] += color < colors ? 1 : batch_size;
    Batch& batch = batches_[contact.lane / batch_size];
    const std::size_t lane = contact.lane % batch_size;
    batch.a[lane] = contact.a;
    batch.b[lane] = std::min(contact.b, fixed);
    batch.normal_x[lane] = contact.normal.x;
    batch.normal_y[lane] = contact.normal.y;
    batch.limit[lane] = contact.gap - contact.floor() - contact.drive * island.tick;
  }
  movers_.resize(fixed + 1);
  earlier_movers_.resize(fixed + 1);
  movers_[fixed] = {};
}

Sweep ImpulseSolver::sweep(bool rough) {
  return {movers_.data(),  earlier_movers_.data(),          movers_.size(),
          batches_.data(), rough ? rough_.data() : nullptr, batches_.size()};
}

// The momentum is that of Fletcher and Reeves, and restarts whenever the residual grows. This is the nonsmooth
// nonlinear conjugate gradient method, which carries a load through a deep pile in far fewer sweeps.
template <class Done>
bool ImpulseSolver::iterate(const Sweep& sweep, int most, Done&& done) {
  double momentum = 0;
  double last_residual = 0;
  for (int sweeps = 0; sweeps < most; ++sweeps) {
    const double residual = kernel_->relax(sweep, momentum);
    if (done(residual)) return true;
    momentum = residual < last_residual ? residual / last_residual : 0;
    last_residual = residual;
  }
  return false;
}

void ImpulseSolver::solve_velocities(const Island& island, const Laws& laws, double tick, double precision) {
  const bool rough = laws.has_friction();
  if (rough) rough_.assign(batches_.size(), {});
  double inverse_of_lightest = 0;
  for (std::size_t i = 0; i < island.members.size(); ++i) {
    const Member& member = island.members[i];
    earlier_movers_[i] = movers_[i] = {member.solved_velocity, member.solved_rim};
    inverse_of_lightest = greater(inverse_of_lightest, member.inverse_mass);
  }
  earlier_movers_.back() = {};
  const Member obstacle{.radius = 1};
  double skin = 0;
  for (const PileContact& contact : island.contacts) {
    const Member& a = island.members[contact.a];
    const Member& b = contact.with_disc() ? island.members[contact.b] : obstacle;
    Batch& batch = batches_[contact.lane / batch_size];
    const std::size_t lane = contact.lane % batch_size;
    batch.inverse_a[lane] = a.inverse_mass;
    batch.inverse_b[lane] = b.inverse_mass;
    batch.mass[lane] = 1 / (a.inverse_mass + b.inverse_mass);
    batch.allowed[lane] = island.closable(contact) * (1 / tick) - contact.drive;
    batch.push.now[lane] = contact.push;
    skin = greater(skin, contact.skin);
    Mover& first = movers_[contact.a];
    Mover& second = movers_[batch.b[lane]];
    const Vec2 impulse = contact.impulse();
    first.motion = first.motion - impulse * a.inverse_mass;
    second.motion = second.motion + impulse * b.inverse_mass;
    if (!rough || a.radius == 0 || b.radius == 0) continue;

    RoughBatch& grip = rough_[contact.lane / batch_size];
    const double share_a = rolling_share(a.radius, b.radius, contact.with_disc());
    const double share_b = 1 - share_a;
    grip.friction[lane] = contact.friction;
    grip.belt[lane] = cross(contact.normal, contact.surface_velocity);
    grip.rolling_friction[lane] = contact.friction > 0 ? laws.rolling_friction : 0;
    grip.share_a[lane] = share_a;
    grip.rolling_mass[lane] = 0.5 / (share_a * share_a * a.inverse_mass + share_b * share_b * b.inverse_mass);
    grip.drag.now[lane] = contact.drag;
    grip.couple.now[lane] = contact.couple;
    first.rim -= 2 * (contact.drag + contact.couple * share_a) * a.inverse_mass;
    second.rim -= 2 * (contact.drag - contact.couple * share_b) * b.inverse_mass;
  }

  const double enough = precision * precision / inverse_of_lightest;
  // A paddle must be felt through a whole pile within the tick. So the sweeps go on, up to a few for each
  // layer of discs, until what is left to correct is small.
  const Sweep problem = sweep(rough);
  const int usual = sweeps_for(island, 10);
  const int most = std::max(usual, static_cast<int>(4 * std::sqrt(static_cast<double>(island.members.size()))));
  int sweeps = 0;
  iterate(problem, most, [&](double residual) {
    const int extra = ++sweeps - usual;
    if (residual <= enough || (extra >= 0 && island.leeway == never)) return true;
    return extra >= 0 && extra % 4 == 0 && kernel_->excess(problem, tick) <= island.leeway * skin;
  });

  for (std::size_t i = 0; i < island.members.size(); ++i) {
    island.members[i].solved_velocity = movers_[i].motion;
    island.members[i].solved_rim = movers_[i].rim;
  }
  for (PileContact& contact : island.contacts) {
    const std::size_t index = contact.lane / batch_size;
    const std::size_t lane = contact.lane % batch_size;
    contact.push = batches_[index].push.now[lane];
    if (!rough) continue;
    contact.drag = rough_[index].drag.now[lane];
    contact.couple = rough_[index].couple.now[lane];
  }
}

double ImpulseSolver::load_shifts(const Island& island) {
  for (std::size_t i = 0; i < island.members.size(); ++i) movers_[i] = {island.members[i].shift};
  return kernel_->excess(sweep(false), 1);
}

bool ImpulseSolver::shifts_overlap(const Island& island) { return load_shifts(island) > 0; }

bool ImpulseSolver::correct_shifts(const Island& island) {
  const double excess = load_shifts(island);
  if (excess <= 0 && std::ranges::none_of(island.contacts, &PileContact::embedded)) return true;

  // Aiming past the floor is what ends the sweeps early. The clearance follows the error, so that a calm pile is not
  // lifted. Where discs fit exactly it cannot be had, and the second try only keeps the gaps that there are.
  const Sweep problem = sweep(false);
  bool cleared = false;
  for (int attempt = 0; attempt < 2 && !cleared; ++attempt) {
    for (const PileContact& contact : island.contacts) {
      const double clearance =
          contact.embedded() ? contact.skin : lesser(2 * excess + 8 * contact.tolerance, contact.skin);
      const double target = lesser(clearance, contact.gap + (attempt == 0 ? 5 * contact.skin : 0));
      Batch& batch = batches_[contact.lane / batch_size];
      const std::size_t lane = contact.lane % batch_size;
      // All discs weigh the same here. That converges at any ratio of masses, and the corrections are tiny.
      batch.inverse_a[lane] = 1;
      batch.inverse_b[lane] = contact.with_disc() ? 1 : 0;
      batch.mass[lane] = contact.with_disc() ? 0.5 : 1;
      batch.allowed[lane] = contact.gap - target - contact.drive * island.tick;
      batch.push.now[lane] = 0;
    }
    int sweeps = 0;
    cleared = iterate(problem, sweeps_for(island, 40),
                      [&](double) { return ++sweeps % 2 == 0 && kernel_->excess(problem, 1) <= 0; });
  }
  for (std::size_t i = 0; i < island.members.size(); ++i) island.members[i].shift = movers_[i].motion;
  return cleared;
}

}  // namespace carom::core
