#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/base/lanes.hpp"

// Projected Gauss-Seidel over batches of contacts, with momentum between sweeps.

namespace carom::core {

/// Contacts are relaxed this many at a time, whatever the width of the processor's vectors, so that the order of the
/// arithmetic is the same everywhere.
inline constexpr std::size_t batch_size = 4;

using BatchOf = std::array<double, batch_size>;

/// What the contacts move: a velocity and the speed of the rim, or else a shift.
struct alignas(32) Mover {
  Vec2 motion;
  double rim = 0;
  double unused = 0;
};

/// An impulse in each lane, and its value one sweep earlier.
struct alignas(32) Impulses {
  BatchOf now{};
  BatchOf before{};
};

/// Contacts that share no disc. A spare lane joins the fixed mover to itself, and has no mass.
struct alignas(32) Batch {
  std::array<std::uint32_t, batch_size> a{};
  std::array<std::uint32_t, batch_size> b{};
  BatchOf normal_x{}, normal_y{};
  BatchOf inverse_a{}, inverse_b{}, mass{};
  BatchOf allowed{};  ///< How much the motions may close along the normal.
  BatchOf limit{};    ///< For shifts: closing more than this is an overlap.
  Impulses push;
};

/// The friction of a `Batch`.
struct alignas(32) RoughBatch {
  BatchOf friction{}, rolling_friction{};
  BatchOf belt{};                     ///< The speed of an obstacle along its own surface.
  BatchOf share_a{}, rolling_mass{};  ///< See `rub`.
  Impulses drag;
  Impulses couple;
};

/// One island's problem, as plain arrays.
struct Sweep {
  Mover* movers;
  Mover* earlier_movers;  ///< As they were one sweep before.
  std::size_t mover_count;
  Batch* batches;
  RoughBatch* rough;  ///< Null without friction.
  std::size_t batch_count;
};

/// The loops of the solver, compiled for one instruction set.
struct RelaxationKernel {
  /// Extrapolates every impulse and motion by `momentum` times its last change, and then corrects each contact in turn.
  /// Returns the sum of the squared corrections over their masses, which is zero once the problem is solved.
  double (*relax)(const Sweep& sweep, double momentum);
  /// By how much the worst contact closes more than its `limit`, if the motions times `scale` are shifts.
  double (*excess)(const Sweep& sweep, double scale);
};

const RelaxationKernel& portable_relaxation();
const RelaxationKernel& avx2_relaxation();

template <class Lanes>
class Relaxation {
  using Doubles = typename Lanes::Doubles;

  static Doubles read(const double* from) {
    Doubles value;
    std::memcpy(&value, from, sizeof value);
    return value;
  }

  static void write(double* to, Doubles value) { std::memcpy(to, &value, sizeof value); }

  /// Takes one step of momentum, and returns the value after it.
  static Doubles extrapolate(double* now, double* before, double momentum) {
    const Doubles value = read(now);
    const Doubles ahead = value + (value - read(before)) * momentum;
    write(before, value);
    return ahead;
  }

  /// Replaces the impulses by their extrapolation plus `wanted`, within limits. Returns what was added to the former.
  static Doubles correct(Impulses& impulses, std::size_t lane, double momentum, Doubles wanted, Doubles least,
                         Doubles most) {
    const Doubles ahead = extrapolate(&impulses.now[lane], &impulses.before[lane], momentum);
    const Doubles corrected = lesser(greater(ahead + wanted, least), most);
    write(&impulses.now[lane], corrected);
    return corrected - ahead;
  }

