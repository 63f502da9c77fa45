#include "shader/desktop/built_in_variables.hpp"

#include <algorithm>

namespace lanegl::glsl::desktop {
namespace {

struct Constant {
    std::string_view name;
    int value;
    Since since{};
};

constexpr int uniformComponents = 4 * maxUniformVectors, varyingComponents = 4 * maxDesktopVaryingVectors;

constexpr Constant constants[] = {
    {"gl_MaxVertexAttribs", maxVertexAttribs},
    {"gl_MaxVertexUniformComponents", uniformComponents},
    {"gl_MaxFragmentUniformComponents", uniformComponents},
    {"gl_MaxVaryingFloats", varyingComponents},
    {"gl_MaxVertexTextureImageUnits", maxStageTextureUnits},
    {"gl_MaxTextureImageUnits", maxStageTextureUnits},
    {"gl_MaxCombinedTextureImageUnits", maxTextureUnits},
    {"gl_MaxDrawBuffers", maxDrawBuffers},
    {"gl_MaxClipDistances", maxDistances, {130}},
    {"gl_MaxVaryingComponents", varyingComponents, {130}},
    {"gl_MinProgramTexelOffset", minTexelOffset, {130}},
    {"gl_MaxProgramTexelOffset", maxTexelOffset, {130}},
    {"gl_MaxVertexOutputComponents", varyingComponents, {150}},
    {"gl_MaxFragmentInputComponents", varyingComponents, {150}},
    {"gl_MaxGeometryInputComponents", maxGeometryInputComponents, {150}},
    {"gl_MaxGeometryOutputComponents", varyingComponents, {150}},
    {"gl_MaxGeometryVaryingComponents", varyingComponents, {150}},
    {"gl_MaxGeometryTextureImageUnits", maxStageTextureUnits, {150}},
    {"gl_MaxGeometryOutputVertices", maxGeometryOutputVertices, {150}},
    {"gl_MaxGeometryTotalOutputComponents", maxGeometryTotalOutputComponents, {150}},
    {"gl_MaxGeometryUniformComponents", uniformComponents, {150}},
    {"gl_MaxCullDistances", maxDistances, {Since::never, extension::cullDistance}},
    {"gl_MaxCombinedClipAndCullDistances", maxDistances, {Since::never, extension::cullDistance}},
};

struct Name {
    std::string_view name;
    Since since{};
    std::string_view alias{};
};

// glslang knows which stage has which.
constexpr Name names[] = {
    {"gl_Position"},
    {"gl_PointSize"},
    {"gl_FragCoord"},
    {"gl_FrontFacing"},
    {"gl_FragColor"},
    {"gl_FragData"},
    {"gl_FragDepth"},
    {"gl_PointCoord"},
    {"gl_DepthRange"},
    {"gl_DepthRangeParameters"},
    {"gl_VertexID", {130}},
    {"gl_ClipDistance", {130}},
    {"gl_InstanceID", {140, extension::drawInstanced}},
    {"gl_InstanceIDARB", {Since::never, extension::drawInstanced}, "gl_InstanceID"},
    {"gl_PerVertex", {150}},
    {"gl_in", {150}},
    {"gl_PrimitiveID", {150}},
    {"gl_PrimitiveIDIn", {150}},
    {"gl_Layer", {150}},
    {"gl_CullDistance", {Since::never, extension::cullDistance}},
};

// Every version has the block, so that shaders of different versions agree on it.
constexpr std::string_view perVertex =
    "gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[]; float gl_CullDistance[]; }";

std::string declareInputsAndOutputs(Stage stage) {
    if (stage == Stage::Vertex)
        return concat("in vec4 gl_Vertex; in int gl_VertexID, gl_InstanceID; out ", perVertex, ";");
    if (stage == Stage::Geometry) {
        return concat("in ", perVertex, " gl_in[]; in int gl_PrimitiveIDIn; out ", perVertex,
                      "; out int gl_PrimitiveID, gl_Layer;");
    }
    return concat(
        "in vec4 gl_FragCoord; in bool gl_FrontFacing; in vec2 gl_PointCoord; flat in int gl_PrimitiveID;"
        "in float gl_ClipDistance[], gl_CullDistance[]; out float gl_FragDepth; out vec4 gl_FragColor, gl_FragData[",
        maxDrawBuffers, "];");
}

}  // namespace

std::string declareBuiltInVariables(Stage stage, const Words& words) {
    std::string text =
        "struct gl_DepthRangeParameters { float near, far, diff; }; uniform gl_DepthRangeParameters gl_DepthRange;";
    for (const Constant& constant : constants) {
        // glslang looks up the limits of the distances by itself.
        if (words.contains(constant.name) || constant.name.ends_with("Distances"))
            text += concat("const int ", constant.name, " = ", constant.value, ";");
    }
    return text + declareInputsAndOutputs(stage);
}

std::string_view resolveBuiltInName(const Token& name, const Dialect& dialect) {
    if (const Name* row = std::ranges::find(names, name.text, &Name::name); row != std::end(names)) {
        dialect.require(row->since, name);
        return row->alias.empty() ? row->name : row->alias;
    }
    if (const Constant* row = std::ranges::find(constants, name.text, &Constant::name); row != std::end(constants)) {
        dialect.require(row->since, name);
        return row->name;
    }
    if (name.is("gl_Vertex") && (dialect.isCompatibility || dialect.language.version < 140)) return name.text;
    refuseAt(name, fixedFunctionRefusal);
}

}  // namespace lanegl::glsl::desktop
