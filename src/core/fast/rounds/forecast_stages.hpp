#pragma once

#include "core/fast/rounds/float_lanes.hpp"
#include "core/fast/rounds/kernel.hpp"

namespace carom::core {

/// The stages of `RoundsKernel` that work in single precision. Discs count as larger by the layout's slack, so a
/// forecast may be early or false, but is never late or missing.
template <class Lanes>
class ForecastStages {
 public:
  CAROM_FLATTEN static void sketch(const ForecastView& view, const System& system, std::span<Seeker> seekers) {
    using Float4 = float __attribute__((vector_size(16)));
    const RoundsLayout layout = view.layout;
    const Vec2 period = system.obstacles.period();
    const Vec2 inverse = system.obstacles.inverse_period();
    const double per_speed = layout.per_length * layout.bucket_width;
    const Body* const bodies = system.bodies.data();
    Sketch* const sketches = view.sketches;
    Tag* const tags = view.tags;
    const auto round = static_cast<std::uint16_t>(view.round);
    for (Seeker& seeker : seekers) {
      const std::size_t disc = seeker.disc;
      const Double2 velocity = field_pair(bodies[disc], 1);
      Double2 position =
          field_pair(bodies[disc], 0) + velocity * (layout.start - bodies[disc].time) - pair_of(layout.centre);
      position -= rounded(position * pair_of(inverse)) * pair_of(period);
      const Double4 both = __builtin_shufflevector(position * layout.per_length, velocity * per_speed, 0, 1, 2, 3);
      const Float4 single = __builtin_convertvector(both, Float4);
      std::memcpy(&seeker.sketch, &single, sizeof single);
      std::memcpy(sketches + disc, &single, sizeof single);
      seeker.reach = static_cast<float>(tags[disc].radius) + layout.slack;
      tags[disc].round = round;
    }
  }

  /// It takes a block of probes through three short loops, since a processor overlaps only a few turns of a long one.
  CAROM_FLATTEN static Appointment* hits(const ForecastView& view, const ProbeView& probes, Appointment* out) {
    const Repeat along_x(view.layout, 0);
    const Repeat along_y(view.layout, 1);
    const Booking booking(view);
    const Ints settled = Ints{} + (view.settled_round << 16 | 0xffff);
    const Sketch* const sketches = view.sketches;
    const Tag* const tags = view.tags;
    const Seeker* const seekers = probes.seekers;
    constexpr std::size_t probes_per_vector = Lanes::width / probe_size;
    std::array<Pairs, 24> block;
    for (std::size_t first = 0; first < probes.count; first += block.size() * probes_per_vector) {
      const std::span<Pairs> some(block.data(),
                                  lesser(block.size(), (probes.count - first - 1) / probes_per_vector + 1));
      const std::uint32_t* owners = probes.owners + first;
      const ShortSlot* slots = probes.candidates + first * probe_size;
      for (Pairs& pairs : some) {
        pairs.others = Lanes::widen(slots);
        Offsets offsets{pairs.others * static_cast<int>(sizeof(Tag))};
        asm("" : "+m"(offsets));  // Reading the lanes back from memory takes half the instructions of extracting them.
        const auto [x, y, vx, vy] =
            Lanes::load([&](int lane) { return offset_by(sketches, offsets[lane] * (sizeof(Sketch) / sizeof(Tag))); });
        const Ints tag = load_tags([&](int lane) { return offset_by(tags, offsets[lane]); });
        const auto [own_x, own_y, own_vx, own_vy] = Lanes::spread([&](int i) { return offset_by(seekers, owners[i]); });
        pairs.x = x - own_x;
        pairs.y = y - own_y;
        pairs.vx = vx - own_vx;
        pairs.vy = vy - own_vy;
        const auto [disc, partner, time, reach] =
            Lanes::spread([&](int i) { return &offset_by(seekers, owners[i])->disc; });
        pairs.disc = Ints(disc);
        pairs.time = time;
        pairs.reach = __builtin_convertvector(tag & 0xffff, Floats) + reach;
        pairs.at_once = tag > settled;
        pairs.known = (pairs.others == Ints(disc)) | (pairs.others == Ints(partner));
        owners += probes_per_vector;
        slots += Lanes::width;
      }
      for (Pairs& pairs : some) {
        const Floats x = along_x.shortest(pairs.x + pairs.vx * pairs.time);
        const Floats y = along_y.shortest(pairs.y + pairs.vy * pairs.time);
        const Floats miss = x * pairs.vy - y * pairs.vx;
        const Floats squared_reach = pairs.reach * pairs.reach;
        pairs.approach = x * pairs.vx + y * pairs.vy;
        pairs.gap = (x * x + y * y) - squared_reach;
        pairs.discriminant = (pairs.vx * pairs.vx + pairs.vy * pairs.vy) * squared_reach - miss * miss;
      }
      for (const Pairs& pairs : some) {
        // The root is NaN if they pass each other.
        const Floats due = pairs.time + pairs.gap / (Lanes::root(pairs.discriminant) - pairs.approach);
        const Ints at_once = (pairs.gap <= 0) | pairs.at_once;
        const Ints wanted = (((pairs.approach < 0) & (due < booking.last)) | at_once) & ~pairs.known;
        out = booking.append(out, wanted, pairs.disc, pairs.others, Floats(Ints(due) & ~at_once));
      }
    }
    return out;
  }

