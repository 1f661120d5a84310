#include "render/raster.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

#include "render/cairo_reference.hpp"
#include "render/threaded_raster.hpp"

namespace carom {
namespace {

using Bytes = std::vector<std::uint8_t>;

DrawList blank(int width, int height) { return {.width = width, .height = height, .background = {0, 0, 0}}; }

Bytes pixels_of(const DrawList& list) {
  Bytes pixels(4 * list.width * list.height, 77);
  rasterize(list, pixels);
  return pixels;
}

/// The area, in pixels, that white shapes cover on black.
double covered_area(const DrawList& list) {
  const Bytes pixels = pixels_of(list);
  double sum = 0;
  for (std::size_t i = 0; i < pixels.size(); i += 4) sum += pixels[i];
  return sum / 255;
}

double psnr_against_cairo(const DrawList& list) {
  std::vector<std::uint32_t> words(list.width * list.height);
  reference::draw_with_cairo(list, words);
  return reference::psnr(pixels_of(list), words);
}

class Raster : public testing::Test {
 protected:
  float between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random); }

  /// Shapes of every colour and opacity, some hanging over each edge.
  DrawList jumble(int width, int height, float thickest) {
    DrawList list{.width = width, .height = height, .background = {20, 60, 90}};
    const auto x = [&] { return between(-10, width + 10.0F); };
    const auto y = [&] { return between(-10, height + 10.0F); };
    const auto color = [&] { return std::bit_cast<Color>(static_cast<std::uint32_t>(random())); };
    for (int i = 0; i < 20; ++i) {
      list.under.push_back({x(), y(), x(), y(), between(0, thickest), color()});
      list.discs.push_back({x(), y(), between(0, 3 * thickest), color()});
      const float level = y();
      list.over.push_back({x(), level, x(), level + (i % 2 == 0 ? 0 : between(-1, 1)), between(0, thickest), color()});
    }
    return list;
  }

  std::mt19937 random{3};
};

TEST_F(Raster, MatchesCairoForThinAndThickShapes) {
  for (const float thickest : {0.5F, 2.0F, 8.0F, 40.0F}) {
    EXPECT_GT(psnr_against_cairo(jumble(161, 119, thickest)), 42) << thickest;
  }
}

TEST_F(Raster, MatchesCairoOnATransparentBackground) {
  for (const int alpha : {0, 128}) {
    DrawList list = jumble(161, 119, 4);
    list.background.alpha = static_cast<std::uint8_t>(alpha);
    EXPECT_GT(psnr_against_cairo(list), 42) << alpha;
  }
}

TEST_F(Raster, AlphaComesOutStraight) {
  DrawList list{.width = 9, .height = 1, .background = {0, 0, 0, 0}};
  list.discs.push_back({0, 0, 4, {255, 0, 255, 128}});
  const Bytes pixels = pixels_of(list);
  EXPECT_EQ(Bytes(pixels.begin(), pixels.begin() + 4), (Bytes{255, 0, 255, 128}));
  EXPECT_EQ(Bytes(pixels.end() - 4, pixels.end()), (Bytes{0, 0, 0, 0}));
}

TEST_F(Raster, OpaqueColoursAreExactAndLayersAreInOrder) {
  DrawList list{.width = 4, .height = 1, .background = {1, 2, 3}};
  list.under.push_back({0, 0.5, 3, 0.5, 1, {200, 100, 50}});
  list.discs.push_back({-98, 0.5, 100, {7, 254, 129}});
  list.over.push_back({0, 0.5, 1, 0.5, 1, {255, 0, 9}});
  EXPECT_EQ(pixels_of(list), (Bytes{255, 0, 9, 255, 7, 254, 129, 255, 200, 100, 50, 255, 1, 2, 3, 255}));
}

