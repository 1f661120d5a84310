#include <cstddef>
#include <span>
#include <string>

#include "core/motion/cue.hpp"
#include "support.hpp"

namespace carom::python {
namespace {

/// Holds a shot's single values, and the lengths of its lists.
struct ShotHead {
  double time;
  std::uint64_t state_hash;
  std::int64_t first_hit;  ///< The id of the first ball that was hit, or -1 for none.
  std::uint64_t cushions;
  std::uint64_t pocketed;
  std::uint64_t collisions;
  std::uint64_t ids;
};

// carom/_shots.py lays NumPy types over these.
static_assert(sizeof(ShotHead) == 56 && sizeof(Pocketing) == 8);
static_assert(sizeof(Strike) == 40 && offsetof(Strike, tip) == 16 && offsetof(Strike, ball) == 32);

using StrikeBytes = nb::ndarray<const std::uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

std::span<const Strike> strikes_in(const StrikeBytes& bytes) {
  return {reinterpret_cast<const Strike*>(bytes.data()), bytes.size() / sizeof(Strike)};
}

template <class Item>
Bytes joined(std::span<const Shot> shots, std::vector<Item> Shot::* list) {
  std::vector<Item> all;
  for (const Shot& shot : shots) all.insert(all.end(), (shot.*list).begin(), (shot.*list).end());
  return bytes_of(std::move(all));
}

/// Packs the shots into a few long arrays, so that no shot costs a Python object.
std::vector<Bytes> packed(std::span<const Shot> shots) {
  std::vector<ShotHead> heads;
  std::vector<Vec2> positions;
  for (const Shot& shot : shots) {
    heads.push_back({shot.time, shot.state_hash, shot.first_hit ? std::int64_t{*shot.first_hit} : -1,
                     shot.cushions.size(), shot.pocketed.size(), shot.collisions.size(), shot.ids.size()});
    for (const Disc& disc : shot.discs) positions.push_back({disc.x, disc.y});
  }
  return {bytes_of(std::move(heads)),       joined(shots, &Shot::cushions), joined(shots, &Shot::pocketed),
          joined(shots, &Shot::collisions), joined(shots, &Shot::ids),      bytes_of(std::move(positions))};
}

/// Plays a part of a batch. An error counts the strikes from the start of the whole.
std::vector<Shot> play_part(const World& world, std::span<const Strike> strikes, std::size_t first, std::size_t count) {
  Result<std::vector<Shot>> shots = world.try_shots(strikes.subspan(first, count));
  if (shots) return std::move(*shots);
  Error error = shots.error();
  if (const std::string opening = "strikes["; error.message.starts_with(opening)) {
    std::size_t digits = 0;
    const std::size_t index = first + std::stoul(error.message.substr(opening.size()), &digits);
    error.message.replace(opening.size(), digits, std::to_string(index));
  }
  throw Refusal(error);
}

/// Lets the engine refuse a bad batch before any of its parts is played.
void check_strikes(const Session& session, const StrikeBytes& bytes) {
  const std::span<const Strike> strikes = strikes_in(bytes);
  play_part(session.world, strikes, 0, 0);
  for (std::size_t i = 0; i < strikes.size(); ++i) {
    if (!core::check_strike(strikes[i]) || !session.world.disc(strikes[i].ball))
      play_part(session.world, strikes, i, 1);
  }
}

std::vector<Bytes> try_part(const Session& session, const StrikeBytes& bytes, std::size_t first, std::size_t count) {
  return packed(without_gil([&] { return play_part(session.world, strikes_in(bytes), first, count); }));
}

void strike_ball(Session& session, double speed, double aim, double right, double up, DiscId ball) {
  checked(session.world.strike({speed, aim, {right, up}, ball}));
}

std::vector<Bytes> shoot_ball(Session& session, double speed, double aim, double right, double up, DiscId ball) {
  const Strike strike{speed, aim, {right, up}, ball};
  const Shot shot = without_gil([&] {
    std::optional<World> earlier = session.copy_for_trails();
    Shot played = checked(session.world.shoot(strike));
    if (earlier && earlier->strike(strike))
      session.past.replay(std::move(*earlier), session.world.time(), session.scene);
    return played;
  });
  return packed({&shot, 1});
}

}  // namespace

void bind_shots(nb::class_<Session>& session) {
  session.def("strike", strike_ball)
      .def("shoot", shoot_ball)
      .def("check_strikes", check_strikes, WithoutGil())
      .def("try_shots", try_part);
}

}  // namespace carom::python
