// `lanegl dump`: the vertices of a buffer as a shader would get them, in the JSON that `lanegl pack` reads.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace lanegl::cli::pack {

struct DumpOptions {
    std::filesystem::path input;
    std::vector<std::string> attributes;  // as the command line gives them; with none, the input's layout file is used
    size_t first = 0;
    std::optional<size_t> count;  // by default, all the rest
};

// Hands the text to `write` a piece at a time, and only once everything has been checked.
void dumpFile(const DumpOptions& options, const std::function<void(std::string_view)>& write);

}  // namespace lanegl::cli::pack
