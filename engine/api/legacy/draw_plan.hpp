// What one draw asks of the fixed-function pipeline: the key of its program, and what that program's uniforms are
// worked out from.
#pragma once

#include <type_traits>

#include "legacy/fixed_state.hpp"

namespace lanegl::legacy {

// glDrawPixels borrows this texture unit for its image.
inline constexpr int imageUnit = maxFixedUnits;

// All that the source of a program depends on. What makes no difference is left zero, so that draws share programs.
struct ProgramKey {
    using Enum = uint16_t;

    struct LightKey {
        bool isLocal, attenuates, isSpot, shines;
    };
    struct UnitKey {
        Enum samplerType;  // GL_NONE if the unit is off
        Enum environment;
        Enum baseFormat;  // RGB, RGBA, ALPHA or INTENSITY, whichever the environment treats alike; or RED for a shadow
        bool generates, readsAttribute, projects;
        bool unused;
    };

    Enum fogMode, alphaFunction;
    Enum imageFormat;  // GL_RGBA or GL_DEPTH_COMPONENT, for glDrawPixels
    uint8_t outputs, clipPlanes;
    bool positionHasW, eyeHasW;
    bool normalVaries, colorVaries, isFlat;
    bool isLit, normalizes, isViewerLocal, isTwoSided;
    bool isInWindow;
    std::array<uint8_t, 2> trackedTerms;  // by side, if the colour varies
    bool hasColor;                        // or else only the position matters
    uint8_t lightCount;
    std::array<LightKey, maxLights> lights;  // those that are on come first
    std::array<UnitKey, maxFixedUnits> units;
};
static_assert(std::has_unique_object_representations_v<ProgramKey>, "keys are compared and hashed as bytes");

struct DrawPlan {
    const FixedState& state;
    Mat4 toClip;
    const AttributeValues& constants;  // of the attributes that do not vary
    ProgramKey key{};
    std::array<const Light*, maxLights> lights{};  // as in the key
    float alphaSteps = 0;                          // to which the alpha test rounds
    Vec4 imageCorner{};                            // in the window
};

}  // namespace lanegl::legacy
