#include "cli/support/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "cli/support/error.hpp"

namespace lanegl::cli {
namespace fs = std::filesystem;
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

fs::path resolved(const fs::path& path) {
    std::error_code error;
    fs::path result = fs::weakly_canonical(fs::absolute(path), error);
    if (error) failTo("find the file", error);
    return result;
}

}  // namespace

Descriptor::~Descriptor() {
    if (number >= 0) close(number);
}

void failTo(std::string_view action, std::error_code cause) { throw Error("cannot {}: {}", action, cause.message()); }

bool writeAll(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t length = write(descriptor, text.data(), text.size());
        if (length < 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

void makeFolders(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) failTo("make the folder", error);
}

bool hasSuffix(const fs::path& path, std::string_view suffix) {
    std::string name = path.filename();
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return name.ends_with(suffix);
}

Bytes readFile(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) failTo("read", error);
    if (!fs::is_regular_file(status)) throw Error("cannot read: it is not a regular file");
    const File file(std::fopen(path.c_str(), "rbe"));
    if (!file) failTo("read");

    const size_t size = fs::file_size(path);
    const std::shared_ptr<std::byte[]> contents(new std::byte[size]);
    const size_t length = std::fread(contents.get(), 1, size, file.get());
    if (std::ferror(file.get())) failTo("read");
    return {contents, {contents.get(), length}};
}

fs::path fileBeside(const fs::path& referrer, std::string_view reference, std::span<const fs::path> others) {
    if (reference.find('\0') != std::string_view::npos) throw Error("the name holds a zero byte");
    const fs::path folder = fs::canonical(fs::absolute(referrer).parent_path());
    fs::path file = resolved(folder / reference);
    const auto holdsFile = [&](const fs::path& tree) {
        return *file.lexically_relative(resolved(tree)).begin() != "..";
    };
    if (!holdsFile(folder) && std::ranges::none_of(others, holdsFile))
        throw Error("it lies outside the model's folder");
    return file;
}

void writeNewFile(const fs::path& path, std::span<const std::byte> contents) {
    File file(std::fopen(path.c_str(), "wbxe"));
    if (!file) failTo("write");
    if (!contents.empty() && std::fwrite(contents.data(), contents.size(), 1, file.get()) != 1) failTo("write");
    if (std::fclose(file.release()) != 0) failTo("write");
}

void writeFileAtomically(const fs::path& path, std::span<const std::byte> contents) {
    // Renaming would put the file in place of a link or a device, where the user meant what is behind it.
    const fs::path target = resolved(path);
    if (fs::exists(target) && !fs::is_regular_file(target)) throw Error("cannot write: it is not a regular file");

    const fs::path partial = target.parent_path() / fmt::format(".lanegl-{:08x}.part", std::random_device()());
    try {
        writeNewFile(partial, contents);
        if (std::rename(partial.c_str(), target.c_str()) != 0) failTo("write");
    } catch (...) {
        std::remove(partial.c_str());
        throw;
    }
}

}  // namespace lanegl::cli
