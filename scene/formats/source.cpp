#include "formats/source.hpp"

#include <algorithm>
#include <climits>

#include "formats/files.hpp"
#include "formats/text.hpp"
#include "model/error.hpp"

namespace lanegl::scene {
namespace fs = std::filesystem;
namespace {

std::string withSlashes(std::string_view reference) {
    std::string name(reference);
    std::ranges::replace(name, '\\', '/');
    return name;
}

fs::path pathOf(std::string_view name) {
    if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    return withSlashes(name);
}

constexpr std::string_view textureFolders[] = {"textures", "texture", "tex", "images", "maps", "materials"};

// Where a file may be, the likeliest place first.
std::vector<fs::path> placesOf(const fs::path& written) {
    constexpr size_t mostParts = 4;
    const fs::path relative = written.relative_path();
    const std::vector<fs::path> parts(relative.begin(), relative.end());
    std::vector<fs::path> places{written};
    if (written.has_root_path() && parts.size() > mostParts) places.push_back(relative);
    for (size_t kept = std::min(parts.size(), mostParts); kept > 0; --kept) {
        fs::path tail;
        for (const fs::path& part : std::span(parts).last(kept)) tail /= part;
        if (tail != written) places.push_back(tail);
    }
    for (const fs::path start : {"", ".."})
        for (const std::string_view folder : textureFolders) places.push_back(start / folder / written.filename());
    return places;
}

}  // namespace

Source::Source(fs::path path, const LoadOptions& options, SharedBytes contents)
    : path(std::move(path)), options{options}, hasFolder(this->path.has_parent_path()), ownFile(std::move(contents)) {}

SharedBytes Source::contents() {
    const InputFile file = open();
    ownFile = file.read(0, file.size());
    return *ownFile;
}

InputFile Source::open() const {
    InputFile file = ownFile ? InputFile(*ownFile) : InputFile(path);
    if (file.size() == 0) throw Error("the file is empty");
    return file;
}

SharedBytes Source::load(std::string_view reference) {
    if (!found.contains(reference)) found.emplace(reference, find(reference));
    const fs::path& file = found.find(reference)->second;
    std::optional<SharedBytes>& contents = loaded[file];
    if (!contents) contents = readFile(file);
    return *contents;
}

std::optional<std::string> Source::search(std::string_view name, std::string_view referrer) {
    if (name.size() >= PATH_MAX) return std::nullopt;
    const fs::path folder = pathOf(referrer).parent_path();
    for (const fs::path& place : placesOf(pathOf(name))) {
        if (has((folder / place).native())) return folder / place;
        if (!folder.empty() && has(place.native())) return place;
    }
    return std::nullopt;
}

std::string Source::locate(std::string_view name, std::string_view referrer) {
    return search(name, referrer).value_or(pathOf(referrer).parent_path() / pathOf(name));
}

SharedBytes Source::loadImage(std::string_view name, std::string_view referrer) {
    if (!options.readsImages) return {};
    const auto embedded = embeddedImages.find(std::string(name));
    return embedded != embeddedImages.end() ? embedded->second : load(locate(name, referrer));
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

fs::path Source::find(std::string_view reference) try {
    if (!hasFolder) throw Error("a model that is given as bytes can read other files only if it is given a folder");
    if (reference.size() >= PATH_MAX) throw Error("the name is too long");
    fs::path file = fileBeside(path, withSlashes(reference), options.allowedFolders);
    if (fs::exists(file)) return file;
    return fileBeside(path, matchCase(file).native(), options.allowedFolders);
} catch (const OutsideFolder& error) {
    throw Error("{}: allow a folder that holds it, as with --allow-folder", error.what());
}

}  // namespace lanegl::scene
