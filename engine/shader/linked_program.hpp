// What the front end hands to the JIT.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "shader/program_interface.hpp"

namespace lanegl {

struct LinkedStage {
    // As glslang writes it, unoptimized. Every uniform block has Offset, ArrayStride, MatrixStride and RowMajor or
    // ColMajor decorations that agree with the program's interface.
    std::vector<uint32_t> spirv;

    // Where each global variable without a BuiltIn decoration lives, by its SPIR-V id:
    //   an attribute or a fragment output: its first row; each column or array element starts four rows later
    //   a varying: its first row, with the whole value flattened from there
    //   a default-block uniform, and gl_DepthRange, gl_DrawID and gl_ViewID_OVR: its first word
    //   a uniform block: its index; the elements of an array of blocks follow each other
    // A variable that is not listed is linked to nothing: it starts as zero, and writes to it go nowhere.
    std::unordered_map<uint32_t, int> places;
};

// A word of a `noperspective` varying. The vertex shader passes it on times w, and the fragment shader multiplies what
// arrives by 1 / w, which undoes the rasterizer's correction for perspective.
struct ScreenLinearWord {
    int sourceRow;  // among the vertex shader's outputs: the value as it was written, for transform feedback
    int varying;
};

struct LinkedProgram {
    ProgramInterface interface;
    LinkedStage vertex, fragment;
    std::vector<ScreenLinearWord> screenLinearWords;
};

}  // namespace lanegl
