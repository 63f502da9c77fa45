// Cameras in the JSON that NeRF and Gaussian-splatting tools share.
#pragma once

#include "cli/batch/views.hpp"

namespace lanegl::cli {

struct CameraFile {
    std::vector<Shot> shots;
    std::optional<image::Size> size;  // of the first frame's picture, if the file says
};

CameraFile parseTransforms(std::string_view text);

struct Frame {
    Shot shot;
    std::vector<std::pair<std::string_view, std::string>> files;  // a key, and a name
};

// The lens of `usual` goes at the top of the file if no frame has another.
std::string formatTransforms(std::span<const Frame> frames, const Shot& usual, image::Size size);

// Whether a horizontal angle says all there is to say of every frame's lens.
bool sharePlainLens(std::span<const Frame> frames);

}  // namespace lanegl::cli
