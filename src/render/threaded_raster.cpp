#include "render/threaded_raster.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include "render/raster.hpp"

namespace carom {

void rasterize_threaded(const DrawList& list, std::span<std::uint8_t> pixels, unsigned threads) {
  constexpr int least_rows = 32;
  const auto most_bands = static_cast<unsigned>(std::max(list.height / least_rows, 1));
  threads = std::clamp(threads > 0 ? threads : std::thread::hardware_concurrency(), 1U, most_bands);
  // A second band for each thread evens out a lopsided picture. More would not pay: each band reads the whole list.
  const auto bands = static_cast<int>(threads > 1 ? std::min(2 * threads, most_bands) : 1);

  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int band = next++; band < bands; band = next++) {
      rasterize(list, Band{pixels.data(), list.width, list.height * band / bands, list.height * (band + 1) / bands});
    }
  };
  std::vector<std::thread> workers;
  for (unsigned i = 1; i < threads; ++i) workers.emplace_back(work);
  work();
  for (std::thread& worker : workers) worker.join();
}

}  // namespace carom
