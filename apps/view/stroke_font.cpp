#include "view/stroke_font.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace carom::cli {
namespace {

// The glyphs run in ASCII order from the space. A point is two digits, x (0 to 4) and y (0 to 9, with the baseline
// at 2), and a space lifts the pen.
// clang-format off
constexpr std::array<std::string_view, 95> glyphs{
    "", "2924 2222", "1917 3937",                                                                    // space ! "
    "1812 3832 0646 0444", "48180706153544433202 2921", "0249 0919180809 3343423233",                // # $ %
    "4217182938370403122244", "2927", "392817132231",                                                // & ' (
    "192837332211", "2824 0745 0547", "2723 0545",                                                   // ) * +
    "232211", "0545", "2222",                                                                        // , - .
    "0249", "193948433212030819 2625", "072922 0242",                                                // / 0 1
    "0819394847030242", "08193948473626 364543321203", "32390444",                                   // 2 3 4
    "490906364543321203", "3929070312324345361605", "094912",                                        // 5 6 7
    "193948473616070819 1605031232434536", "1222444839190806153546", "2626 2222",                    // 8 9 :
    "2626 232211", "470543", "0646 0444",                                                            // ; < =
    "074503", "08193948472524 2222", "42120308193948442415162747",                                   // > ? @
    "0207294742 0545", "02093948473606 3645433202", "4839190803123243",                              // A B C
    "02092947442202", "49090242 0636", "490902 0636",                                                // D E F
    "48391908031232434525", "0209 4249 0646", "0949 2922 0242",                                      // G H I
    "294943321203", "0209 491642 0616", "090242",                                                    // J K L
    "0209254942", "02094249", "193948433212030819",                                                  // M N O
    "02093948463505", "193948433212030819 2441", "02093948463505 2542",                              // P Q R
    "483919080716364543321203", "0949 2922", "090312324349",                                         // S T U
    "092249", "0902264249", "0249 0942",                                                             // V W X
    "092549 2522", "09490242", "39191131",                                                           // Y Z [
    "0942", "19393111", "062946",                                                                    // backslash ] ^
    "0141", "1928", "17374642 45150403123243",                                                       // _ ` a
    "0902 0617374643321203", "4637170603123243", "4942 4637170603123243",                            // b c d
    "054546371706031242", "49291812 0737", "47413010 4637170604133344",                              // e f g
    "0902 0617374642", "172722 0242 2929", "1737312000 3939",                                        // h i j
    "0902 4704 2542", "0929233242", "0207374642 2722",                                               // k l m
    "0702 0617374642", "173746433212030617", "0700 0617374643321203",                                // n o p
    "4740 4637170603123243", "1712 153747", "471706153544433202",                                    // q r s
    "19132242 0747", "0703123243 4742", "072247",                                                    // t u v
    "0712263247", "0247 0742", "0722 47221000",                                                      // w x y
    "07470242", "39282615242231", "2920",                                                            // z { |
    "19282635242211", "05163445",                                                                    // } ~
};
// clang-format on

// These tables turn the digits into pixels. Whole numbers keep the level and upright strokes sharp.
constexpr std::array<double, 5> glyph_columns{0, 1.5, 3, 4.5, 6};
constexpr std::array<double, 10> glyph_rows{-3, -2, 0, 1.5, 3, 4, 6, 7, 8.5, 10};

/// A stroke has square ends, so that strokes join and a stroke of no length is a dot.
DrawLine stroke(Vec2 from, Vec2 to, double width, Color color) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (length == 0) width *= 1.6;
  const Vec2 along = length > 0 ? Vec2{(to.x - from.x) / length, (to.y - from.y) / length} : Vec2{1, 0};
  const Vec2 cap{0.42 * width * along.x, 0.42 * width * along.y};
  const auto single = [](double value) { return static_cast<float>(value); };
  return {single(from.x - cap.x), single(from.y - cap.y), single(to.x + cap.x),
          single(to.y + cap.y),   single(width),          color};
}

}  // namespace

void draw_text(std::vector<DrawLine>& layer, std::string_view text, Vec2 start, double scale, Color color) {
  Vec2 origin{std::floor(start.x) + 0.5, std::floor(start.y) - 0.5};
  for (const char letter : text) {
    const auto place = [&](std::string_view digits) {
      return Vec2{origin.x + scale * glyph_columns[digits[0] - '0'], origin.y - scale * glyph_rows[digits[1] - '0']};
    };
    std::string_view path = glyphs[(letter >= ' ' && letter <= '~' ? letter : '?') - ' '];
    while (path.size() >= 4) {
      const bool is_lifted = path[2] == ' ';
      if (!is_lifted) layer.push_back(stroke(place(path), place(path.substr(2)), 1.2 * scale, color));
      path.remove_prefix(is_lifted ? 3 : 2);
    }
    origin.x += scale * letter_advance;
  }
}

}  // namespace carom::cli
