#include "cli/model/source.hpp"

#include <algorithm>

#include "cli/support/error.hpp"
#include "cli/support/files.hpp"

namespace lanegl::cli {

Bytes Source::contents() const {
    Bytes file = readFile(path);
    if (file.size() == 0) throw Error("the file is empty");
    return file;
}

Bytes Source::load(std::string_view reference) {
    const std::filesystem::path file = find(reference);
    if (!loaded.contains(file)) loaded.emplace(file, readFile(file));
    return loaded.at(file);
}

bool Source::has(std::string_view reference) const {
    try {
        return std::filesystem::is_regular_file(find(reference));
    } catch (const std::runtime_error&) {
        return false;
    }
}

std::vector<std::filesystem::path> Source::loadedFiles() const {
    std::vector<std::filesystem::path> files;
    files.reserve(loaded.size());
    for (const auto& entry : loaded) files.push_back(entry.first);
    return files;
}

std::filesystem::path Source::find(std::string_view reference) const {
    std::string name(reference);
    std::ranges::replace(name, '\\', '/');
    return fileBeside(path, name, options.allowedFolders);
}

}  // namespace lanegl::cli
