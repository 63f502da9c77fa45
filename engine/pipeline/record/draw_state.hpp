#pragma once

#include <array>
#include <span>

#include "kernels/blend/blend.hpp"
#include "kernels/raster/sample_tests.hpp"
#include "pipeline/record/target_layout.hpp"

namespace lanegl {

// When a draw's fragment shader runs. All four give the picture that drawing in order would.
enum class ShadingOrder {
    Never,        // it can change nothing
    Deferred,     // once for each pixel that is still in front when the tile, or a run of such draws, ends
    AfterTests,   // in order, for samples that pass
    BeforeTests,  // in order, since it decides what is tested
};

struct ColorOutput {
    int image;     // of the target layout
    int location;  // of the shader's output
    ColorWrite write;
};

// Fixed-function state, a program and a target, worked into what the kernels take. Draws in a row share one.
struct DrawState {
    DrawState(const RenderState& state, const Executable& program, PrimitiveKind kind, const TargetLayout& layout);

    std::span<const ColorOutput> colorOutputs() const { return {outputs.data(), size_t(outputCount)}; }

    RenderState source;
    const ProgramInterface& interface;
    const MachineCode& code;

    SetupState setup;
    SampleTests tests;
    SampleTests testsBeforeShading;
    bool alphaToCoverage, alphaToOne;
    ShadingOrder order;
    bool gainsByDepthSort = false;  // it shades before the tests, and the nearest primitive wins in any order
    std::array<ColorOutput, maxDrawBuffers> outputs{};
    int outputCount = 0;
};

}  // namespace lanegl
