// What `lanegl info` says of a model.
#pragma once

#include <lanegl/scene.hpp>

#include "cli/batch/inputs.hpp"
#include "cli/support/scene_names.hpp"

namespace lanegl::cli {

struct ModelReport {
    std::string input;
    std::string failure;  // if it is not empty, the rest is
    std::string format;
    SceneInfo contents;
    Bounds bounds;
    UpAxis up = UpAxis::Y;
    std::vector<std::string> warnings;
    std::vector<std::string> missing;
};

ModelReport reportOn(const Input& input, const LoadOptions& options);

// Both end with a line feed, and the JSON has no other.
std::string asText(const ModelReport& report);
std::string asJson(const ModelReport& report);

}  // namespace lanegl::cli
