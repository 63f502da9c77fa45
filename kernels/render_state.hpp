// The fixed-function state of a draw, with GL's own enumerants and initial values.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "kernels/gl.hpp"
#include "kernels/limits.hpp"

namespace lanegl {

// The pixels from (left, bottom) up to, but not including, (right, top).
struct Rect {
    int left = 0, bottom = 0, right = 0, top = 0;

    int width() const { return right - left; }
    int height() const { return top - bottom; }
    bool isEmpty() const { return right <= left || top <= bottom; }
    Rect intersection(const Rect& other) const {
        return {std::max(left, other.left), std::max(bottom, other.bottom), std::min(right, other.right),
                std::min(top, other.top)};
    }
    bool operator==(const Rect&) const = default;
};

// A box as viewport and scissor take it. x + width may overflow an int.
struct Box {
    int x = 0, y = 0, width = 0, height = 0;

    Rect within(const Rect& bounds) const {
        const auto end = [](int start, int size, int limit) {
            return int(std::min<int64_t>(int64_t(start) + size, limit));
        };
        return bounds.intersection({x, y, end(x, width, bounds.right), end(y, height, bounds.top)});
    }
    bool operator==(const Box&) const = default;
};

struct RasterState {
    Box viewport;
    float depthNear = 0, depthFar = 1;
    bool originIsUpperLeft = false, depthIsZeroToOne = false;  // EXT_clip_control
    bool depthClamp = false;
    std::array<bool, maxDistances> clipDistances{};
    bool firstVertexProvokes = false;
    bool discard = false;
    bool cull = false;
    GLenum cullFace = GL_BACK, frontFace = GL_CCW;
    bool scissorTest = false;
    Box scissor;
    GLenum polygonMode = GL_FILL_NV;
    bool offsetsFill = false, offsetsLines = false, offsetsPoints = false;  // by polygon mode
    float offsetFactor = 0, offsetUnits = 0, offsetClamp = 0;
    bool alphaToCoverage = false, sampleCoverage = false, coverageInvert = false;
    float coverageValue = 1;

    // Only desktop OpenGL can change the rest, which start as OpenGL ES has them.
    float lineWidth = 1, pointSize = 1;  // not yet clamped
    bool programPointSize = true;
    bool pointOriginIsLowerLeft = false;
    float pointFadeThreshold = 1;
    bool clipsBeforeWidening = false;  // a point or a wide line that is off to a side draws nothing
    // For the triangles of a quad or a polygon: bit i is set if a polygon mode draws corner i, or the edge from it.
    uint8_t boundaryEdges = 0b111;
    bool smoothsLines = false, smoothsPolygons = false;
    bool multisample = true, alphaToOne = false, masksSamples = false;
    uint32_t sampleMask = ~0u;

    bool operator==(const RasterState&) const = default;
};

struct StencilFace {
    GLenum function = GL_ALWAYS;
    int reference = 0;  // not yet clamped
    uint32_t valueMask = ~0u, writeMask = ~0u;
    GLenum onStencilFail = GL_KEEP, onDepthFail = GL_KEEP, onPass = GL_KEEP;

    bool operator==(const StencilFace&) const = default;
};

struct DepthStencilState {
    bool depthTest = false, depthWrite = true;
    GLenum depthFunction = GL_LESS;
    bool stencilTest = false;
    StencilFace front, back;

    bool operator==(const DepthStencilState&) const = default;
};

struct BlendFunction {
    GLenum equation = GL_FUNC_ADD, source = GL_ONE, destination = GL_ZERO;

    bool operator==(const BlendFunction&) const = default;
};

struct BlendState {
    bool enabled = false;
    BlendFunction color, alpha;
    std::array<float, 4> constant{};  // not yet clamped
    std::array<bool, 4> colorMask = {true, true, true, true};

    bool operator==(const BlendState&) const = default;
};

// Of every draw buffer. They share one until a call names a single buffer (OES_draw_buffers_indexed).
class BlendStates {
public:
    const BlendState& operator[](size_t buffer) const { return states[areShared ? 0 : buffer]; }
    std::span<const BlendState> distinct() const { return {states.data(), areShared ? 1 : states.size()}; }

    std::span<BlendState> editAll() { return {states.data(), distinct().size()}; }
    std::span<BlendState> editOne(size_t buffer) {
        if (areShared) states.fill(states[0]);
        areShared = false;
        return {&states[buffer], 1};
    }

    bool operator==(const BlendStates& other) const { return std::ranges::equal(distinct(), other.distinct()); }

private:
    bool areShared = true;
    std::array<BlendState, maxDrawBuffers> states;
};

// It takes the place of blending, in every draw buffer.
struct LogicState {
    static constexpr GLenum copy = 0x1503;  // GL_COPY, which the headers of OpenGL ES lack

    bool enabled = false;
    GLenum operation = copy;

    bool operator==(const LogicState&) const = default;
};

struct RenderState {
    RasterState raster;
    DepthStencilState depthStencil;
    BlendStates blends;
    LogicState logic;
    bool encodesSrgb = true;  // FRAMEBUFFER_SRGB: otherwise an sRGB image is drawn to as if it were linear

    bool operator==(const RenderState&) const = default;
};

}  // namespace lanegl
