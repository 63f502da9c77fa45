#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/render/background.hpp"
#include "cli/scene/viewpoint.hpp"

namespace lanegl::cli {

struct RenderOptions {
    image::Size size{512, 512};
    Viewpoint viewpoint;
    Color background{0x42, 0x49, 0x56, 0xFF};  // white models and black ones both show against it
    float pointSize = 3;
};

struct Rendering {
    image::Bitmap picture;
    std::vector<std::string> warnings;
};

// A blank picture is a failure. An Error gives the cause alone: name the file with concerning().
Rendering renderModel(const std::filesystem::path& path, const RenderOptions& options);

}  // namespace lanegl::cli
