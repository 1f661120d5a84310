#include "scene/random.hpp"

#include <cmath>
#include <numbers>

namespace carom {

Vec2 Random::in_unit_disc() {
  for (;;) {
    const Vec2 point{uniform({-1, 1}), uniform({-1, 1})};
    const double square = (point.x * point.x) + (point.y * point.y);
    if (square > 0 && square < 1) return point;
  }
}

Vec2 Random::direction() {
  const Vec2 point = in_unit_disc();
  const double length = std::sqrt((point.x * point.x) + (point.y * point.y));
  return {point.x / length, point.y / length};
}

// Marsaglia's polar method.
Vec2 Random::normal() {
  const Vec2 point = in_unit_disc();
  const double square = (point.x * point.x) + (point.y * point.y);
  const double stretch = std::sqrt(-2 * portable_log(square) / square);
  return {point.x * stretch, point.y * stretch};
}

// log m = 2 (s + s³/3 + s⁵/5 + ...) with s = (m - 1)/(m + 1). With m within √2 of 1, the twelfth term is past 2^-53.
double portable_log(double number) {
  int exponent = 0;
  double mantissa = std::frexp(number, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double s = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int power = 21; power >= 1; power -= 2) series = (series * (s * s)) + (1.0 / power);
  return (exponent * std::numbers::ln2) + (2 * s * series);
}

}  // namespace carom
