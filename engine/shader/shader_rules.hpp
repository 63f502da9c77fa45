// What a context and its caller decide about compiling and linking.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "features/feature.hpp"

namespace lanegl {

struct DesktopFrontEnd;

struct ShaderRules {
    // To the subset of GLSL ES that browsers take. docs/shaders.md lists the differences.
    bool isRestricted = true;
    int newestVersion = 300;                   // 100 in WebGL 1 and OpenGL ES 2.0
    FeatureSet extensions{};                   // those that #extension may enable
    const DesktopFrontEnd* desktop = nullptr;  // in desktop OpenGL, which takes GLSL ES too
};

struct OutputBinding {
    int location = 0, index = 0;
};

struct LinkOptions {
    std::map<std::string, int> attributeBindings;
    std::vector<std::string> feedbackVaryings;
    bool feedbackInterleaved = true;
    std::map<std::string, OutputBinding> outputBindings{};
};

}  // namespace lanegl
