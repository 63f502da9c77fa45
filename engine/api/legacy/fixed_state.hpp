// The state that the core profile removed, with OpenGL 2.1's initial values, and what follows from it alone.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/desktop_gl.hpp"
#include "kernels/limits.hpp"
#include "legacy/matrix.hpp"

namespace lanegl::legacy {

inline constexpr int maxLights = 8;
inline constexpr int maxFixedUnits = 8;  // the texture units that have coordinates and an environment
inline constexpr int maxMatrixDepth = 32;

// These are also the generated shaders' attribute locations. Each unit's coordinates follow the first's.
inline constexpr int positionAttribute = 0, normalAttribute = 1, colorAttribute = 2, texCoordAttribute = 3;
inline constexpr int attributeCount = texCoordAttribute + maxFixedUnits;
using AttributeValues = std::array<Vec4, attributeCount>;

constexpr bool hasBit(uint32_t bits, int bit) { return (bits >> bit & 1) != 0; }

constexpr AttributeValues initialAttributes() {
    AttributeValues values;
    values.fill({0, 0, 0, 1});
    values[normalAttribute] = {0, 0, 1, 1};
    values[colorAttribute] = {1, 1, 1, 1};
    return values;
}

struct MatrixStack {
    std::array<Mat4, maxMatrixDepth> matrices = {identity};
    int depth = 1;

    Mat4& top() { return matrices[depth - 1]; }
    const Mat4& top() const { return matrices[depth - 1]; }
};

struct Transform {
    GLenum matrixMode = GL_MODELVIEW;
    bool normalizes = false, rescalesNormals = false;
    std::array<Vec4, maxDistances> clipPlanes{};  // in eye coordinates. The core has their switches
};

// The colours of a material. A light has all but the last.
enum Term { ambient, diffuse, specular, emission, termCount };
enum Side { front, back };

struct Light {
    bool isOn = false;
    std::array<Vec4, emission> colors = {{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}}};
    Vec4 position = {0, 0, 1, 0}, spotDirection = {0, 0, -1, 0};  // in eye coordinates
    float spotExponent = 0, spotCutoff = 180, spotCosine = -1;
    Vec4 attenuation = {1, 0, 0, 0};  // constant, linear and quadratic

    bool isLocal() const { return position[3] != 0; }
    bool isSpot() const { return spotCutoff != 180; }
    bool attenuates() const { return isLocal() && attenuation != Vec4{1, 0, 0, 0}; }
};

struct Material {
    std::array<Vec4, termCount> colors = {{{0.2f, 0.2f, 0.2f, 1}, {0.8f, 0.8f, 0.8f, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}}};
    float shininess = 0;
};

// A bit for each term that glMaterial or glColorMaterial means by a name.
uint8_t termsNamed(GLenum name);

inline bool namesSide(GLenum face, Side side) { return face != (side == front ? GL_BACK : GL_FRONT); }

struct Lighting {
    Lighting() { lights[0].colors[diffuse] = lights[0].colors[specular] = {1, 1, 1, 1}; }

    // A bit for each term that follows the current colour.
    uint8_t trackedTerms(Side side) const {
        return tracksColor && namesSide(trackedFace, side) ? termsNamed(trackedName) : 0;
    }
    void track(const Vec4& color);

    bool isOn = false, isViewerLocal = false, isTwoSided = false, tracksColor = false;
    GLenum shadeModel = GL_SMOOTH, trackedFace = GL_FRONT_AND_BACK, trackedName = GL_AMBIENT_AND_DIFFUSE;
    Vec4 sceneAmbient = {0.2f, 0.2f, 0.2f, 1};
    std::array<Light, maxLights> lights;
    std::array<Material, 2> materials;  // by side
};

struct TexGen {
    bool isOn = false;
    GLenum mode = GL_EYE_LINEAR;
    Vec4 objectPlane{}, eyePlane{};
};

struct FixedUnit {
    bool is2dOn = false, isCubeOn = false;
    GLenum environment = GL_MODULATE;
    Vec4 environmentColor{};
    std::array<TexGen, 4> generation = {
        {{.objectPlane = identity[0], .eyePlane = identity[0]}, {.objectPlane = identity[1], .eyePlane = identity[1]}}};
};

struct Fog {
    bool isOn = false;
    GLenum mode = GL_EXP;
    float density = 1, start = 0, end = 1;
    Vec4 color{};
};

struct AlphaTest {
    bool isOn = false;
    GLenum function = GL_ALWAYS;
    float reference = 0;
};

struct RasterPosition {
    bool isValid = true;
    Vec4 window = {0, 0, 0, 1};  // with the w of clip coordinates
    float distance = 0;
    AttributeValues attributes = initialAttributes();  // the colour and texture coordinates, as fragments get them
};

struct FixedState {
    // To eye coordinates, with RESCALE_NORMAL's factor.
    Mat4 normalMatrix() const;
    // A unit's texture coordinates are generationMatrix * position + passageMatrix * the vertex's own coordinates.
    Mat4 generationMatrix(int unit) const;
    Mat4 passageMatrix(int unit) const;

    AttributeValues current = initialAttributes();
    RasterPosition raster;
    MatrixStack modelview, projection;
    std::array<MatrixStack, maxFixedUnits> textureMatrices;
    Transform transform;
    Lighting lighting;
    std::array<FixedUnit, maxFixedUnits> units;
    Fog fog;
    AlphaTest alphaTest;

    // These change no picture.
    bool hasPointSprites = false;
    GLenum fogHint = GL_DONT_CARE, perspectiveHint = GL_DONT_CARE, pointSmoothHint = GL_DONT_CARE;
};

}  // namespace lanegl::legacy
