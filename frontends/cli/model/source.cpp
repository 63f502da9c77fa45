#include "cli/model/source.hpp"

#include <algorithm>
#include <climits>

#include "cli/model/text.hpp"
#include "cli/support/error.hpp"
#include "cli/support/files.hpp"

namespace lanegl::cli {
namespace fs = std::filesystem;
namespace {

std::string withSlashes(std::string_view reference) {
    std::string name(reference);
    std::ranges::replace(name, '\\', '/');
    return name;
}

}  // namespace

Bytes Source::contents() const {
    Bytes file = readFile(path);
    if (file.size() == 0) throw Error("the file is empty");
    return file;
}

Bytes Source::load(std::string_view reference) {
    const fs::path file = find(reference);
    std::optional<Bytes>& contents = loaded[file];
    if (!contents) contents = readFile(file);
    return *contents;
}

std::string Source::locate(std::string_view name, std::string_view referrer) {
    if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    const fs::path written = withSlashes(name);
    const fs::path folder = fs::path(withSlashes(referrer)).parent_path();
    for (const fs::path& candidate : {folder / written, written, folder / written.filename()})
        if (has(candidate.native())) return candidate;
    return folder / written;
}

bool Source::has(std::string_view reference) {
    try {
        return fs::is_regular_file(find(reference));
    } catch (const std::runtime_error&) {
        return false;
    }
}

std::vector<fs::path> Source::namedFiles() const {
    std::vector<fs::path> files;
    files.reserve(loaded.size());
    for (const auto& entry : loaded) files.push_back(entry.first);
    return files;
}

// Respells each part of an absolute path that does not exist, if its folder has that name in just one other case.
fs::path Source::matchCase(const fs::path& path) {
    std::error_code ignored;
    fs::path result;
    for (const fs::path& part : path) {
        if (fs::exists(result / part, ignored)) {
            result /= part;
            continue;
        }
        const auto [listing, isNew] = listings.try_emplace(result);
        if (isNew)
            for (const fs::path& entry : fs::directory_iterator(result, ignored))
                listing->second.emplace(inLowerCase(entry.filename()), entry.filename());
        const std::string name = inLowerCase(part);
        if (listing->second.count(name) != 1) return path;
        result /= listing->second.find(name)->second;
    }
    return result;
}

fs::path Source::find(std::string_view reference) {
    if (reference.size() >= PATH_MAX) throw Error("the name is too long");
    fs::path file = fileBeside(path, withSlashes(reference), options.allowedFolders);
    if (fs::exists(file)) return file;
    return fileBeside(path, matchCase(file).native(), options.allowedFolders);
}

}  // namespace lanegl::cli
