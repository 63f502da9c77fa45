#include "cli/model/readers.hpp"

#include <algorithm>
#include <cctype>

#include "cli/support/error.hpp"

namespace lanegl::cli {
namespace {

// A reader sees to it that the indices between the model's lists are in range. readModel checks the rest.
struct Reader {
    std::string_view suffix;  // of the file's name, in lower case
    Model (*read)(const std::filesystem::path& path);
};

const std::initializer_list<Reader> readers = {};

const Reader& readerFor(std::string name) {
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    std::string known;
    for (const Reader& reader : readers) {
        if (name.ends_with(reader.suffix)) return reader;
        known += fmt::format("{}{}", known.empty() ? "" : ", ", reader.suffix);
    }
    throw Error("not a kind of model that can be read: the name must end in one of {}", known);
}

}  // namespace

Model readModel(const std::filesystem::path& path) { return readerFor(path.filename()).read(path); }

}  // namespace lanegl::cli
