#include "cli/model/source.hpp"

#include <algorithm>
#include <climits>
#include <set>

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

// Respells each part of an absolute path that does not exist, if its folder has that name in another case.
fs::path matchCase(const fs::path& path) {
    std::error_code ignored;
    if (fs::exists(path, ignored) || !path.has_relative_path()) return path;
    const fs::path folder = matchCase(path.parent_path());
    std::set<fs::path> matches;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
        if (equalIgnoringCase(entry.path().filename().native(), path.filename().native())) matches.insert(entry.path());
    return matches.size() == 1 ? *matches.begin() : folder / path.filename();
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

std::string Source::locate(std::string_view name, std::string_view referrer) const {
    if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    const fs::path written = withSlashes(name);
    const fs::path folder = fs::path(withSlashes(referrer)).parent_path();
    for (const fs::path& candidate : {folder / written, written, folder / written.filename()})
        if (has(candidate.native())) return candidate;
    return folder / written;
}

bool Source::has(std::string_view reference) const {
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

fs::path Source::find(std::string_view reference) const {
    if (reference.size() >= PATH_MAX) throw Error("the name is too long");
    fs::path file = fileBeside(path, withSlashes(reference), options.allowedFolders);
    if (fs::exists(file)) return file;
    return fileBeside(path, matchCase(file).native(), options.allowedFolders);
}

}  // namespace lanegl::cli