  template <bool rough>
  static Doubles relax_lanes(const Sweep& sweep, std::size_t index, std::size_t lane, double momentum) {
    Batch& batch = sweep.batches[index];
    Doubles ax, ay, bx, by;
    Lanes::load(sweep.movers, &batch.a[lane], 0, ax, ay);
    Lanes::load(sweep.movers, &batch.b[lane], 0, bx, by);
    const Doubles nx = read(&batch.normal_x[lane]);
    const Doubles ny = read(&batch.normal_y[lane]);
    const Doubles inverse_a = read(&batch.inverse_a[lane]);
    const Doubles inverse_b = read(&batch.inverse_b[lane]);
    const Doubles mass = read(&batch.mass[lane]);
    const Doubles excess = (ax - bx) * nx + (ay - by) * ny - read(&batch.allowed[lane]);
    const Doubles push = correct(batch.push, lane, momentum, excess * mass, Doubles{}, Lanes::all(never));
    Doubles x = nx * push;
    Doubles y = ny * push;
    Doubles squares = push * push;
    if constexpr (rough) {
      RoughBatch& grip = sweep.rough[index];
      Doubles rim_a, rim_b, unused;
      Lanes::load(sweep.movers, &batch.a[lane], 1, rim_a, unused);
      Lanes::load(sweep.movers, &batch.b[lane], 1, rim_b, unused);
      const Doubles load = read(&batch.push.now[lane]);
      const Doubles share_a = read(&grip.share_a[lane]);
      const Doubles share_b = 1 - share_a;
      const Doubles most_couple = load * read(&grip.rolling_friction[lane]);
      const Doubles couple =
          correct(grip.couple, lane, momentum, (share_a * rim_a - share_b * rim_b) * read(&grip.rolling_mass[lane]),
                  -most_couple, most_couple);
      rim_a -= 2 * couple * share_a * inverse_a;
      rim_b += 2 * couple * share_b * inverse_b;
      const Doubles slip = (by - ay) * nx - (bx - ax) * ny - rim_a - rim_b + read(&grip.belt[lane]);
      const Doubles most_drag = load * read(&grip.friction[lane]);
      const Doubles drag = correct(grip.drag, lane, momentum, slip * mass * (-1.0 / 3), -most_drag, most_drag);
      Lanes::store(sweep.movers, &batch.a[lane], 1, rim_a - 2 * drag * inverse_a, Doubles{});
      Lanes::store(sweep.movers, &batch.b[lane], 1, rim_b - 2 * drag * inverse_b, Doubles{});
      x -= ny * drag;
      y += nx * drag;
      squares += 3 * drag * drag + couple * couple;
    }
    Lanes::store(sweep.movers, &batch.a[lane], 0, ax - x * inverse_a, ay - y * inverse_a);
    Lanes::store(sweep.movers, &batch.b[lane], 0, bx + x * inverse_b, by + y * inverse_b);
    return squares * (inverse_a + inverse_b);
  }

  template <bool rough>
  static double relax_batches(const Sweep& sweep, double momentum) {
    BatchOf sums{};
    for (std::size_t index = 0; index < sweep.batch_count; ++index) {
      for (std::size_t lane = 0; lane < batch_size; lane += Lanes::width) {
        write(&sums[lane], read(&sums[lane]) + relax_lanes<rough>(sweep, index, lane, momentum));
      }
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

  CAROM_FLATTEN static double relax(const Sweep& given, double momentum) {
    const Sweep sweep = given;  // Stores through `memcpy` could otherwise be taken to change it.
    auto* const now = reinterpret_cast<double*>(sweep.movers);
    auto* const before = reinterpret_cast<double*>(sweep.earlier_movers);
    for (std::size_t i = 0; i < sweep.mover_count * sizeof(Mover) / sizeof(double); i += Lanes::width) {
      write(now + i, extrapolate(now + i, before + i, momentum));
    }
    return sweep.rough != nullptr ? relax_batches<true>(sweep, momentum) : relax_batches<false>(sweep, momentum);
  }

  CAROM_FLATTEN static double excess(const Sweep& sweep, double scale) {
    Doubles least{};
    for (std::size_t index = 0; index < sweep.batch_count; ++index) {
      const Batch& batch = sweep.batches[index];
      for (std::size_t lane = 0; lane < batch_size; lane += Lanes::width) {
        Doubles ax, ay, bx, by;
        Lanes::load(sweep.movers, &batch.a[lane], 0, ax, ay);
        Lanes::load(sweep.movers, &batch.b[lane], 0, bx, by);
        const Doubles opening = (bx - ax) * read(&batch.normal_x[lane]) + (by - ay) * read(&batch.normal_y[lane]);
        least = lesser(read(&batch.limit[lane]) + opening * scale, least);
      }
    }
    return -Lanes::least_everywhere(least)[0];
  }

 public:
  static constexpr RelaxationKernel kernel{relax, excess};
};

}  // namespace carom::core
