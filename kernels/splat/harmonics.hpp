// The real spherical harmonics with the Condon-Shortley phase, in order of degree and then of order from -l to l.
#pragma once

#include "kernels/simd/half.hpp"
#include "kernels/splat/batch.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

using Floats3 = std::array<Floats, 3>;

// Writes those of degrees 1 to `degree`, for a direction of length 1.
inline void evaluateHarmonics(const Floats3& direction, int degree, Floats* out) {
    const Floats x = direction[0], y = direction[1], z = direction[2];
    const Floats zz = z * z;
    // The real and imaginary parts of (x + iy)^m.
    Floats cosine[maxSplatDegree + 1] = {Floats(1), x}, sine[maxSplatDegree + 1] = {Floats(0), y};
    // Each polynomial in z serves the orders -m and m.
    const auto write = [&](int l, std::initializer_list<Floats> polynomials) __attribute__((always_inline)) {
        cosine[l] = x * cosine[l - 1] - y * sine[l - 1];
        sine[l] = x * sine[l - 1] + y * cosine[l - 1];
        Floats* const middle = out + l * (l + 1) - 1;
        for (int m = 0; m <= l; ++m) {
            middle[-m] = polynomials.begin()[m] * sine[m];
            middle[m] = polynomials.begin()[m] * cosine[m];
        }
    };
    write(1, {0.48860251f * z, Floats(-0.48860251f)});
    if (degree < 2) return;
    write(2, {0.31539157f * (3 * zz - 1), -1.0925484f * z, Floats(0.54627422f)});
    if (degree < 3) return;
    write(3, {0.37317633f * z * (5 * zz - 3), -0.45704580f * (5 * zz - 1), 1.4453057f * z, Floats(-0.59004359f)});
    if (degree < 4) return;
    write(4, {0.10578555f * (zz * (35 * zz - 30) + 3), -0.66904654f * z * (7 * zz - 3), 0.47308735f * (7 * zz - 1),
              -1.7701308f * z, Floats(0.62583574f)});
}

// What the harmonics in these rows add to the colour.
inline void addHarmonics(const Row* rows, int lane, const Floats3& direction, int degree, Floats3& color) {
    constexpr int most = harmonicValues(maxSplatDegree);
    Floats basis[most / 3], values[most];
    evaluateHarmonics(direction, degree, basis);
    const int count = harmonicValues(degree);
    for (int i = 0; i < count; i += 2) {
        const auto [low, high] = halfPairsToFloats(load<Uints>(rows[i / 2], lane));
        values[i] = low;
        values[i + 1] = high;
    }
    for (int i = 0; i < count / 3; ++i)
        for (int channel = 0; channel < 3; ++channel)
            color[channel] = fused(basis[i], values[3 * i + channel], color[channel]);
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
