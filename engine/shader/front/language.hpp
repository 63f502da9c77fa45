// The words of GLSL ES 1.00 and 3.00: types, keywords, built-in names and extensions.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>

#include "shader/basic_types.hpp"
#include "shader/program_interface.hpp"

namespace lanegl::glsl {

enum Extension {
    Derivatives,
    TextureLod,
    FragDepth,
    DrawBuffers,
    MultiDraw,
    Multiview,
    ConservativeDepth,
    NoPerspective,
    extensionCount
};

struct ExtensionFacts {
    std::string_view name;
    int version;  // 0 for both
    bool isKnownToGlslang;
};

inline constexpr std::array<ExtensionFacts, extensionCount> extensionFacts{{
    {"GL_OES_standard_derivatives", 100, true},
    {"GL_EXT_shader_texture_lod", 100, true},
    {"GL_EXT_frag_depth", 100, true},
    {"GL_EXT_draw_buffers", 100, false},
    {"GL_ANGLE_multi_draw", 0, false},
    {"GL_OVR_multiview2", 300, false},
    {"GL_EXT_conservative_depth", 300, false},
    {"GL_NV_shader_noperspective_interpolation", 300, false},
}};

// The language that one shader is written in.
struct Language {
    Stage stage = Stage::Vertex;
    bool isWebGl = false;
    int newestVersion = 300;  // of the context
    int version = 100;
    std::bitset<extensionCount> supported, enabled;
    bool isAllInvariant = false;

    int drawBuffers() const { return newestVersion >= 300 || supported[DrawBuffers] ? maxDrawBuffers : 1; }
    // The length of gl_FragData.
    int fragDataLength() const { return isWebGl && !enabled[DrawBuffers] ? 1 : drawBuffers(); }
    // WebGL holds GLSL ES 1.00 to the least that its Appendix A demands of loops and indices.
    bool isMinimal() const { return isWebGl && version == 100; }
};

const BasicType* findBasicType(std::string_view name);

enum class WordKind { Free, Keyword, Reserved };
WordKind classifyWord(std::string_view word, const Language& language);

// How early a value is known. An expression is as late as its latest operand.
enum class Constness {
    Folded,     // a constant expression that glslang can work out
    Constant,   // one that it cannot
    LoopIndex,  // a constant-index-expression of Appendix A
    Global,     // reads uniforms or global variables
    Dynamic,
};

struct BuiltIn {
    bool isFunction;
    Constness constness;  // of a function, when its arguments are constant
};

std::optional<BuiltIn> findBuiltIn(std::string_view name, const Language& language);

// Inputs that glslang lacks, and is given as uniforms.
struct BuiltInUniform {
    std::string_view name, type, spelling;
    Extension extension;
};

inline constexpr BuiltInUniform builtInUniforms[] = {
    {"gl_DrawID", "int", "drawId", MultiDraw},
    {"gl_ViewID_OVR", "uint", "viewId", Multiview},
};

}  // namespace lanegl::glsl
