// What a linked program reads and writes, and where. The API layer answers queries from it, the pipeline lays out its
// rows by it, and the JIT compiles against it.
//
// A value is flattened to 32-bit words with no padding: arrays by element, structures by member, matrices by column.
// A bool is 0 or 1.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kernels/batch.hpp"
#include "kernels/gl.hpp"
#include "kernels/limits.hpp"

namespace lanegl {

inline constexpr int maxProgramViews = 4;  // of OVR_multiview2
inline constexpr int maxDualSourceDrawBuffers = 1;

enum class Stage { Vertex, Fragment, Geometry };

// In the order in which they run.
inline constexpr std::array allStages{Stage::Vertex, Stage::Geometry, Stage::Fragment};

constexpr const char* nameOf(Stage stage) {
    return stage == Stage::Vertex ? "vertex" : stage == Stage::Fragment ? "fragment" : "geometry";
}

struct ActiveAttribute {
    std::string name;
    GLenum type;
    int location;    // of the first column; -1 for gl_VertexID and gl_InstanceID
    int length = 0;  // 0 unless it is an array
};

// A uniform as getActiveUniform lists it: one basic type or an array of one, whose name then ends in "[0]".
struct ActiveUniform {
    std::string name;
    GLenum type;
    int arraySize = 1;
    bool isArray = false;

    // In the default block: its first word. A sampler is one word, which holds its texture unit.
    int word = -1;

    // In a named block, in bytes.
    int block = -1;
    int offset = -1, arrayStride = -1, matrixStride = -1;
    bool isRowMajor = false;
};

// An array of blocks has one entry for each element.
struct ActiveUniformBlock {
    std::string name;
    int bytes = 0;
    std::vector<int> uniforms;  // indices into ProgramInterface::uniforms
    bool inVertexShader = false, inFragmentShader = false, inGeometryShader = false;
};

struct FeedbackVarying {
    std::string name;
    GLenum type;
    int arraySize = 1;
    int firstRow = 0;  // among the last stage's outputs
    int components = 0;
};

struct FragmentOutput {
    std::string name;
    GLenum type;
    int arraySize = 1;
    int location = 0;
    int index = 0;  // 1 for the second colour of dual-source blending
};

// What the shaders read from one attribute location, or write to one draw buffer.
struct Slot {
    int components = 0;      // 0 if unused
    GLenum base = GL_FLOAT;  // GL_FLOAT, GL_INT or GL_UNSIGNED_INT
};

// Where gl_ClipDistance or gl_CullDistance is among the last stage's outputs.
struct DistanceRows {
    int firstRow = 0, count = 0;
};

struct GeometryInterface {
    GLenum input = GL_POINTS;   // or GL_LINES, GL_TRIANGLES, or one of those two with adjacency
    GLenum output = GL_POINTS;  // or GL_LINE_STRIP or GL_TRIANGLE_STRIP
    int maxVertices = 0;
    // The vertex shader's outputs: gl_Position in the first four, and then those that the geometry shader reads.
    int inputRows = 4;
    std::optional<int> layerRow;  // of gl_Layer, among the geometry shader's outputs
};

// The "last stage" is the last before rasterization: the geometry shader if there is one, or else the vertex shader.
struct ProgramInterface {
    std::vector<ActiveAttribute> attributes;
    std::vector<ActiveUniform> uniforms;
    std::vector<ActiveUniformBlock> uniformBlocks;
    std::vector<FeedbackVarying> feedbackVaryings;
    bool feedbackInterleaved = true;
    std::vector<FragmentOutput> fragmentOutputs;

    std::array<Slot, maxVertexAttribs> attributeSlots{};
    std::array<Slot, maxDrawBuffers> outputSlots{};
    bool broadcastsColor = false;  // gl_FragColor under EXT_draw_buffers: output 0 goes to every draw buffer
    Slot secondColorSlot;          // of dual-source blending. It has the rows of location 1, which is then unused

    // The default block, with room for the built-in uniforms, which the API layer fills in.
    int uniformWords = 0;
    std::vector<uint32_t> initialUniforms;  // its first words, as far as any has an initializer
    std::optional<int> depthRangeWord;      // near, far, far - near
    std::optional<int> drawIdWord, viewIdWord;
    std::optional<int> targetHeightWord;  // a float, if originIsUpperLeft
    int views = 0;                        // that the vertex shader declares, up to maxProgramViews

    std::optional<GeometryInterface> geometry;

    // Of the last stage.
    VaryingLayout varyings;
    int vertexOutputRows = 0;  // see invocation.hpp
    DistanceRows clipDistances, cullDistances;
    // gl_PrimitiveID. If the fragment shader reads it, it is the last flat varying, which a vertex shader leaves zero.
    std::optional<int> primitiveIdRow;

    bool originIsUpperLeft = false, pixelCenterIsInteger = false;  // of gl_FragCoord
    bool readsVertexId = false, readsInstanceId = false, writesPointSize = false;
    bool readsFragCoord = false, readsFrontFacing = false, readsPointCoord = false;
    bool writesDepth = false, discards = false;
    bool takesDerivatives = false;  // explicitly or in a texture lookup, so pixels must come in quads
};

}  // namespace lanegl
