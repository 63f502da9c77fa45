#include "image/exr.hpp"

#include <tinyexr.h>

#include <algorithm>

namespace lanegl::scene::image {
namespace {

[[noreturn]] void refuseDamaged() { refuse(exrName, "a block of pixels is damaged"); }

// Red, green and blue of the unnamed layer, or else of the first that has them; or else grey.
std::array<size_t, 3> chooseColorChannels(std::span<const ExrChannel> channels) {
    const auto find = [&](std::string_view name) {
        return size_t(std::ranges::find(channels, name, &ExrChannel::name) - channels.begin());
    };
    std::vector<std::array<size_t, 3>> choices = {{find("R"), find("G"), find("B")}};
    for (const ExrChannel& channel : channels) {
        if (!channel.name.ends_with(".R")) continue;
        const std::string layer(channel.name.substr(0, channel.name.size() - 1));
        choices.push_back({find(channel.name), find(layer + "G"), find(layer + "B")});
    }
    for (const size_t grey : {find("Y"), find("V"), channels.size() == 1 ? 0 : channels.size()})
        choices.push_back({grey, grey, grey});
    const auto holdsLight = [&](size_t i) { return i < channels.size() && channels[i].type != ExrType::Unsigned; };
    for (const auto& choice : choices)
        if (std::ranges::all_of(choice, holdsLight)) return choice;
    refuse(exrName, "the picture has neither R, G and B channels nor a grey one, of halves or floats");
}

// tinyexr trusts the lengths in a PIZ block: those of its bitmap of values, and of its Huffman codes.
void checkPiz(File bytes) {
    constexpr size_t huffmanHeaderBytes = 20;
    const auto field = [&](size_t offset, size_t length) {
        if (offset + length > bytes.size()) refuseDamaged();
        return readLittleEndian(bytes.subspan(offset, length));
    };
    const size_t first = field(0, 2), last = field(2, 2);
    const size_t start = 8 + (first <= last ? last - first + 1 : 0);
    const size_t length = field(start - 4, 4), bits = field(start + 12, 4);
    if (length <= huffmanHeaderBytes || start + length > bytes.size() || bits > 8 * (length - huffmanHeaderBytes))
        refuseDamaged();
}

// tinyexr decodes only whole files, on one thread. So each block is given to it as the one tile of a file of its own.
class DecodedBlock {
public:
    DecodedBlock(const ExrHeader& source, Size size, File compressed) {
        std::vector<EXRChannelInfo> channels;
        std::vector<int> types;
        for (const ExrChannel& channel : source.channels) {
            channels.push_back({.pixel_type = int(channel.type), .x_sampling = 1, .y_sampling = 1});
            types.push_back(int(channel.type == ExrType::Half ? ExrType::Float : channel.type));
        }
        EXRHeader header;
        InitEXRHeader(&header);
        header.data_window = {0, 0, size.width - 1, size.height - 1};
        header.tiled = 1;
        header.tile_size_x = size.width;
        header.tile_size_y = size.height;
        header.num_channels = int(channels.size());
        header.channels = channels.data();
        header.pixel_types = header.requested_pixel_types = types.data();
        header.compression_type = int(source.compression);
        header.header_len = tableStart - 8;  // it does not count the signature and the version

        std::vector<std::byte> file(dataStart + compressed.size() + overrun);
        writeLittleEndian(std::span(file).subspan(tableStart, 8), tileStart);
        writeLittleEndian(std::span(file).subspan(dataStart - 4, 4), compressed.size());
        std::ranges::copy(compressed, file.begin() + dataStart);
        InitEXRImage(&image);
        if (LoadEXRImageFromMemory(&image, &header, firstByte(file), file.size(), nullptr) != TINYEXR_SUCCESS)
            refuseDamaged();
    }
    ~DecodedBlock() { FreeEXRImage(&image); }
    DecodedBlock(const DecodedBlock&) = delete;
    DecodedBlock& operator=(const DecodedBlock&) = delete;

    const float* plane(size_t channel) const { return reinterpret_cast<const float*>(image.tiles[0].images[channel]); }

private:
    // A tile starts with four coordinates, which are 0 here, and its length.
    static constexpr size_t tableStart = 16, tileStart = tableStart + 8, dataStart = tileStart + 20;
    static constexpr size_t overrun = 8;  // how far past a damaged Huffman table tinyexr may read

    EXRImage image;
};

size_t blocksAlong(int side, int blockSide) { return (side + blockSide - 1) / blockSide; }

}  // namespace

ExrFile::ExrFile(File file)
    : file(file),
      header(file),
      colorChannels(chooseColorChannels(header.channels)),
      blocksAcross(blocksAlong(header.data.size.width, header.blockSize.width)),
      offsets(slice(exrName, file, header.length,
                    blocksAcross * blocksAlong(header.data.size.height, header.blockSize.height) * sizeof(uint64_t))) {}

// A block starts by saying where it belongs: a tile by its column, its row and its level, and scan lines by their y.
File ExrFile::compressedBytes(size_t block) const {
    const auto column = int64_t(block % blocksAcross), row = int64_t(block / blocksAcross);
    const std::vector<int64_t> place = header.isTiled ? std::vector<int64_t>{column, row, 0, 0}
                                                      : std::vector{header.data.top + row * header.blockSize.height};
    size_t offset = readLittleEndian(offsets.subspan(block * sizeof(uint64_t), sizeof(uint64_t)));
    for (const int64_t coordinate : place) {
        if (exrInteger(file, offset) != coordinate) refuseDamaged();
        offset += 4;
    }
    return slice(exrName, file, offset + 4, uint32_t(exrInteger(file, offset)));
}

ExrBlock ExrFile::decode(size_t block) const {
    const ExrWindow& data = header.data;
    const ExrWindow& display = header.display;
    const int x = int(block % blocksAcross) * header.blockSize.width;
    const int y = int(block / blocksAcross) * header.blockSize.height;
    const Size stored{std::min(header.blockSize.width, data.size.width - x),
                      std::min(header.blockSize.height, data.size.height - y)};
    const int64_t left = data.left + x - display.left, top = data.top + y - display.top;
    const int64_t shownLeft = std::max<int64_t>(left, 0), shownTop = std::max<int64_t>(top, 0);
    const int64_t width = std::min<int64_t>(left + stored.width, display.size.width) - shownLeft;
    const int64_t height = std::min<int64_t>(top + stored.height, display.size.height) - shownTop;
    if (width <= 0 || height <= 0) return {};

    // A block that compression would not shrink is stored as it is.
    const File compressed = compressedBytes(block);
    if (const size_t plainBytes = stored.pixels() * header.pixelBytes(); compressed.size() != plainBytes) {
        if (header.compression == ExrCompression::None || compressed.size() > plainBytes) refuseDamaged();
        if (header.compression == ExrCompression::Piz) checkPiz(compressed);
    }
    const DecodedBlock decoded(header, stored, compressed);

    ExrBlock result{int(shownLeft), int(shownTop), {int(width), int(height)}, std::vector<float>(3 * width * height)};
    for (size_t channel = 0; channel < 3; ++channel) {
        const float* row = decoded.plane(colorChannels[channel]) + (shownTop - top) * stored.width + (shownLeft - left);
        for (int64_t i = 0; i < height; ++i, row += stored.width)
            for (int64_t j = 0; j < width; ++j) result.rgb[3 * (i * width + j) + channel] = row[j];
    }
    return result;
}

}  // namespace lanegl::scene::image
