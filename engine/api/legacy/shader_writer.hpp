// Writes the two shaders that do what the fixed-function pipeline does under one key (OpenGL 2.1, sections 2.11 to
// 2.14, 3.8.13, 3.10 and 4.1.4).
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "legacy/draw_plan.hpp"

namespace lanegl::legacy {

struct GeneratedUniform {
    std::string name;
    std::function<void(const DrawPlan&, uint32_t* words)> store;
};

struct GeneratedShaders {
    std::string vertex, fragment;
    std::vector<GeneratedUniform> uniforms;
};

GeneratedShaders writeShaders(const ProgramKey& key);

}  // namespace lanegl::legacy
