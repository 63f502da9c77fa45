#pragma once

#include <map>

#include "cli/model/load_options.hpp"
#include "cli/support/bytes.hpp"

namespace lanegl::cli {

// What a reader reads: a model's own file, and the files that it names. Each is read once.
class Source {
public:
    Source(std::filesystem::path path, const LoadOptions& options) : path(std::move(path)), options(options) {}

    Bytes contents() const;
    // `reference` starts from the model's folder, and may have backslashes for slashes. Refuses a file outside the
    // trees that the model may read.
    Bytes load(std::string_view reference);
    // Whether load would find the file.
    bool has(std::string_view reference) const;

    std::vector<std::filesystem::path> loadedFiles() const;

    const std::filesystem::path path;
    const LoadOptions& options;

private:
    std::filesystem::path find(std::string_view reference) const;

    std::map<std::filesystem::path, Bytes> loaded;
};

}  // namespace lanegl::cli
