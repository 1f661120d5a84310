// How the time to find links grows from 10,000 points to 100,000, at about 3 links a point.
#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <random>
#include <vector>

#include "carom/links.hpp"
#include "side_by_side.hpp"

namespace {

/// Frames of random points at unit density, in random memory order. There are several, as in an animation, so that
/// the processor cannot learn the branches of one by heart.
class Frames {
 public:
  Frames(std::size_t count, bool with_outlier) {
    std::mt19937_64 random(count);
    std::uniform_real_distribution<double> place(0, std::sqrt(static_cast<double>(count)));
    for (std::vector<carom::Vec2>& points : frames_) {
      points.resize(count);
      for (carom::Vec2& point : points) point = {place(random), place(random)};
      if (with_outlier) points[0] = {1e12, -1e12};
    }
  }

  /// A frame's positions have just been written when its links are wanted, so they are copied first.
  void next() { current_ = frames_[turn_++ % frames_.size()]; }
  void find() { links_ = finder_.find(current_, std::sqrt(6 / std::numbers::pi)).size(); }
  [[nodiscard]] std::size_t links() const { return links_; }

 private:
  std::array<std::vector<carom::Vec2>, 8> frames_;
  std::vector<carom::Vec2> current_;
  carom::LinkFinder finder_;
  std::size_t turn_ = 0;
  std::size_t links_ = 0;
};

void compare(const char* title, bool with_outlier) {
  Frames small(10'000, with_outlier);
  Frames large(100'000, with_outlier);
  // Each size first has an untimed turn, which brings its buffers back into the cache.
  const auto warm_up = [](Frames& frames) {
    frames.next();
    frames.find();
    frames.next();
  };
  const std::vector<double> times = carom::bench::best_times(
      {[&] { warm_up(small); }, [&] { small.find(); }, [&] { warm_up(large); }, [&] { large.find(); }}, 101,
      carom::bench::cpu_milliseconds);
  std::printf("%s\n", title);
  std::printf("   10,000 points, %6zu links: %7.3f ms\n", small.links(), times[1]);
  std::printf("  100,000 points, %6zu links: %7.3f ms, %.1f times as long\n", large.links(), times[3],
              times[3] / times[1]);
}

}  // namespace

int main() {
  compare("Points that fill a square (the aim is at most 12 times as long)", false);
  compare("The same with one far outlier", true);
}
