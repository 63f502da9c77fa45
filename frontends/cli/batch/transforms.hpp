// Cameras in the JSON that NeRF and Gaussian-splatting tools share.
#pragma once

#include "cli/batch/normalization.hpp"
#include "cli/batch/views.hpp"

namespace lanegl::cli {

struct CameraFile {
    std::vector<SizedCamera> givenCameras;
    bool isNormalized = false;
};

CameraFile parseTransforms(std::string_view text);

// The pictures, passes and point cloud. Throws unless LaneGL wrote the text.
std::vector<std::string> filesNamedInTransforms(std::string_view text);

struct DatasetFrame {
    CameraParameters parameters;
    image::Size size;
    std::vector<std::pair<std::string, std::string>> files;  // a key, and a name
    std::optional<double> seconds;                           // into a played animation
};

// What holds for all the frames of a file.
struct DatasetFacts {
    std::optional<Normalization> normalization;
    bool hasDepth = false;
    bool hasPointCloud = false;
    std::vector<Node> nodes;  // with the id pass
};

// The lens of `usual` goes at the top of the file if no frame has another.
std::string formatTransforms(std::span<const DatasetFrame> frames, const DatasetFrame& usual,
                             const DatasetFacts& facts);

// Whether a horizontal angle says all there is to say of every frame's lens.
bool sharePlainIntrinsics(std::span<const DatasetFrame> frames);

}  // namespace lanegl::cli
