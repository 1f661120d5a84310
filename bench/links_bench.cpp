// Measures how the time to find links grows from 10,000 points to 100,000, at about 3 links a point.
#include <cmath>
#include <cstdio>
#include <numbers>
#include <random>
#include <vector>

#include "carom/links.hpp"
#include "side_by_side.hpp"

namespace {

/// Holds random points at unit density, in random memory order, with a finder of their own.
class RandomPoints {
 public:
  RandomPoints(std::size_t count, bool with_outlier) : points_(count) {
    std::mt19937_64 random(count);
    std::uniform_real_distribution<double> place(0, std::sqrt(static_cast<double>(count)));
    for (carom::Vec2& point : points_) point = {place(random), place(random)};
    if (with_outlier) points_[0] = {1e12, -1e12};
  }

  void find(int times) {
    for (int i = 0; i < times; ++i) links_ = finder_.find(points_, std::sqrt(6 / std::numbers::pi)).size();
  }
  [[nodiscard]] std::size_t links() const { return links_; }

 private:
  std::vector<carom::Vec2> points_;
  carom::LinkFinder finder_;
  std::size_t links_ = 0;
};

void compare(const char* title, bool with_outlier) {
  RandomPoints small(10'000, with_outlier);
  RandomPoints large(100'000, with_outlier);
  // Both samples last about as long, so noise treats them alike. A first turn brings each back into the cache.
  const std::vector<double> times = carom::bench::best_times(
      {[&] { small.find(1); }, [&] { small.find(10); }, [&] { large.find(1); }, [&] { large.find(1); }}, 100,
      carom::bench::cpu_milliseconds);
  const double small_time = times[1] / 10;
  std::printf("%s\n", title);
  std::printf("   10,000 points, %6zu links: %7.3f ms\n", small.links(), small_time);
  std::printf("  100,000 points, %6zu links: %7.3f ms, %.1f times as long\n", large.links(), times[3],
              times[3] / small_time);
}

}  // namespace

int main() {
  compare("Points that fill a square (the aim is at most 12 times as long)", false);
  compare("The same with one far outlier", true);
}
