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
    //   a varying: its first row, with the whole value flattened from there. A geometry shader's input has the row of
    //     one vertex's value among the vertex shader's outputs
    //   a default-block uniform, and gl_DepthRange, gl_DrawID and gl_ViewID_OVR: its first word
    //   a uniform block: its index; the elements of an array of blocks follow each other
    // gl_Layer, gl_PrimitiveID and the gl_PointSize that a geometry shader is given are listed as varyings.
    // A variable that is not listed is linked to nothing: it starts as zero, and writes to it go nowhere.
    std::unordered_map<uint32_t, int> places;
};

// A word of a `noperspective` varying. The last stage passes it on times w, and the fragment shader multiplies what
// arrives by 1 / w, which undoes the rasterizer's correction for perspective.
struct ScreenLinearWord {
    int sourceRow;  // among the last stage's outputs: the value as it was written, for transform feedback
    int varying;
};

struct LinkedProgram {
    ProgramInterface interface;
    // A desktop program without a vertex or a fragment shader has an empty main in its place.
    LinkedStage vertex, fragment;
    LinkedStage geometry;  // empty unless interface.geometry is set
    std::vector<ScreenLinearWord> screenLinearWords;

    Stage lastStage() const { return interface.geometry ? Stage::Geometry : Stage::Vertex; }
    LinkedStage& operator[](Stage stage) { return this->*memberFor(stage); }
    const LinkedStage& operator[](Stage stage) const { return this->*memberFor(stage); }

private:
    static LinkedStage LinkedProgram::* memberFor(Stage stage) {
        if (stage == Stage::Geometry) return &LinkedProgram::geometry;
        return stage == Stage::Vertex ? &LinkedProgram::vertex : &LinkedProgram::fragment;
    }
};

}  // namespace lanegl
