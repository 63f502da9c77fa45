// The words of GLSL ES 1.00 and 3.00: types, keywords and built-in names.
#pragma once

#include <optional>
#include <string_view>

#include "features/feature.hpp"
#include "shader/basic_types.hpp"
#include "shader/program_interface.hpp"

namespace lanegl::glsl {

// The language that one shader is written in.
struct Language {
    Stage stage = Stage::Vertex;
    bool isRestricted = false;  // see ShaderRules
    int newestVersion = 300;    // of the context
    int version = 100;
    FeatureSet supported, enabled;
    bool isAllInvariant = false;
    bool isDesktop = false;  // with a version from 110 to 330

    int drawBuffers() const { return newestVersion >= 300 || supported.has(Feature::DrawBuffers) ? maxDrawBuffers : 1; }
    // The length of gl_FragData.
    int fragDataLength() const { return isRestricted && !enabled.has(Feature::DrawBuffers) ? 1 : drawBuffers(); }
    // WebGL holds GLSL ES 1.00 to the least that its Appendix A demands of loops and indices.
    bool isMinimal() const { return isRestricted && version == 100; }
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

// glslang lacks these in GLSL ES. To it and to the linker they are ordinary outputs and inputs.
inline constexpr std::string_view clipDistanceName = "gl_ClipDistance", cullDistanceName = "gl_CullDistance";

// Inputs that glslang lacks, and is given as uniforms.
struct BuiltInUniform {
    std::string_view name, type, spelling;
    Feature extension;
};

inline constexpr BuiltInUniform builtInUniforms[] = {
    {"gl_DrawID", "int", "drawId", Feature::MultiDraw},
    {"gl_ViewID_OVR", "uint", "viewId", Feature::Multiview},
};

}  // namespace lanegl::glsl
