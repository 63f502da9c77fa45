// How a batch of Gaussian splats is stored. Their centres are kept elsewhere.
#pragma once

#include "kernels/batch.hpp"

namespace lanegl {

inline constexpr int maxSplatDegree = 4;

// Red, green and blue for each spherical harmonic but the constant one.
constexpr int harmonicValues(int degree) { return 3 * degree * (degree + 2); }

// The first row of each property. All hold floats, but for the harmonics, which are pairs of half floats.
enum SplatRow {
    ScaleRows = 0,     // the standard deviations along the splat's own axes
    RotationRows = 3,  // a unit quaternion: w, x, y, z
    OpacityRow = 7,
    ColorRows = 8,  // in sRGB, averaged over all directions
    HarmonicRows = 11
};

constexpr int splatRows(int degree) { return HarmonicRows + divideRoundingUp(harmonicValues(degree), 2); }

// What a file's numbers mean.
struct SplatEncoding {
    int degree = 0;
    bool hasLogScales = true;
    bool hasLogitOpacity = false;
};

// A batch as a file has it.
struct alignas(64) SplatColumns {
    using Column = float[batchLanes];

    Column scale[3];
    Column rotation[4];  // of any length
    Column opacity;
    Column color[3];
    Column harmonics[harmonicValues(maxSplatDegree)];
};

}  // namespace lanegl
