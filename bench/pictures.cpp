#include "bench/pictures.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tessera::bench {

namespace {

constexpr size_t channels = 4;

}  // namespace

double mean_difference(const Image& a, const Image& b) {
    std::array<double, channels> sums{};
    for (size_t i = 0; i < a.bytes.size(); ++i) sums.at(i % channels) += std::abs(a.bytes[i] - b.bytes.at(i));
    const auto [red, green, blue, alpha] = sums;
    return std::max((red + green + blue) / 3, alpha) / (double(a.width) * a.height);
}

bool is_blank(const Image& picture) {
    return std::equal(picture.bytes.begin() + channels, picture.bytes.end(), picture.bytes.begin());
}

}  // namespace tessera::bench