  CAROM_FLATTEN static Appointment* exits(const ForecastView& view, std::span<Seeker> seekers, Appointment* out) {
    const RoundsLayout layout = view.layout;
    const Repeat along_x(layout, 0);
    const Repeat along_y(layout, 1);
    const Booking booking(view);
    const Ints no_disc = Ints{} + view.no_disc;
    Seeker* const end = seekers.data() + seekers.size();
    for (std::size_t lane = 0; lane < Lanes::width; ++lane) end[lane].disc = view.no_disc;
    for (const Seeker* group = seekers.data(); group < end; group += Lanes::width) {
      const auto [disc, partner, time, reach] = Lanes::load([&](int lane) { return &group[lane].disc; });
      const auto [x0, y0, vx, vy] = Lanes::load([&](int lane) { return &group[lane].sketch; });
      const auto [home_x, home_y, radius, cell] = Lanes::load([&](int lane) { return view.homes + group[lane].disc; });
      const Floats x = x0 + vx * time;
      const Floats y = y0 + vy * time;
      const Floats dx = along_x.shortest(x - home_x);
      const Floats dy = along_y.shortest(y - home_y);
      const auto in_cell = [&](int axis, Floats offset, Floats velocity) {
        const Floats half = Lanes::all(layout.side[axis] / 2 + layout.slack);
        return Floats(Ints(wait_between(-half, half, offset, velocity)) & (offset * offset < half * half));
      };
      const Floats exit =
          time + (layout.search == NeighbourSearch::lists ? wait_in_circle(layout.shell, dx, dy, vx, vy)
                                                          : Lanes::least(in_cell(0, dx, vx), in_cell(1, dy, vy)));
      const Ints present = Ints(disc) != no_disc;
      out = booking.append(out, present & (exit < booking.last), Ints(disc), Ints(disc), exit);
      if (!layout.has_walls) continue;
      const Floats wall =
          time + Lanes::least(wait_between(layout.low_wall[0] + reach, layout.high_wall[0] - reach, x, vx),
                              wait_between(layout.low_wall[1] + reach, layout.high_wall[1] - reach, y, vy));
      // A wall that comes after the bucket of the exit is forecast again from the next home.
      out = booking.append(out, present & (wall < Lanes::least(exit + 1.01F, booking.last)), Ints(disc), no_disc, wall);
    }
    return out;
  }

  CAROM_FLATTEN static Sifted sift(const ForecastView& view, std::span<const std::span<const Appointment>> runs,
                                   Sifted out) {
    const Tag* const tags = view.tags;
    const Ints no_disc = Ints{} + view.no_disc;
    for (const std::span<const Appointment> run : runs) {
      Ints left = static_cast<std::int32_t>(run.size()) - Lanes::lane_numbers;
      for (const Appointment *group = run.data(), *end = group + run.size(); group < end; group += Lanes::width) {
        const auto [first, second] = Lanes::halves(group);
        const Ints own_tag = load_tags([&](int lane) { return tags + group[lane].disc; });
        const Ints other_tag = load_tags([&](int lane) { return tags + group[lane].partner; });
        const Ints live = ~((own_tag > other_tag ? own_tag : other_tag) > (second | 0xffff)) & (left > 0);
        const Ints single = ((first & 0xffff) == (second & 0xffff)) | ((first & 0xffff) == no_disc);
        out = {Lanes::append(out.pairs, live & ~single, first, second),
               Lanes::append(out.singles, live & single, first, second)};
        left -= static_cast<std::int32_t>(Lanes::width);
      }
    }
    return out;
  }

