#pragma once

#include <map>

#include "formats/input_file.hpp"
#include "formats/read_options.hpp"
#include "model/error.hpp"
#include "model/shared_bytes.hpp"

namespace lanegl::scene {

// What a reader reads: a model's own file, and the files that it names. Each is read once.
class Source {
public:
    Source(std::filesystem::path path, const LoadOptions& options) : path(std::move(path)), options{options} {}
    // A file in memory, as if it were at `path`. If that has no folder, the model may read no other file.
    Source(std::filesystem::path path, const LoadOptions& options, SharedBytes contents);

    SharedBytes contents();
    // The same, for a reader that needs only a part at a time.
    InputFile open() const;
    // `reference` starts from the model's folder, and may have backslashes for slashes and letters of the wrong
    // case, as Windows allows. Refuses a file outside the trees that the model may read.
    SharedBytes load(std::string_view reference);
    // The reference to load for the name of a texture or a library, which may be its path on another computer. It is
    // looked for from `referrer`, which is a reference too, and from the model: as it is written, then with fewer and
    // fewer of its folders, and last in the folders where textures are usually put.
    std::optional<std::string> search(std::string_view name, std::string_view referrer = "");
    // The same, but if there is no such file, the reference whose failure to load says why.
    std::string locate(std::string_view name, std::string_view referrer = "");

    // Locates and loads an image, unless it is embedded. It is empty if the options ask for none.
    SharedBytes loadImage(std::string_view name, std::string_view referrer = "");
    // Those that could not be read are among them, since the picture may change when they can.
    std::vector<std::filesystem::path> namedFiles() const;

    const std::filesystem::path path;
    ReadOptions options;
    std::map<std::string, SharedBytes> embeddedImages;  // that the model holds, by the names of the files they were

private:
    bool has(std::string_view reference);
    std::filesystem::path matchCase(const std::filesystem::path& path);
    std::filesystem::path find(std::string_view reference);

    bool hasFolder = true;
    std::optional<SharedBytes> ownFile;
    std::map<std::string, std::filesystem::path, std::less<>> found;  // by reference
    std::map<std::filesystem::path, std::optional<SharedBytes>> loaded;
    // The names in each folder that has been searched, by their lower case.
    std::map<std::filesystem::path, std::multimap<std::string, std::string>> listings;
};

// Returns work(), which reads a file that the picture needs but can be drawn without. If it fails, the message is added
// to `missing`.
template <class Work>
auto unlessMissing(std::vector<std::string>& missing, Work&& work) -> std::optional<decltype(work())> {
    try {
        return work();
    } catch (const Error& error) {
        warn(missing, error.what());
        return std::nullopt;
    }
}

}  // namespace lanegl::scene
