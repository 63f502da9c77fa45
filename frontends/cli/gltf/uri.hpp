#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "cli/support/bytes.hpp"
#include "cli/support/json.hpp"

namespace lanegl::cli::gltf {

// Loads what a model's URIs name: their own data, or files in the model's folder tree. Each file is read once.
class UriLoader {
public:
    explicit UriLoader(std::filesystem::path model) : model(std::move(model)) {}

    // `owner` is a buffer or an image with a "uri".
    Bytes load(const Json& owner);

private:
    Bytes loadFile(std::string_view uri);

    std::filesystem::path model;
    std::map<std::filesystem::path, Bytes> files;
};

// What messages call a buffer or an image: its place in the document, and its file if it has one.
std::string describeResource(const Json& owner);

}  // namespace lanegl::cli::gltf