  CAROM_FLATTEN static void find_homes(const RoundsLayout& shared, std::span<const Seeker> seekers, Home* out) {
    const RoundsLayout layout = shared;
    for (std::size_t first = 0; first < seekers.size(); first += Lanes::width) {
      const Seeker* const group = seekers.data() + first;
      const auto [disc, partner, time, reach] = Lanes::load([&](int lane) { return &group[lane].disc; });
      const auto [x0, y0, vx, vy] = Lanes::load([&](int lane) { return &group[lane].sketch; });
      const auto along = [&](int axis, Floats place) {
        const Repeat repeat(layout, axis);
        place -= Lanes::nearest(place * repeat.inverse - 0.5F) * repeat.length;
        const Floats last = Lanes::all(static_cast<float>(layout.cells[axis] - 1));
        const Ints cell = Lanes::whole(Lanes::least(Lanes::most(place / layout.side[axis], Floats{}), last));
        const Floats centre = (__builtin_convertvector(cell, Floats) + 0.5F) * layout.side[axis];
        return Placed{layout.search == NeighbourSearch::lists ? place : centre, cell,
                      (cell == 0) | (cell == layout.cells[axis] - 1)};
      };
      const Placed x = along(0, x0 + vx * time);
      const Placed y = along(1, y0 + vy * time);
      const Ints cell = (y.cell * layout.cells[0] + x.cell) ^ (x.on_rim | y.on_rim);
      Lanes::store(out + first, {x.centre, y.centre, reach - layout.slack, Floats(cell)});
    }
  }

  CAROM_FLATTEN static std::uint64_t near_homes(const RoundsLayout& layout, const Home* homes, const Home& home,
                                                const ShortSlot* discs, std::size_t count) {
    const Repeat along_x(layout, 0);
    const Repeat along_y(layout, 1);
    std::uint64_t near = 0;
    for (std::size_t first = 0; first < count; first += Lanes::width) {
      const auto [x, y, radius, cell] = Lanes::load([&](int lane) { return homes + discs[first + lane]; });
      const Floats dx = along_x.shortest(x - home.x);
      const Floats dy = along_y.shortest(y - home.y);
      const Floats range = (radius + home.radius) + layout.skin;
      near |= std::uint64_t{Lanes::bits(dx * dx + dy * dy < range * range)} << first;
    }
    return near;
  }

 private:
  using Floats = typename Lanes::Floats;
  using Ints = typename Lanes::Ints;

  struct Repeat {
    Repeat(const RoundsLayout& layout, int axis) : length(Lanes::all(layout.repeat[axis])), inverse(1 / length) {}
    [[nodiscard]] Floats shortest(Floats offset) const { return offset - Lanes::nearest(offset * inverse) * length; }
    Floats length;
    Floats inverse;
  };

  /// Makes appointments, from the present bucket to the epoch's last.
  struct Booking {
    explicit Booking(const ForecastView& view)
        : first(Lanes::all(static_cast<float>(view.bucket))),
          last(Lanes::all(static_cast<float>(view.layout.buckets))),
          round(Ints{} + (view.round << 16)) {}
    Appointment* append(Appointment* out, Ints wanted, Ints disc, Ints partner, Floats due) const {
      return Lanes::append(out, wanted, partner | Lanes::whole(Lanes::most(due, first)) << 16, disc | round);
    }
    Floats first;
    Floats last;
    Ints round;
  };

  /// A seeker and a candidate in each lane.
  struct Pairs {
    Ints disc, others;
    Ints known;    ///< The candidate is the seeker, or the disc that it has just left.
    Ints at_once;  ///< The candidate's flight is not settled.
    Floats x, y, vx, vy, time, reach;
    Floats approach, gap, discriminant;
  };

  struct Placed {
    Floats centre;
    Ints cell;
    Ints on_rim;
  };

  struct Offsets {
    std::size_t operator[](int lane) const {
      std::uint32_t offset;
      std::memcpy(&offset, reinterpret_cast<const char*>(&lanes) + sizeof offset * lane, sizeof offset);
      return offset;
    }
    Ints lanes;
  };

  template <class T>
  static const T* offset_by(const T* first, std::size_t bytes) {
    return reinterpret_cast<const T*>(reinterpret_cast<const char*>(first) + bytes);
  }

  template <class At>
  static Ints load_tags(At&& at) {
    return [&]<int... lanes>(std::integer_sequence<int, lanes...>) {
      return Ints{std::bit_cast<std::int32_t>(*at(lanes))...};
    }(std::make_integer_sequence<int, Lanes::width>());
  }

  /// How long a coordinate stays between two bounds. Only the bound that it heads for counts.
  static Floats wait_between(Floats low, Floats high, Floats place, Floats velocity) {
    return Lanes::most(Lanes::most((low - place) / velocity, (high - place) / velocity), Floats{});
  }

  /// How long a point stays in a circle. It is zero for one outside, and NaN for one that rests inside.
  static Floats wait_in_circle(float radius, Floats x, Floats y, Floats vx, Floats vy) {
    const Floats outward = x * vx + y * vy;
    const Floats squared_speed = vx * vx + vy * vy;
    const Floats room = radius * radius - (x * x + y * y);
    const Floats wait = (Lanes::root(outward * outward + squared_speed * room) - outward) / squared_speed;
    return Floats(Ints(wait) & (room > 0));
  }
};

}  // namespace carom::core
