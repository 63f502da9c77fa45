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
    // `reference` starts from the model's folder, and may have backslashes for slashes and letters of the wrong
    // case, as Windows allows. Refuses a file outside the trees that the model may read.
    Bytes load(std::string_view reference);
    // The reference to load for a name in a format that has no rules for names. It is looked for from `referrer`, which
    // is a reference too, then from the model, and last without its folders, which may be those of another computer.
    std::string locate(std::string_view name, std::string_view referrer = "");

    // Those that could not be read are among them, since the picture may change when they can.
    std::vector<std::filesystem::path> namedFiles() const;

    const std::filesystem::path path;
    const LoadOptions& options;

private:
    bool has(std::string_view reference);
    std::filesystem::path matchCase(const std::filesystem::path& path);
    std::filesystem::path find(std::string_view reference);

    std::map<std::filesystem::path, std::optional<Bytes>> loaded;
    // The names in each folder that has been searched, by their lower case.
    std::map<std::filesystem::path, std::multimap<std::string, std::string>> listings;
};

}  // namespace lanegl::cli
