// What a context can do beyond WebGL 1. The table in extensions.cpp says where each feature is core, and which
// extensions provide it elsewhere.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "webgl/dialect.hpp"

namespace lanegl {

enum class Feature {
    Base,    // always there
    Es3,     // the core of WebGL 2 and OpenGL ES 3.0
    EsOnly,  // the core of OpenGL ES 2.0 that WebGL left out
    Es3Only,
    WebGlOnly,
    WebGl2Only,

    BlendMinMax,
    DrawBuffers,
    ElementIndexUint,
    FragDepth,
    FramebufferBlit,
    InstancedArrays,
    ShaderTextureLod,
    StandardDerivatives,
    VertexArrayObject,

    Depth24,
    DepthTexture,
    PackedDepthStencil,
    RenderMipmap,
    Rgb8Rgba8,
    Srgb,
    TextureFloat,
    TextureHalfFloat,
    TextureHalfFloatLinear,
    TextureNpot,
    UnpackSubimage,

    Anisotropy,
    ColorBufferFloat,
    ColorBufferHalfFloat,
    Etc1,
    Etc2,
    FloatBlend,
    Rgtc,
    S3tc,
    S3tcSrgb,
    TextureFloatLinear,

    MirrorClamp,
    Norm16,
    RenderSharedExponent,
    RenderSnorm,
    StencilTexturing,

    ClipControl,
    ConservativeDepth,
    DepthClamp,
    Multiview,
    Noperspective,
    PolygonOffsetClamp,
    ProvokingVertex,
    Queries,  // of any kind
    TimerQuery,

    Debug,
    DebugRendererInfo,
    DebugShaders,
    LoseContext,
    MultiDraw,
    ParallelShaderCompile,
    Robustness,
};

class Extensions {
public:
    // OpenGL ES has all its extensions from the start; WebGL has none until they are asked for.
    explicit Extensions(const Dialect& dialect);

    bool has(Feature feature) const { return (features >> int(feature) & 1) != 0; }

    // False if the dialect has no such extension.
    bool enable(std::string_view name);

    // Of all that the dialect offers. The strings are static and end in a zero.
    std::vector<std::string_view> names() const;

    // What #extension may now enable.
    std::vector<std::string> shaderExtensions() const;

    // The extension to ask for, or else the version: for messages.
    std::string_view providerOf(Feature feature) const;

    bool operator==(const Extensions&) const = default;

private:
    const Dialect* dialect;
    uint64_t features = 0;
};

}  // namespace lanegl
