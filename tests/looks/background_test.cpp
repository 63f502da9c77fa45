#include "render/background.hpp"

#include <cmath>

#include "model_files/models.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

TEST_CASE("a drawing goes over the background by Porter and Duff's rule", "[background]") {
    const int width = GENERATE(1, 16, 37);
    const auto over = [&](Rgba8 drawn, Rgba8 background) {
        image::Bitmap row = bitmapOf(width, std::vector(width, drawn));
        CHECK(layOverBackground(row, background) == (drawn != Rgba8{0, 0, 0, 0}));
        CHECK(pixelAt(row, 0, 0) == pixelAt(row, width - 1, 0));
        return pixelAt(row, 0, 0);
    };
    CHECK(over({0, 0, 0, 0}, {0, 0, 255, 255}) == Rgba8{0, 0, 255, 255});
    CHECK(over({1, 2, 3, 255}, {0, 0, 255, 255}) == Rgba8{1, 2, 3, 255});
    CHECK(over({51, 0, 0, 51}, {0, 0, 255, 255}) == Rgba8{51, 0, 204, 255});
    CHECK(over({51, 0, 0, 51}, {0, 0, 0, 0}) == Rgba8{255, 0, 0, 51});
    // Alpha is 0.2 + 0.8 * 0.2, of which red has 5/9.
    CHECK(over({51, 0, 0, 51}, {0, 0, 255, 51}) == Rgba8{142, 0, 113, 92});
}

TEST_CASE("every alpha over every opaque background rounds to the nearest", "[background]") {
    std::vector<Rgba8> ramp(256);
    for (int alpha = 0; alpha < 256; ++alpha) ramp[alpha] = {0, uint8_t(alpha), uint8_t(alpha / 2), uint8_t(alpha)};
    int wrong = 0;
    for (int value = 0; value < 256; ++value) {
        const Rgba8 background{uint8_t(value), uint8_t(255 - value), uint8_t(value / 3), 255};
        image::Bitmap row = bitmapOf(256, ramp);
        layOverBackground(row, background);
        for (int alpha = 0; alpha < 256; ++alpha)
            for (int c = 0; c < 4; ++c)
                wrong += row(alpha, 0, c) != std::lround(ramp[alpha][c] + background[c] * (1 - alpha / 255.0));
    }
    CHECK(wrong == 0);
}

}  // namespace
}  // namespace lanegl::scene::test
