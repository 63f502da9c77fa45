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

    // What passes between the stages of a program, built-in or not, where its words may not be in consecutive rows: the
    // row of each word, or `noRow` for one that is linked to nothing. A geometry shader's input has those of one
    // vertex, among the vertex shader's outputs. This comes before `places`, and that before a BuiltIn decoration.
    std::unordered_map<uint32_t, std::vector<int>> wordRows;
    static constexpr int noRow = -1;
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