TEST_F(Raster, ADiscCoversItsAreaWhereverItLies) {
  for (const float radius : {0.2F, 0.5F, 0.99F, 1.0F, 1.5F, 3.0F, 9.0F}) {
    for (int trial = 0; trial < 20; ++trial) {
      DrawList list = blank(24, 24);
      list.discs.push_back({between(11, 12), between(11, 12), radius});
      const double area = std::numbers::pi * radius * radius;
      EXPECT_NEAR(covered_area(list), area, std::min(0.07 * area, 0.6)) << radius;
    }
  }
}

TEST_F(Raster, ALineCoversItsAreaAtAnyAngle) {
  for (const float width : {0.1F, 0.5F, 1.0F, 4.0F}) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
      const float angle = static_cast<float>(degrees) * std::numbers::pi_v<float> / 180;
      const float x = between(65, 66);
      const float y = between(65, 66);
      DrawList list = blank(131, 131);
      list.under.push_back({x, y, x + 60 * std::cos(angle), y + 60 * std::sin(angle), width});
      EXPECT_NEAR(covered_area(list) / (60 * width), 1, 0.04) << width << " at " << degrees;
    }
  }
}

TEST_F(Raster, HugeShapesAreClipped) {
  DrawList list = blank(30, 20);
  list.discs = {{15, 10, 1e9F}};
  EXPECT_EQ(covered_area(list), 600);
  list.discs = {{1e5F + 10, 10, 1e5F}};
  EXPECT_NEAR(covered_area(list), 400, 1);
  list.discs = {{3e38F, -3e38F, 10}, {-8e8F, -8e8F, 1e9F}};
  EXPECT_EQ(covered_area(list), 0);
  list.under = {{-1e20F, 10, 1e20F, 10, 2}};
  EXPECT_EQ(covered_area(list), 60);
}

TEST_F(Raster, AShapeWithANanDrawsNothing) {
  for (std::size_t spoilt = 0; spoilt < 5; ++spoilt) {
    std::vector<float> numbers{3, 4, 15, 12, 2};
    numbers[spoilt] = std::numeric_limits<float>::quiet_NaN();
    DrawList list = blank(20, 20);
    list.under.push_back({numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]});
    if (spoilt < 3) list.discs.push_back({numbers[0], numbers[1], numbers[2]});
    EXPECT_EQ(covered_area(list), 0) << spoilt;
  }
}

TEST_F(Raster, NoFloatsReachOutsideTheBand) {
  constexpr float endless = std::numeric_limits<float>::infinity();
  const std::vector<float> numbers{0, 1e-40F, 0.4F, 2.5F, 7, -3, 3e9F, -3e9F, 1e30F, 3e38F, -3e38F, endless, -endless};
  const auto any = [&] { return numbers[random() % numbers.size()]; };
  for (int width = 1; width < 10; ++width) {
    DrawList list = blank(width, 7);
    for (int i = 0; i < 1000; ++i) {
      list.under.push_back({any(), any(), any(), any(), any()});
      list.discs.push_back({any(), any(), any()});
    }
    Bytes pixels(4 * width * 7, 77);
    rasterize(list, Band{pixels.data(), width, 2, 5});
    EXPECT_EQ(std::count(pixels.begin(), pixels.begin() + 8 * width, 77), 8 * width);
    EXPECT_EQ(std::count(pixels.end() - 8 * width, pixels.end(), 77), 8 * width);
  }
}

TEST_F(Raster, PixelsAreTheSameForAnyBandsOrThreads) {
  const DrawList list = jumble(131, 333, 6);
  const Bytes whole = pixels_of(list);
  Bytes by_rows(whole.size());
  for (int y = 0; y < list.height; ++y) rasterize(list, Band{by_rows.data(), list.width, y, y + 1});
  EXPECT_TRUE(by_rows == whole);
  for (const unsigned threads : {0U, 1U, 2U, 3U, 64U}) {
    Bytes threaded(whole.size());
    rasterize_threaded(list, threaded, threads);
    EXPECT_TRUE(threaded == whole) << threads;
  }
}

}  // namespace
}  // namespace carom
