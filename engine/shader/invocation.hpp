// The calling convention of compiled shaders: one call runs a batch of up to batchLanes vertices or pixels.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/batch.hpp"
#include "kernels/limits.hpp"
#include "kernels/sample/sampler.hpp"

namespace lanegl {

class Watchdog;

enum VertexInputRow {
    attributeRow = 0,  // + 4 * location + component
    vertexIdRow = 4 * maxVertexAttribs,
    instanceIdRow,
    vertexInputRows,
};

// After the varyings comes one row for gl_PointSize, and then outputs that only clipping or transform feedback reads.
enum VertexOutputRow {
    positionRow = 0,  // four rows
    vertexVaryingRow = 4,
};

enum FragmentInputRow {
    fragCoordRow = 0,    // four rows
    frontFacingRow = 4,  // 0 or 1
    pointCoordRow = 5,   // two rows
    coverageRow = 7,     // zero in lanes that draw nothing: helpers of a quad, and those past the count
    fragmentVaryingRow = 8,
};

// These follow the varyings. A shader's derivative pre-pass writes them, for the shader to read when pixels have left
// their quads.
inline constexpr int maxDifferenceRows = 48;

struct PrepassLayout {
    int paysBelowPercent = 0;  // of lanes that draw something; 0 if pixels cannot leave their quads
    int needsQuadsWord = -1;   // a derived word, if any, that is set for draws in which they cannot
    int endRow = 0;
};

enum FragmentOutputRow {
    colorRow = 0,  // + 4 * location + component
    fragDepthRow = 4 * maxDrawBuffers,
    keptRow,  // all ones, or zero where the shader discarded; written only if the shader can discard
    fragmentOutputRows,
    secondColorRow = colorRow + 4,  // of dual-source blending, which allows no location but 0
};

struct ShaderBindings {
    // ProgramInterface::uniformWords words, then MachineCode::derivedWords more.
    uint32_t* uniforms;
    // By block index. Each has ActiveUniformBlock::bytes readable bytes.
    const std::byte* const* uniformBlocks;
    // By texture unit. Every unit that a sampler uniform names is set.
    const Sampler* const* samplers;
};

struct Invocation {
    ShaderBindings bindings;
    // Lanes from `count` to the end of its vector hold any bits. Loops do not wait for them, and nothing reads their
    // outputs. Unless `isCompacted` is set, a fragment shader's loops read coverageRow.
    // A loop may move lanes about in the inputs and put them back, so no other thread may be reading them.
    const Row* inputs;
    Row* outputs;
    std::byte* scratch;  // MachineCode::scratchBytes, on a cache line boundary
    int32_t count;
    float timeLimit;  // seconds of the thread's processor time
    bool isCompacted = false;
    Watchdog* watchdog = nullptr;  // polled by a long batch, for the deadlines, which go by the wall clock
};

struct ShaderFunction {
    bool (*entry)(const Invocation& invocation);
    // A frame that a thread's stack might not hold goes in this part of the scratch memory.
    size_t stackBytes = 0, stackOffset = 0;

    // False if the batch ran past its time limit and was abandoned.
    bool operator()(const Invocation& invocation) const {
        return stackBytes ? runInScratch(invocation) : entry(invocation);
    }
    bool runInScratch(const Invocation& invocation) const;
};

struct DeriveFunction {
    void (*entry)(const ShaderBindings& bindings);
    bool needsLargeStack = false;

    void operator()(const ShaderBindings& bindings) const;
};

struct MachineCode {
    // Run once for each draw: works out the values that depend on uniforms alone, into the derived words.
    DeriveFunction deriveUniforms;
    ShaderFunction vertex, fragment;
    int derivedWords = 0;
    size_t scratchBytes = 0;
    ShaderFunction prepass{};  // set if it has rows to write; its outputs are the inputs
    PrepassLayout prepassLayout{};
    bool vertexLoopsDiverge = false;     // so a vertex that no primitive uses might never finish
    bool vertexSamplesTextures = false;  // or the geometry shader does
    bool readsFragCoordZw = true;
    ShaderFunction geometry{};  // with a lane for each primitive, and the rows of geometry_rows.hpp
};

}  // namespace lanegl
