// What a context can do beyond WebGL 1. extension_table.hpp says which dialects have each feature, and by what name.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

namespace lanegl {

// A set of dialects, for table rows that hold in only some.
enum Dialects : unsigned {
    inNone = 0,
    inWebGl1 = 1,
    inWebGl2 = 2,
    inEs2 = 4,
    inEs3 = 8,
    inGlCore = 16,
    inGlLegacy = 32,
    inWebGl = inWebGl1 | inWebGl2,
    inEs = inEs2 | inEs3,
    inDesktop = inGlCore | inGlLegacy,
    inNative = inEs | inDesktop,
    inOlder = inWebGl1 | inEs2,
    inNewer = inWebGl2 | inEs3 | inDesktop,
    inAll = inWebGl | inNative,
};

constexpr Dialects operator|(Dialects a, Dialects b) { return Dialects(unsigned(a) | b); }

constexpr Dialects allBut(Dialects dialects) { return Dialects(inAll & ~dialects); }

enum class Feature {
    Base,    // always there
    Es3,     // the core of WebGL 2 and OpenGL ES 3.0
    Native,  // the core of OpenGL ES 2.0 that WebGL left out
    NativeEs3,
    Desktop,  // what OpenGL 3.3 has beyond OpenGL ES 3.0 and its extensions
    Legacy,   // what the core profile removed
    WebGlOnly,
    WebGl2Only,

    ClientArrays,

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
    Astc,
    Bptc,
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
    ClipCullDistance,
    ConservativeDepth,
    DepthClamp,
    DrawBuffersIndexed,
    Multiview,
    Noperspective,
    PolygonMode,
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

    End,
};

class FeatureSet {
public:
    constexpr FeatureSet(std::initializer_list<Feature> features = {}) {
        for (const Feature feature : features) add(feature);
    }

    constexpr bool has(Feature feature) const { return (words[int(feature) / 64] >> int(feature) % 64 & 1) != 0; }
    constexpr void add(Feature feature) { words[int(feature) / 64] |= uint64_t(1) << int(feature) % 64; }
    constexpr void remove(Feature feature) { words[int(feature) / 64] &= ~(uint64_t(1) << int(feature) % 64); }
    constexpr void add(const FeatureSet& others) {
        for (size_t i = 0; i < words.size(); ++i) words[i] |= others.words[i];
    }

    bool operator==(const FeatureSet&) const = default;

    std::array<uint64_t, (int(Feature::End) + 63) / 64> words{};
};

}  // namespace lanegl
