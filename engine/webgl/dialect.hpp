// The four APIs that one core serves, and the rules in which they differ.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>

namespace lanegl {

// A set of dialects, for table rows that hold in only some.
enum Dialects : unsigned {
    inNone = 0,
    inWebGl1 = 1,
    inWebGl2 = 2,
    inEs2 = 4,
    inEs3 = 8,
    inWebGl = inWebGl1 | inWebGl2,
    inEs = inEs2 | inEs3,
    inOlder = inWebGl1 | inEs2,
    inNewer = inWebGl2 | inEs3,
    inAll = inWebGl | inEs,
};

struct Dialect {
    Dialects bit;
    const char* name;
    const char* languageName;
    // WebGL's added checks apply, and what it removed is absent: client arrays, FIXED, mapping, swizzles.
    bool isWebGl;
    // It has the features of OpenGL ES 3.0.
    bool isEs3;
    bool alwaysRestarts = false;
    // Transform feedback takes strips, fans and loops, as in OpenGL ES 3.2.
    bool recordsStrips = false;
    int maxStride = INT_MAX;
    size_t maxNameLength = SIZE_MAX;

    constexpr bool isIn(Dialects set) const { return (set & bit) != 0; }
};

inline constexpr Dialect webGl1{.bit = inWebGl1,
                                .name = "WebGL 1.0",
                                .languageName = "WebGL GLSL ES 1.0",
                                .isWebGl = true,
                                .isEs3 = false,
                                .maxStride = 255,
                                .maxNameLength = 256};
inline constexpr Dialect webGl2{.bit = inWebGl2,
                                .name = "WebGL 2.0",
                                .languageName = "WebGL GLSL ES 3.00",
                                .isWebGl = true,
                                .isEs3 = true,
                                .alwaysRestarts = true,
                                .maxStride = 255,
                                .maxNameLength = 1024};
inline constexpr Dialect es2{
    .bit = inEs2, .name = "OpenGL ES 2.0", .languageName = "OpenGL ES GLSL ES 1.00", .isWebGl = false, .isEs3 = false};
inline constexpr Dialect es3{.bit = inEs3,
                             .name = "OpenGL ES 3.0",
                             .languageName = "OpenGL ES GLSL ES 3.00",
                             .isWebGl = false,
                             .isEs3 = true,
                             .recordsStrips = true};

}  // namespace lanegl
