// What the tests of the fixed-function subset share.
#pragma once

#include <algorithm>
#include <cmath>

#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {

using Floats = std::array<float, 4>;

inline constexpr Pixel blank = {0, 0, 0, 0}, opaqueRed = {255, 0, 0, 255}, opaqueGreen = {0, 255, 0, 255},
                       opaqueBlue = {0, 0, 255, 255}, opaqueWhite = {255, 255, 255, 255};

// Object coordinates are window coordinates, and a z of 0 has the depth 0.5.
struct FixedCanvas : LegacyCanvas {
    FixedCanvas() {
        glMatrixMode(GL_PROJECTION);
        glOrtho(0, side, 0, side, -100, 100);
        glMatrixMode(GL_MODELVIEW);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    static void drawQuad(float left = 0, float bottom = 0, float right = side, float top = side, float z = 0) {
        glBegin(GL_QUADS);
        glVertex3f(left, bottom, z);
        glVertex3f(right, bottom, z);
        glVertex3f(right, top, z);
        glVertex3f(left, top, z);
        glEnd();
    }

    // And then clears it.
    static std::vector<Pixel> takePicture() {
        std::vector<Pixel> pixels(size_t(side) * side);
        glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        glClear(GL_COLOR_BUFFER_BIT);
        return pixels;
    }

    // To within the rounding of a few steps of eight bits.
    static void checkColor(const Floats& expected, int x = 0, int y = 0) {
        const Pixel pixel = readPixel(x, y);
        CAPTURE(x, y, expected, pixel);
        for (int i = 0; i < 4; ++i) CHECK(std::abs(pixel[i] - 255 * std::clamp(expected[i], 0.0f, 1.0f)) <= 1.5f);
    }

    static Floats floatsOf(GLenum name) {
        Floats values{};
        glGetFloatv(name, values.data());
        return values;
    }
};

}  // namespace lanegl::test
