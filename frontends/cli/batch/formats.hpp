// The kinds of file that a run writes.
#pragma once

#include <algorithm>
#include <lanegl/scene/frame.hpp>

#include "cli/support/scene_names.hpp"
#include "image/encoders.hpp"

namespace lanegl::cli {

using FileContents = std::vector<std::byte>;

struct PictureFormat {
    std::string_view name;  // and suffix
    std::string_view codec;
    bool hasAlpha;
    int maxSide;
};

inline constexpr PictureFormat pictureFormats[] = {
    {"png", "png", true, image::maxSide},
    {"jpg", "jpeg", false, image::maxSide},
    {"jpeg", "jpeg", false, image::maxSide},
    {"webp", "webp", true, image::maxWebpSide},
};

struct DataFormat {
    std::string_view name;  // and suffix
};

inline constexpr DataFormat depthFormats[] = {{"npy"}, {"exr"}};
inline constexpr DataFormat normalFormats[] = {{"png"}, {"npy"}};

// How a model's frames are kept.
enum class Container { Pictures, AnimatedWebp, RawFrames };

// The names that --format has besides those of pictures.
struct SequenceFormat {
    std::string_view name;
    Container container;
    const PictureFormat* picture;  // whose limits it has
};

inline constexpr SequenceFormat sequenceFormats[] = {
    {"animated-webp", Container::AnimatedWebp, std::ranges::find(pictureFormats, "webp", &PictureFormat::name)},
    {"rgba", Container::RawFrames, std::ranges::find(pictureFormats, "png", &PictureFormat::name)},
};

struct Encoding {
    Container container = Container::Pictures;
    const PictureFormat* picture = pictureFormats;
    const DataFormat* depth = depthFormats;
    const DataFormat* normal = normalFormats;
    int quality = 90;

    std::string_view formatOf(Pass pass) const {
        if (pass == Pass::Color) return picture->name;
        if (pass == Pass::Depth) return depth->name;
        if (pass == Pass::Normal || pass == Pass::ModelNormal) return normal->name;
        return pass == Pass::Mask || pass == Pass::Albedo ? "png" : "npy";
    }
};

}  // namespace lanegl::cli
