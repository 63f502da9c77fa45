#pragma once

#include <filesystem>

#include "formats/source.hpp"
#include "model/model.hpp"

namespace lanegl::scene {

struct Format {
    std::string_view name;
    std::string_view suffixes;  // of the names of its files, in lower case, with spaces between them
    // Sees to it that the indices between the model's lists are in range. readModel checks the rest.
    Model (*read)(Source& source) = nullptr;
};

std::span<const Format> readableFormats();

// A GLB file is known by its contents, and any other by its name. If the format is not read, an Error names it.
const Format& formatOf(const Source& source);

// Whether it is the name of a model that can be read.
bool isModelName(const std::filesystem::path& path);

// Whether a file that is found in a folder counts as a model, even if its format is not read.
bool looksLikeModel(const std::filesystem::path& file);

// The end of a name that a file in memory could have, such as ".glb". `format` is empty if the contents must tell.
std::string suffixFor(std::string_view contents, std::string_view format);

// Reads a model in its format, and checks it: every accessor lies inside its buffer, every
// index names a vertex, and the nodes form trees. An Error gives the cause alone: name the file with concerning().
Model readModel(Source& source);
Model readModel(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace lanegl::scene
