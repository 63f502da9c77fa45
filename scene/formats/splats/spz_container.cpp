#include "formats/splats/spz_container.hpp"

#include <zstd.h>

#include <cstring>

#include "formats/unpacking.hpp"
#include "image/inflate.hpp"
#include "model/parallel.hpp"
#include "model/splats.hpp"

namespace lanegl::scene::splats {
namespace {

SharedBytes partOf(const SharedBytes& bytes, size_t offset, size_t length) {
    if (!bytes.holds(offset, length)) throw Error("the file is cut short");
    return bytes.slice(offset, length);
}

template <class Value>
Value valueAt(const SharedBytes& bytes, size_t offset) {
    Value value;
    std::memcpy(&value, partOf(bytes, offset, sizeof value).data(), sizeof value);
    return value;
}

SharedBytes gunzip(const SharedBytes& file) {
    // The length comes last, so in a file that is cut short it is any number.
    const size_t length = valueAt<uint32_t>(file, file.size() - sizeof(uint32_t)), limit = unpackingLimit(file.size());
    if (length > limit) throw Error("the gzip data is cut short, or unpacks to more than {} bytes", limit);
    Array<uint8_t> contents(length);
    if (!image::gunzipExactly(file.span(), contents)) throw Error("the gzip data is damaged or cut short");
    return SharedBytes(std::move(contents));
}

SharedBytes unzstd(const SharedBytes& frame, size_t length) {
    Array<std::byte> contents(length);
    if (ZSTD_decompress(contents.data(), length, frame.data(), frame.size()) != length)
        throw Error("the Zstandard data is damaged, or does not match the count of splats");
    return SharedBytes(std::move(contents));
}

SpzHeader readHeader(const SharedBytes& bytes) {
    if (!bytes.text().starts_with("NGSP")) throw Error("an SPZ file must start with \"NGSP\", or be gzip that does");
    const auto header = valueAt<SpzHeader>(bytes, 0);
    if (header.version < 1 || header.version > 4)
        throw Error("SPZ version {} is not read, only versions 1 to 4", header.version);
    if (header.degree > maxSplatDegree)
        throw Error("the harmonics have degree {}, and the highest is {}", header.degree, maxSplatDegree);
    splatLimit.check(header.count);
    return header;
}

// This and the next return the extensions.
SharedBytes readPlainStreams(const SharedBytes& bytes, SpzFile& file) {
    size_t offset = sizeof(SpzHeader);
    for (int i = 0; i < SpzFile::StreamCount; ++i) {
        file.streams[i] = partOf(bytes, offset, file.header.count * file.bytesPerSplat(SpzFile::Stream(i)));
        offset += file.streams[i].size();
    }
    return bytes.slice(offset, bytes.size() - offset);
}

SharedBytes readCompressedStreams(const SharedBytes& bytes, size_t limit, SpzFile& file) {
    struct Entry {
        uint64_t compressedBytes, bytes;
    };
    constexpr size_t headerBytes = 32;
    const size_t table = valueAt<uint32_t>(bytes, sizeof(SpzHeader));
    const size_t needed = file.header.degree > 0 ? SpzFile::StreamCount : SpzFile::Harmonics;
    if (file.header.streamCount < needed)
        throw Error("the file has {} streams, and needs {}", file.header.streamCount, needed);
    size_t offset = table + file.header.streamCount * sizeof(Entry), unpacked = 0;
    for (size_t i = 0; i < needed; ++i) {
        file.streams[i] = partOf(bytes, offset, valueAt<Entry>(bytes, table + i * sizeof(Entry)).compressedBytes);
        offset += file.streams[i].size();
        unpacked += file.header.count * file.bytesPerSplat(SpzFile::Stream(i));
    }
    if (unpacked > limit) throw Error("the Zstandard data unpacks to more than {} bytes", limit);
    // The last stream is the longest, so it starts first.
    forRanges(needed, 1, [&](size_t task, size_t) {
        const auto stream = SpzFile::Stream(needed - 1 - task);
        file.streams[stream] = unzstd(file.streams[stream], file.header.count * file.bytesPerSplat(stream));
    });
    return partOf(bytes, headerBytes, table - headerBytes);
}

// Each record is a type, a length and that many bytes.
uint32_t coordinateSystemIn(const SharedBytes& extensions) {
    constexpr uint32_t adobeCoordinateSystem = 0xADBE0003;
    for (size_t offset = 0; extensions.holds(offset, 8);) {
        const auto [type, length] = valueAt<std::array<uint32_t, 2>>(extensions, offset);
        const SharedBytes payload = partOf(extensions, offset + 8, length);
        if (type == adobeCoordinateSystem) return valueAt<uint32_t>(payload, 0);
        offset += 8 + payload.size();
    }
    return 0;
}

}  // namespace

size_t SpzFile::bytesPerSplat(Stream stream) const {
    const int bytes[] = {header.version == 1 ? 6 : 9,  1, 3, 3, header.version < 3 ? 3 : 4,
                         harmonicValues(header.degree)};
    return bytes[stream];
}

SpzFile openSpz(const SharedBytes& file) {
    const SharedBytes bytes = file.text().starts_with("\x1f\x8b") ? gunzip(file) : file;
    SpzFile result{readHeader(bytes)};
    if (result.header.count == 0) return result;
    const SharedBytes extensions = result.header.version < 4
                                       ? readPlainStreams(bytes, result)
                                       : readCompressedStreams(bytes, unpackingLimit(file.size()), result);
    if (result.header.flags & SpzHeader::HasExtensions) result.coordinateSystem = coordinateSystemIn(extensions);
    if (result.coordinateSystem > 16) throw Error("coordinate system {} is not known", result.coordinateSystem);
    return result;
}

}  // namespace lanegl::scene::splats
