#include "carom/links.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

// Points are counting-sorted into cells as wide as the distance, and each meets half of its neighbouring cells.
// The cells form a plain grid if the points fill their bounding box well enough, and a hash table otherwise.
namespace carom {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The x and y that begin each record of an array.
struct Points {
  const void* records;
  std::size_t stride;
  std::size_t size;

  [[nodiscard]] const char* address(std::size_t i) const { return static_cast<const char*>(records) + i * stride; }
  Vec2 operator[](std::size_t i) const {
    Vec2 point;
    std::memcpy(static_cast<void*>(&point), address(i), sizeof point);
    return point;
  }
};
static_assert(offsetof(Disc, x) == offsetof(Vec2, x) && offsetof(Disc, y) == offsetof(Vec2, y));

bool is_finite(Vec2 point) { return point.x * 0 + point.y * 0 == 0; }

double distance_squared(Vec2 a, Vec2 b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

/// The least number whose root is not below `distance`, so that comparing squares agrees with comparing roots.
double square_threshold(double distance) {
  std::uint64_t below = 0;
  auto above = std::bit_cast<std::uint64_t>(infinity);
  while (above - below > 1) {
    const std::uint64_t middle = below + (above - below) / 2;
    (std::sqrt(std::bit_cast<double>(middle)) < distance ? below : above) = middle;
  }
  return std::bit_cast<double>(above);
}

struct Cell {
  std::uint64_t column;
  std::uint64_t row;
  bool operator==(const Cell&) const = default;
};

/// Cells over the whole plane. Their side is a power of two, so a point's cell is exact at any magnitude.
struct HashedCells {
  HashedCells(double least_side, std::size_t bucket_count) : buckets(bucket_count) {
    constexpr std::uint64_t mantissa = (std::uint64_t{1} << 52) - 1;
    per_side = 1 / std::bit_cast<double>((std::bit_cast<std::uint64_t>(least_side) + mantissa) & ~mantissa);
  }

  [[nodiscard]] std::uint64_t index(double at) const {
    const double cells = at * per_side;
    // Further out, different coordinates are more than a cell apart, so their bits serve to name the cell.
    return std::abs(cells) < 0x1p62 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(cells))
                                    : std::bit_cast<std::uint64_t>(at);
  }
  [[nodiscard]] Cell cell(Vec2 point) const { return {index(point.x), index(point.y)}; }
  [[nodiscard]] std::uint32_t bucket(Cell cell) const {
    const auto stir = [](std::uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U; };
    return static_cast<std::uint32_t>((stir(stir(stir(cell.row) + cell.column)) >> 32) * buckets >> 32);
  }

  std::uint64_t buckets;
  double per_side = 0;
};

/// Scratch memory, with room to spare so that a slightly larger frame allocates nothing.
template <class T>
T* room_for(std::vector<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer = std::vector<T>(size + size / 2);
  return buffer.data();
}

}  // namespace

struct LinkFinder::State {
  std::span<const Link> find(Points points, double distance, std::size_t most);

 private:
  void sort(Points points, std::size_t buckets);
  void search_grid(std::size_t columns, std::size_t most);
  void search_hashed(const HashedCells& cells, std::size_t most);
  Link* room_for_links(std::size_t more);

  std::vector<std::uint32_t> bucket_of_;  ///< By point. Those that are not finite go in a last, extra bucket.
  std::vector<std::uint32_t> starts_;     ///< By bucket: where its points begin in `order_` and `sorted_`.
  std::vector<std::uint32_t> order_;
  std::vector<Vec2> sorted_;
  std::vector<Link> links_;  ///< They hold squared distances until the search is over.
  std::size_t finite_count_ = 0;
  std::size_t link_count_ = 0;
  double threshold_ = 0;
};

