// As in "OpenEXR File Layout". tinyexr's own reader of headers aborts the program on a damaged one.
#include "image/exr_header.hpp"

#include <algorithm>
#include <map>

#include "image/fields.hpp"

namespace lanegl::scene::image {
namespace {

constexpr int64_t longestSide = 1 << 16;
constexpr size_t mostChannels = 1024;
constexpr size_t mostBlockBytes = size_t(1) << 27;
constexpr size_t mostBytes = size_t(1) << 33;

enum VersionFlag { Tiled = 1 << 9, Deep = 1 << 11, Multipart = 1 << 12 };

struct Compression {
    const char* name;
    int rows = 0;  // in a block; 0 if it cannot be decoded
};
constexpr Compression compressions[] = {{"none", 1}, {"RLE", 1}, {"ZIPS", 1}, {"ZIP", 16}, {"PIZ", 32}, {"PXR24"},
                                        {"B44"},     {"B44A"},   {"DWAA"},    {"DWAB"},    {"HTJ2K"}};

class Attributes {
public:
    explicit Attributes(Fields& header) {
        for (std::string_view name = header.text(); !name.empty(); name = header.text()) {
            header.text();  // the name of its type
            values[name] = header.take(header.number(4));
        }
    }

    bool has(std::string_view name) const { return values.contains(name); }

    File get(const std::string& name, size_t leastBytes) const {
        if (!has(name) || values.at(name).size() < leastBytes) refuse(exrName, "the header lacks its " + name);
        return values.at(name);
    }

private:
    std::map<std::string_view, File> values;
};

std::vector<ExrChannel> readChannels(File value) {
    Fields list(exrName, value);
    std::vector<ExrChannel> channels;
    for (std::string_view name = list.text(); !name.empty(); name = list.text()) {
        const File fields = list.take(16);
        const int32_t type = exrInteger(fields, 0);
        if (type < 0 || type > int(ExrType::Float)) refuse(exrName, "a channel has an unknown type");
        if (exrInteger(fields, 8) != 1 || exrInteger(fields, 12) != 1)
            refuse(exrName, "subsampled channels (luminance and chroma) are not supported: save it as RGB");
        if (channels.size() == mostChannels)
            throw LimitError("the picture has more than " + std::to_string(mostChannels) + " channels");
        channels.push_back({name, ExrType(type)});
    }
    return channels;
}

ExrCompression readCompression(File value) {
    const auto code = size_t(value[0]);
    if (code < std::size(compressions) && compressions[code].rows > 0) return ExrCompression(code);
    const std::string name = code < std::size(compressions) ? compressions[code].name : "this unknown";
    refuse(exrName, name + " compression is not supported: save it with ZIP or PIZ");
}

Size checkedSize(int64_t width, int64_t height) {
    if (std::min(width, height) < 1) refuse(exrName, "a window or a tile has no pixels");
    if (std::max(width, height) > longestSide)
        throw LimitError("the picture has a side of more than " + std::to_string(longestSide) + " pixels");
    return {int(width), int(height)};
}

ExrWindow readWindow(File box) {
    const int64_t left = exrInteger(box, 0), top = exrInteger(box, 4);
    return {left, top, checkedSize(exrInteger(box, 8) - left + 1, exrInteger(box, 12) - top + 1)};
}

void checkBytes(size_t bytes, size_t limit, const std::string& subject) {
    if (bytes > limit)
        throw LimitError(subject + " has more than " + std::to_string(limit >> 20) + " MiB once it is decompressed");
}

}  // namespace

ExrHeader::ExrHeader(File file) {
    Fields header(exrName, file);
    const int32_t version = exrInteger(header.take(8), 4);
    if ((version & 0xFF) != 2) refuse(exrName, "only version 2 of the format is supported");
    if (version & Deep) refuse(exrName, "deep pictures are not supported");
    if (version & Multipart) refuse(exrName, "files of several parts are not supported");
    const Attributes attributes(header);
    length = file.size() - header.left();
    if (attributes.has("envmap") && attributes.get("envmap", 1)[0] != std::byte(0))
        refuse(exrName, "cube maps are not supported, only latitude-longitude maps");

    channels = readChannels(attributes.get("channels", 1));
    compression = readCompression(attributes.get("compression", 1));
    data = readWindow(attributes.get("dataWindow", 16));
    display = readWindow(attributes.get("displayWindow", 16));
    isTiled = version & Tiled;
    blockSize = {data.size.width, compressions[int(compression)].rows};
    if (isTiled) {
        const File tiles = attributes.get("tiles", 9);
        blockSize = checkedSize(exrInteger(tiles, 0), exrInteger(tiles, 4));
    }
    blockSize = {std::min(blockSize.width, data.size.width), std::min(blockSize.height, data.size.height)};
    checkBytes(data.size.pixels() * pixelBytes(), mostBytes, "the picture");
    checkBytes(blockSize.pixels() * pixelBytes(), mostBlockBytes, "a block of the picture");
}

size_t ExrHeader::pixelBytes() const {
    size_t bytes = 0;
    for (const ExrChannel& channel : channels) bytes += channel.type == ExrType::Half ? 2 : 4;
    return bytes;
}

}  // namespace lanegl::scene::image
