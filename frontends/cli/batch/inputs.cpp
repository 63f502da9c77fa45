#include "cli/batch/inputs.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <tuple>

#include "cli/batch/file_names.hpp"
#include "formats/files.hpp"
#include "formats/readers.hpp"
#include "formats/strings.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace {

namespace fs = std::filesystem;

// Absolute and without "." or "..". Links keep their own names, except where ".." makes their targets matter.
fs::path plainPath(const fs::path& path) {
    fs::path result;
    std::error_code ignored;
    for (const fs::path& step : fs::absolute(path)) {
        if (step == "..")
            result = (fs::is_symlink(result, ignored) ? fs::weakly_canonical(result, ignored) : result).parent_path();
        else if (step != "." && !step.empty())
            result /= step;
    }
    return result;
}

fs::path sharedStart(const fs::path& first, const fs::path& second) {
    fs::path result;
    const auto end = std::mismatch(first.begin(), first.end(), second.begin(), second.end()).first;
    for (auto step = first.begin(); step != end; ++step) result /= *step;
    return result;
}

// Hidden entries are left out, such as .git and the "._" files of macOS. So are links to folders, which can loop.
void search(const fs::path& folder, const fs::path& plain, std::vector<Input>& found) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path name = entry->path().filename();
        if (name.native().starts_with('.')) continue;
        std::error_code ignored;
        if (!entry->is_directory(ignored)) {
            if (looksLikeModel(entry->path()) && !isPointCloudOutput(plain / name))
                found.push_back({entry->path(), plain / name});
        } else if (!entry->is_symlink(ignored)) {
            search(entry->path(), plain / name, found);
        }
    }
    if (error) found.push_back({folder, plain, "cannot search the folder: " + error.message()});
}

std::string readText(std::istream& stream) {
    constexpr size_t largest = size_t(1) << 30;  // a pipe or a device need not end
    std::string text;
    for (char block[65536]; stream.read(block, sizeof block) || stream.gcount() > 0;) {
        if (text.size() + stream.gcount() > largest) throw Error("the list has more than {} bytes", largest);
        text.append(block, stream.gcount());
    }
    if (!stream.eof()) failTo("read");
    return std::string(withoutByteOrderMark(text));
}

// Explorer's "Copy as path", spreadsheets and ls put names in quotes.
std::string pathOnLine(std::string line) {
    line.erase(line.find_last_not_of(" \t") + 1);
    std::error_code ignored;
    if (const size_t indent = line.find_first_not_of(" \t"); indent > 0 && !fs::exists(line, ignored))
        line.erase(0, indent);
    const bool isQuoted = line.size() >= 2 && line.front() == line.back() && (line[0] == '"' || line[0] == '\'');
    if (!isQuoted) return line;
    std::string path;
    for (size_t i = 1; i + 1 < line.size(); ++i) {
        path += line[i];
        if (line[0] == '"' && line.compare(i, 2, "\"\"") == 0) ++i;  // as CSV writes a quote
    }
    return path;
}

// Keeps the first input of each name, with the outermost folder that any of them was found in.
void removeDuplicates(std::vector<Input>& inputs) {
    std::ranges::sort(inputs, {}, [](const Input& input) { return std::tie(input.name, input.path); });
    for (size_t i = inputs.size(); i-- > 1;) {
        const Input& later = inputs[i];
        Input& earlier = inputs[i - 1];
        if (later.name != earlier.name || later.folder.empty()) continue;
        if (earlier.folder.empty() || later.folder.size() < earlier.folder.size()) earlier.folder = later.folder;
    }
    inputs.erase(std::ranges::unique(inputs, {}, &Input::name).begin(), inputs.end());
}

}  // namespace

LoadOptions loadOptionsFor(const Input& input, LoadOptions options) {
    if (!input.folder.empty()) options.allowedFolders.emplace_back(input.folder);
    return options;
}

std::vector<std::string> readList(const std::string& file) {
    // Not readFile, since a list is often a pipe.
    const std::string contents = concerning(file, [&] {
        if (file == "-") return readText(std::cin);
        std::ifstream stream(file, std::ios::binary);
        return readText(stream);
    });
    const bool hasLines = contents.find('\0') == std::string::npos;
    const std::string_view separators = hasLines ? std::string_view("\r\n") : std::string_view("\0", 1);
    std::vector<std::string> paths;
    for (size_t start = 0, end = 0; start < contents.size(); start = end + 1) {
        end = std::min(contents.find_first_of(separators, start), contents.size());
        std::string path = contents.substr(start, end - start);
        if (hasLines) path = pathOnLine(std::move(path));
        if (!path.empty()) paths.push_back(std::move(path));
    }
    return paths;
}

std::vector<Input> findInputs(const std::vector<std::string>& paths, const std::optional<std::string>& root) {
    std::vector<Input> inputs;
    fs::path top = root ? plainPath(*root) : fs::path();
    for (const std::string& path : paths) {
        const fs::path plain = plainPath(path);
        std::error_code ignored;
        // Every shard reads the whole list, and must not ask a shared file system about each model in it.
        const bool isFolder = !isModelName(path) && fs::is_directory(path, ignored);
        const fs::path folder = isFolder ? plain : plain.parent_path();
        const fs::path shared = top.empty() ? folder : sharedStart(top, folder);
        if (root && shared != top) throw Error("{} is not below --root {}", printable(path), printable(*root));
        top = shared;
        if (!isFolder) {
            inputs.push_back({path, plain});
            continue;
        }
        const size_t first = inputs.size();
        search(path, plain, inputs);
        for (size_t i = first; i < inputs.size(); ++i) inputs[i].folder = plain;
    }
    for (Input& input : inputs) input.name = fs::path(input.name).lexically_relative(top);
    removeDuplicates(inputs);
    return inputs;
}

std::optional<Shard> parseShard(std::string_view text) {
    const size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const auto index = parseNumber<size_t>(text.substr(0, slash));
    const auto count = parseNumber<size_t>(text.substr(slash + 1));
    if (!index || !count || *index >= *count) return std::nullopt;
    return Shard{*index, *count};
}

std::vector<Input> takeShard(std::vector<Input> inputs, Shard shard) {
    std::vector<Input> taken;
    for (size_t i = 0; i < inputs.size(); ++i)
        if (i % shard.count == shard.index) taken.push_back(std::move(inputs[i]));
    return taken;
}

}  // namespace lanegl::cli