std::span<const Link> LinkFinder::State::find(Points points, double distance, std::size_t most) {
  if (!(distance > 0) || points.size < 2) return {};
  threshold_ = square_threshold(distance);
  link_count_ = 0;

  Vec2 low{infinity, infinity};
  Vec2 high{-infinity, -infinity};
  for (std::size_t i = 0; i < points.size; ++i) {
    const Vec2 point = points[i];
    if (!is_finite(point)) continue;
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  if (low.x > high.x) return {};

  // The side allows for rounding, and for squares that underflow or overflow.
  const double side = std::clamp(distance, 1e-150, 1e155) * (1 + 1e-6);
  const double per_side = 1 / side;
  // An empty column and row beyond the points spare the search any test for the edge.
  const double columns = std::floor((high.x - low.x) * per_side) + 2;
  const double rows = std::floor((high.y - low.y) * per_side) + 2;
  const std::size_t most_cells = 8 * points.size + 1024;
  room_for(starts_, most_cells + 3);
  std::uint32_t* const bucket_of = room_for(bucket_of_, points.size);

  if (columns * rows <= static_cast<double>(most_cells)) {
    const auto width = static_cast<std::uint32_t>(columns);
    const auto cells = static_cast<std::uint32_t>(columns * rows);
    for (std::size_t i = 0; i < points.size; ++i) {
      const Vec2 point = points[i];
      bucket_of[i] = is_finite(point) ? static_cast<std::uint32_t>((point.y - low.y) * per_side) * width +
                                            static_cast<std::uint32_t>((point.x - low.x) * per_side)
                                      : cells;
    }
    sort(points, cells);
    search_grid(width, most);
  } else {
    const auto buckets = static_cast<std::uint32_t>(4 * points.size);
    const HashedCells cells(side, buckets);
    for (std::size_t i = 0; i < points.size; ++i) {
      bucket_of[i] = is_finite(points[i]) ? cells.bucket(cells.cell(points[i])) : buckets;
    }
    sort(points, buckets);
    search_hashed(cells, most);
  }

  const std::span<Link> links(links_.data(), std::min(link_count_, most));
  for (Link& link : links) {
    link = {std::min(link.a, link.b), std::max(link.a, link.b), std::sqrt(link.distance)};
  }
  return links;
}

void LinkFinder::State::sort(Points points, std::size_t buckets) {
  const std::uint32_t* const bucket_of = bucket_of_.data();
  std::uint32_t* const starts = starts_.data();
  std::uint32_t* const order = room_for(order_, points.size);
  Vec2* const sorted = room_for(sorted_, points.size);

  std::fill_n(starts, buckets + 1, 0);
  for (std::size_t i = 0; i < points.size; ++i) ++starts[bucket_of[i]];
  std::uint32_t total = 0;
  for (std::size_t bucket = 0; bucket <= buckets; ++bucket) starts[bucket] = total += starts[bucket];
  // Only the indices are scattered: they are a quarter the size of the points, so they stay in the cache for longer.
  for (auto i = static_cast<std::uint32_t>(points.size); i-- > 0;) order[--starts[bucket_of[i]]] = i;
  finite_count_ = starts[buckets];
  for (std::size_t i = 0; i < finite_count_; ++i) sorted[i] = points[order[i]];
}

Link* LinkFinder::State::room_for_links(std::size_t more) {
  if (links_.size() < link_count_ + more) links_.resize(2 * (link_count_ + more));
  return links_.data() + link_count_;
}

void LinkFinder::State::search_grid(std::size_t columns, std::size_t most) {
  const std::uint32_t* const starts = starts_.data();
  const std::uint32_t* const order = order_.data();
  const Vec2* const sorted = sorted_.data();
  const double threshold = threshold_;
  for (std::size_t i = 0; i < finite_count_ && link_count_ < most; ++i) {
    const Vec2 point = sorted[i];
    const std::uint32_t index = order[i];
    const std::size_t cell = bucket_of_[index];
    // Two runs: the rest of this cell with the next, and the three cells above. One loop takes both.
    const std::size_t beside_end = starts[cell + 2];
    const std::size_t gap = starts[cell + columns - 1] - beside_end;
    const std::size_t end = starts[cell + columns + 2] - gap;
    Link* const first = room_for_links(end - i);
    Link* next = first;
    for (std::size_t k = i + 1; k < end; ++k) {
      const std::size_t j = k + (k < beside_end ? 0 : gap);
      const double squared = distance_squared(point, sorted[j]);
      *next = {index, order[j], squared};
      next += squared < threshold ? 1 : 0;
    }
    link_count_ += static_cast<std::size_t>(next - first);
  }
}

void LinkFinder::State::search_hashed(const HashedCells& cells, std::size_t most) {
  for (std::size_t i = 0; i < finite_count_ && link_count_ < most; ++i) {
    const Cell home = cells.cell(sorted_[i]);
    // Of the nine cells around, read in rows, the fifth is the point's own.
    for (std::uint64_t place = 4; place < 9; ++place) {
      const Cell cell{home.column + place % 3 - 1, home.row + place / 3 - 1};
      const std::uint32_t bucket = cells.bucket(cell);
      for (std::size_t j = place == 4 ? i + 1 : starts_[bucket]; j < starts_[bucket + 1]; ++j) {
        const double squared = distance_squared(sorted_[i], sorted_[j]);
        if (squared < threshold_ && cells.cell(sorted_[j]) == cell) {
          *room_for_links(1) = {order_[i], order_[j], squared};
          ++link_count_;
        }
      }
    }
  }
}

LinkFinder::LinkFinder() : state_(std::make_unique<State>()) {}
LinkFinder::LinkFinder(LinkFinder&& other) noexcept = default;
LinkFinder& LinkFinder::operator=(LinkFinder&& other) noexcept = default;
LinkFinder::~LinkFinder() = default;

std::span<const Link> LinkFinder::find(std::span<const Vec2> points, double distance, std::size_t most) {
  return state_->find({points.data(), sizeof(Vec2), points.size()}, distance, most);
}

std::span<const Link> LinkFinder::find(std::span<const Disc> discs, double distance, std::size_t most) {
  return state_->find({discs.data(), sizeof(Disc), discs.size()}, distance, most);
}

}  // namespace carom
