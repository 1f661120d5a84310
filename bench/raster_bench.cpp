// Times a 1080p frame of 10,000 discs and 30,000 links, drawn by our rasteriser and by Cairo.
#include <algorithm>
#include <cstdio>
#include <random>
#include <thread>
#include <vector>

#include "carom/links.hpp"
#include "render/cairo_reference.hpp"
#include "render/threaded_raster.hpp"
#include "side_by_side.hpp"

namespace {

using namespace carom;

/// Makes white discs that cover a tenth of a dark frame, and the 30,000 shortest links between them.
DrawList busy_frame() {
  constexpr std::size_t link_count = 30'000;
  DrawList list{.width = 1920, .height = 1080, .background = {16, 20, 28}};
  std::mt19937_64 random(1);
  std::uniform_real_distribution<float> share(0, 1);
  std::vector<Vec2> points;
  for (int i = 0; i < 10'000; ++i) {
    const DrawDisc disc{1920 * share(random), 1080 * share(random), 2 + 1.1F * share(random), Color{}};
    list.discs.push_back(disc);
    points.push_back({disc.x, disc.y});
  }

  LinkFinder finder;
  std::vector<double> lengths;
  for (const Link& link : finder.find(points, 25)) lengths.push_back(link.distance);
  std::ranges::sort(lengths);
  for (const Link& link : finder.find(points, lengths.at(link_count))) {
    const DrawDisc& a = list.discs[link.a];
    const DrawDisc& b = list.discs[link.b];
    list.under.push_back({a.x, a.y, b.x, b.y, 1, {255, 255, 255, 102}});
  }
  return list;
}

}  // namespace

int main() {
  const DrawList list = busy_frame();
  std::vector<std::uint32_t> words(std::size_t{1920} * 1080);
  std::vector<std::uint8_t> pixels(4 * words.size());
  const std::vector<double> times =
      bench::best_times({[&] { reference::draw_with_cairo(list, words); }, [&] { rasterize_threaded(list, pixels, 1); },
                         [&] { rasterize_threaded(list, pixels); }},
                        15);
  std::printf("1920x1080, %zu discs, %zu links (the aim is 8 times as fast, at 35 dB)\n", list.discs.size(),
              list.under.size());
  std::printf("  Cairo %s:    %7.2f ms\n", cairo_version_string(), times[0]);
  std::printf("  Carom, 1 thread: %7.2f ms, %.1f times as fast\n", times[1], times[0] / times[1]);
  std::printf("  Carom, %u cores:  %7.2f ms, %.1f times as fast\n", std::thread::hardware_concurrency(), times[2],
              times[0] / times[2]);
  std::printf("  PSNR against Cairo: %.1f dB\n", reference::psnr(pixels, words));
}
