#include "scene/color.hpp"

#include <gtest/gtest.h>

namespace carom {
namespace {

TEST(Colors, ReadsEveryForm) {
  EXPECT_EQ(parse_color("#f80"), (Color{255, 136, 0, 255}));
  EXPECT_EQ(parse_color("#F808"), (Color{255, 136, 0, 136}));
  EXPECT_EQ(parse_color("#45cb96"), (Color{0x45, 0xCB, 0x96, 255}));
  EXPECT_EQ(parse_color("#45CB9601"), (Color{0x45, 0xCB, 0x96, 1}));
  EXPECT_EQ(parse_color("Orange"), (Color{255, 165, 0, 255}));
  EXPECT_EQ(parse_paint("speed"), (Paint{.by_speed = true}));
}

TEST(Colors, RefusesTheRest) {
  for (const char* text : {"", "#", "#12", "#12345", "#1234567", "#123456789", "#ggg", "#-1-1-1", "fff", "reddish"}) {
    EXPECT_FALSE(parse_color(text)) << text;
  }
}

TEST(Colors, WritesAlphaOnlyWhenItMatters) {
  EXPECT_EQ(format_color({1, 171, 255, 255}), "#01abff");
  EXPECT_EQ(format_color({1, 171, 255, 16}), "#01abff10");
}

}  // namespace
}  // namespace carom
