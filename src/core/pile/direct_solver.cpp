#include "core/pile/direct_solver.hpp"

#include <algorithm>
#include <vector>

namespace carom::core {

namespace {

/// The work for one island at one tick, as the sum of the cubes of its systems' sizes.
constexpr std::size_t budget = 12'000'000;

/// How much faster a contact closes than it may, L/T.
double excess_speed(const Island& island, const PileContact& contact, double tick) {
  return island.solved_closing(contact) - island.closable(contact) / tick;
}

/// How much a unit impulse at one contact slows the closing of another, 1/M.
double coupling(const Island& island, const PileContact& one, const PileContact& other) {
  const auto through = [&](std::uint32_t member) {
    return island.members[member].inverse_mass * ((member == other.a ? 1 : 0) - (member == other.b ? 1 : 0));
  };
  return (through(one.a) - (one.with_disc() ? through(one.b) : 0)) * dot(one.normal, other.normal);
}

/// The impulses that would stop every active contact's excess, by Cholesky's method. A redundant contact gets a tiny
/// pivot, and so a long step along which some impulse reaches zero.
std::vector<double> newton_step(const Island& island, const std::vector<PileContact*>& active, double tick) {
  const std::size_t n = active.size();
  std::vector<double> lower(n * n);
  std::vector<double> step(n);
  for (std::size_t i = 0; i < n; ++i) {
    double* const row = &lower[i * n];
    std::size_t first = 0;
    for (std::size_t j = 0; j <= i; ++j) {
      const double entry = coupling(island, *active[i], *active[j]);
      if (entry == 0 && first == j) {
        ++first;
        continue;
      }
      double rest = entry;
      for (std::size_t k = first; k < j; ++k) rest -= row[k] * lower[j * n + k];
      row[j] = j < i ? rest / lower[j * n + j] : std::sqrt(greater(rest, 1e-14 * entry));
    }
    step[i] = excess_speed(island, *active[i], tick);
    for (std::size_t k = first; k < i; ++k) step[i] -= row[k] * step[k];
    step[i] /= row[i];
  }
  for (std::size_t i = n; i-- > 0;) {
    step[i] /= lower[i * n + i];
    for (std::size_t k = 0; k < i; ++k) step[k] -= lower[i * n + k] * step[i];
  }
  return step;
}

/// Applies the step, or as much of it as leaves no contact pulling. Returns the contact that stopped it, if any did.
PileContact* take_step(const Island& island, const std::vector<PileContact*>& active, const std::vector<double>& step) {
  double share = 1;
  PileContact* released = nullptr;
  for (std::size_t i = 0; i < active.size(); ++i) {
    if (active[i]->push + share * step[i] >= 0) continue;
    share = active[i]->push / -step[i];
    released = active[i];
  }
  for (std::size_t i = 0; i < active.size(); ++i) {
    PileContact& contact = *active[i];
    const double change = &contact == released ? -contact.push : greater(share * step[i], -contact.push);
    contact.push += change;
    Member& a = island.members[contact.a];
    a.solved_velocity = a.solved_velocity - contact.normal * (change * a.inverse_mass);
    if (!contact.with_disc()) continue;
    Member& b = island.members[contact.b];
    b.solved_velocity = b.solved_velocity + contact.normal * (change * b.inverse_mass);
  }
  return released;
}

}  // namespace

void solve_directly(const Island& island, double tick) {
  std::vector<PileContact*> active;
  for (PileContact& contact : island.contacts) {
    if (contact.push > 0) active.push_back(&contact);
  }
  for (std::size_t work = 0; work < budget; work += 100'000 + active.size() * active.size() * active.size()) {
    if (const PileContact* released = take_step(island, active, newton_step(island, active, tick))) {
      std::erase(active, released);
      continue;
    }
    const auto excess = [&](const PileContact& contact) {
      return excess_speed(island, contact, tick) * tick - contact.tolerance / 4;
    };
    PileContact& worst = *std::ranges::max_element(island.contacts, {}, excess);
    if (excess(worst) <= 0) break;
    if (std::ranges::find(active, &worst) == active.end()) active.push_back(&worst);
  }
}

}  // namespace carom::core
