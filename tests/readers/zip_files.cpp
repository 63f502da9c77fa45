#include "zip_files.hpp"

#include "model_files/models.hpp"

namespace lanegl::scene::test {
namespace {

uint32_t crcOf(std::string_view bytes) {
    uint32_t crc = UINT32_MAX;
    for (const uint8_t byte : bytes) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

std::string halves(const std::vector<uint16_t>& values) { return bytesOf(values); }
std::string words(const std::vector<uint32_t>& values) { return bytesOf(values); }

}  // namespace

std::string zipOf(const std::map<std::string, std::string>& files, bool isZip64) {
    std::string body, directory;
    for (const auto& [name, contents] : files) {
        const auto size = uint32_t(contents.size());
        const auto offset = uint32_t(body.size());
        const auto header = [nameSize = uint16_t(name.size()), crc = crcOf(contents)](uint32_t statedSize,
                                                                                      const std::string& extra) {
            return halves({45, 0, 0, 0, 0}) + words({crc, statedSize, statedSize}) +
                   halves({nameSize, uint16_t(extra.size())});
        };
        body.append("PK\3\4").append(header(size, "")).append(name).append(contents);
        const std::string extra = isZip64 ? halves({1, 24}) + bytesOf<uint64_t>({size, size, offset}) : "";
        directory.append("PK\1\2").append(halves({45})).append(header(isZip64 ? UINT32_MAX : size, extra));
        directory.append(halves({0, 0, 0}))
            .append(words({0, isZip64 ? UINT32_MAX : offset}))
            .append(name)
            .append(extra);
    }
    const auto count = uint16_t(files.size());
    return body + directory + "PK\5\6" + halves({0, 0, count, count}) +
           words({uint32_t(directory.size()), uint32_t(body.size())}) + halves({0});
}

}  // namespace lanegl::scene::test
