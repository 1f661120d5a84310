#include "text/text.hpp"

#include <gtest/gtest.h>

#include <array>

namespace carom {
namespace {

TEST(Text, BriefKeepsSixDigits) {
  const std::vector<std::pair<double, std::string_view>> cases{
      {0, "0"},           {100, "100"},       {-0.65, "-0.65"}, {1234.5678, "1234.57"}, {0.00012, "0.00012"},
      {999'999.7, "1e6"}, {1.5e-7, "1.5e-7"}, {0.9999999, "1"}, {1e308, "1e308"},       {100'000, "100000"}};
  for (const auto& [number, text] : cases) EXPECT_EQ(brief(number), text);
}

TEST(Text, QuotesAreShortAndHarmlessToATerminal) {
  EXPECT_EQ(in_quotes("a\x1b[2J\n"), "\"a?[2J?\"");
  EXPECT_EQ(in_quotes(std::string(39, 'a') + "é"), "\"" + std::string(39, 'a') + "...\"");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  const std::array<std::string_view, 4> known{"radius", "mass", "color", "discs"};
  EXPECT_EQ(nearest_word("raduis", known), "radius");
  EXPECT_EQ(nearest_word("r", known), "radius");
  EXPECT_EQ(nearest_word("COLOUR", known), "color");
  EXPECT_EQ(nearest_word("disks", known), "discs");
  EXPECT_EQ(suggestion("charge", known), "; expected one of radius, mass, color, discs");
}

}  // namespace
}  // namespace carom
