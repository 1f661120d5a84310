#include "log_plot.hpp"

#include <fmt/os.h>

#include <algorithm>
#include <cmath>

namespace carom::bench {
namespace {

constexpr double left = 64;
constexpr double right = 560;
constexpr double top = 52;
constexpr double bottom = 330;

struct LogAxis {
  double low = HUGE_VAL;
  double high = 0;
  double from = 0;  // Pixels.
  double to = 0;

  [[nodiscard]] double place(double value) const {
    return from + (to - from) * std::log(value / low) / std::log(high / low);
  }
  /// Powers of ten, and their doubles and halves too where there is room.
  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> found;
    for (int power = -3; power < 12; ++power) {
      for (const double step : {1.0, 2.0, 5.0}) {
        const double tick = step * std::pow(10, power);
        if (tick >= low && tick <= high && (step == 1 || high < 100 * low)) found.push_back(tick);
      }
    }
    return found;
  }
};

std::string short_number(double value) {
  if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return value >= 1e3 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

}  // namespace

void write_log_plot(const std::string& path, const std::string& title, const std::string& x_name,
                    const std::vector<Curve>& curves) {
  LogAxis x{.from = left, .to = right};
  LogAxis y{.from = bottom, .to = top};
  for (const Curve& curve : curves) {
    for (const Vec2 point : curve.points) {
      x = {std::min(x.low, point.x / 1.2), std::max(x.high, point.x * 1.1), x.from, x.to};
      y = {std::min(y.low, point.y / 1.4), std::max(y.high, point.y * 1.4), y.from, y.to};
    }
  }
  auto out = fmt::output_file(path);
  out.print(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 380" font-family="sans-serif" font-size="13" )"
            R"(fill="#aab4c4"><rect width="760" height="380" rx="8" fill="#10141c"/>)"
            "\n");
  const auto text = [&](double at_x, double at_y, const std::string& style, const std::string& words) {
    out.print(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)"
              "\n",
              at_x, at_y, style, words);
  };
  text(left, 30, R"(font-size="16" fill="#fff")", title);
  text((left + right) / 2, 370, R"(text-anchor="middle")", x_name);
  for (const double tick : x.ticks()) {
    out.print(R"(<path d="M{:.1f} {}V{}" stroke="#263040"/>)", x.place(tick), top, bottom);
    text(x.place(tick), bottom + 18, R"(text-anchor="middle")", short_number(tick));
  }
  for (const double tick : y.ticks()) {
    out.print(R"(<path d="M{} {:.1f}H{}" stroke="#263040"/>)", left, y.place(tick), right);
    text(left - 8, y.place(tick) + 4, R"(text-anchor="end")", short_number(tick));
  }
  double key_y = top;
  for (const Curve& curve : curves) {
    out.print(R"(<path fill="none" stroke-width="2.5" stroke-linejoin="round" stroke="{}" stroke-dasharray="{}" d="M)",
              curve.color, curve.dashed ? "5 5" : "none");
    for (const Vec2 point : curve.points) out.print("{:.1f},{:.1f} ", x.place(point.x), y.place(point.y));
    key_y += 24;
    out.print("M{} {}h25\"/>\n", right + 10, key_y - 4);
    text(right + 42, key_y, fmt::format(R"(fill="{}")", curve.color), curve.name);
  }
  out.print("</svg>\n");
}

}  // namespace carom::bench
