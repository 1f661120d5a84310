#include "core/pile/direct_solver.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace carom::core {

namespace {

/// The work for one island at one tick, as the sum of the squares of its systems' sizes.
constexpr std::size_t budget = 3'000'000;

/// The share by which each contact's own coupling is raised, so that redundant contacts have a stable factor.
constexpr double compliance = 1e-13;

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

/// The contacts that push, with the Cholesky factor of their couplings. One joins or leaves in quadratic time.
class ActiveSet {
 public:
  explicit ActiveSet(const Island& island) : island_(island) {}

  std::vector<PileContact*> contacts;

  /// A redundant contact gets a tiny pivot, and so a long step along which some impulse reaches zero.
  void add(PileContact& contact) {
    std::vector<double> row;
    row.reserve(contacts.size() + 1);
    for (const PileContact* other : contacts) row.push_back(coupling(island_, contact, *other));
    substitute_forward(row);
    const double own = coupling(island_, contact, contact);
    double rest = own * (1 + compliance);
    for (const double entry : row) rest -= entry * entry;
    row.push_back(std::sqrt(greater(rest, compliance * own)));
    lower_.push_back(std::move(row));
    contacts.push_back(&contact);
  }

  /// Without its row, each later one has an entry too many, which a Givens rotation folds into the one before.
  void remove(std::size_t index) {
    contacts.erase(contacts.begin() + static_cast<std::ptrdiff_t>(index));
    lower_.erase(lower_.begin() + static_cast<std::ptrdiff_t>(index));
    for (std::size_t i = index; i < lower_.size(); ++i) {
      Vec2 turn{lower_[i][i], lower_[i][i + 1]};
      turn = turn / norm(turn);
      for (std::size_t k = i; k < lower_.size(); ++k) {
        const Vec2 pair{lower_[k][i], lower_[k][i + 1]};
        lower_[k][i] = dot(turn, pair);
        lower_[k][i + 1] = cross(turn, pair);
      }
      lower_[i].pop_back();
    }
  }

  /// The impulses that would stop every contact's excess.
  [[nodiscard]] std::vector<double> newton_step(double tick) const {
    std::vector<double> step;
    step.reserve(contacts.size());
    for (const PileContact* contact : contacts) step.push_back(excess_speed(island_, *contact, tick));
    substitute_forward(step);
    for (std::size_t i = step.size(); i-- > 0;) {
      step[i] /= lower_[i][i];
      for (std::size_t k = 0; k < i; ++k) step[k] -= lower_[i][k] * step[i];
    }
    return step;
  }

 private:
  void substitute_forward(std::vector<double>& values) const {
    std::size_t first = 0;
    while (first < values.size() && values[first] == 0) ++first;
    for (std::size_t i = first; i < values.size(); ++i) {
      double rest = values[i];
      for (std::size_t k = first; k < i; ++k) rest -= lower_[i][k] * values[k];
      values[i] = rest / lower_[i][i];
    }
  }

  const Island& island_;
  std::vector<std::vector<double>> lower_;
};

/// Applies the step, or as much of it as leaves no contact pulling. Returns which contact stopped it, if any did.
std::optional<std::size_t> take_step(const Island& island, const std::vector<PileContact*>& active,
                                     const std::vector<double>& step) {
  double share = 1;
  std::optional<std::size_t> released;
  for (std::size_t i = 0; i < active.size(); ++i) {
    if (active[i]->push + share * step[i] >= 0) continue;
    share = active[i]->push / -step[i];
    released = i;
  }
  for (std::size_t i = 0; i < active.size(); ++i) {
    PileContact& contact = *active[i];
    const double change = i == released ? -contact.push : greater(share * step[i], -contact.push);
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
  ActiveSet active(island);
  for (PileContact& contact : island.contacts) {
    if (contact.push > 0) active.add(contact);
  }
  for (std::size_t work = 0; work < budget; work += 10'000 + active.contacts.size() * active.contacts.size()) {
    if (const auto released = take_step(island, active.contacts, active.newton_step(tick))) {
      active.remove(*released);
      continue;
    }
    // The error that may be left shrinks with the room for it, or a locked row would use that up and stop the island.
    const auto excess = [&](const PileContact& contact) {
      return excess_speed(island, contact, tick) * tick - lesser(contact.tolerance, contact.gap - contact.floor()) / 4;
    };
    PileContact& worst = *std::ranges::max_element(island.contacts, {}, excess);
    if (excess(worst) <= 0) break;
    if (std::ranges::find(active.contacts, &worst) == active.contacts.end()) active.add(worst);
  }
}

}  // namespace carom::core
