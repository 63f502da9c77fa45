// KTX2 files, laid out as the KTX 2.0 specification says.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace lanegl::scene::test {

// Fills each byte from its lowest bit up.
struct BitWriter {
    BitWriter& put(uint64_t value, int count) {
        for (int bit = 0; bit < count; ++bit, ++length) {
            if (length % 8 == 0) bytes += '\0';
            bytes.back() = char(bytes.back() | (value >> bit & 1) << length % 8);
        }
        return *this;
    }

    std::string bytes;
    size_t length = 0;
};

inline std::string littleEndian(std::initializer_list<size_t> values, int bytes = 4) {
    BitWriter writer;
    for (const size_t value : values) writer.put(value, 8 * bytes);
    return writer.bytes;
}

// By default, of R8G8B8A8_UNORM.
struct Ktx2File {
    static constexpr size_t etc1s = 163, uastc = 166;

    size_t width, height;
    std::vector<std::string> levels;
    size_t vkFormat = 37, colorModel = 1;
    std::vector<size_t> channelTypes{0};
    size_t scheme = 0, flags = 0, depth = 0, layers = 0, faces = 1;
    std::map<std::string, std::string> metadata{};
    std::string globalData{};

    std::string bytes() const {
        const size_t blockSize = 24 + 16 * channelTypes.size();
        std::string descriptor =
            littleEndian({4 + blockSize, 0, 2 | blockSize << 16, colorModel | flags << 24, 0, 0, 0});
        for (const size_t type : channelTypes) descriptor += littleEndian({type << 24, 0, 0, 0});
        std::string entries;
        for (const auto& [key, value] : metadata) {
            entries += littleEndian({key.size() + value.size() + 2});
            entries.append(key).append(1, '\0').append(value).append(1, '\0');
            entries.resize((entries.size() + 3) / 4 * 4);
        }
        std::string body;
        const auto place = [&](const std::string& part, int fieldBytes) {
            body += part;
            return littleEndian({80 + 24 * levels.size() + body.size() - part.size(), part.size()}, fieldBytes);
        };
        std::string header = "\xABKTX 20\xBB\r\n\x1A\n";
        header += littleEndian({vkFormat, 1, width, height, depth, layers, faces, levels.size(), scheme});
        header += place(descriptor, 4);
        header += place(entries, 4);
        header += place(globalData, 8);
        for (const std::string& level : levels) header += place(level, 8) + littleEndian({level.size()}, 8);
        return header + body;
    }
};

inline std::string solidUastcBlocks(size_t count, uint32_t rgba) {
    const std::string block = BitWriter().put(0x17, 5).put(rgba, 32).put(0, 27).put(0, 64).bytes;
    std::string blocks;
    for (size_t i = 0; i < count; ++i) blocks += block;
    return blocks;
}

inline Ktx2File uastcFile(size_t width, size_t height, std::vector<std::string> levels, size_t channelType = 3) {
    return {width, height, std::move(levels), 0, Ktx2File::uastc, {channelType}};
}

inline std::span<const std::byte> asFile(const std::string& bytes) { return std::as_bytes(std::span(bytes)); }

}  // namespace lanegl::scene::test
