// Takes an SPZ file apart. Up to version 3 it is one gzip stream, and from 4 each attribute is a Zstandard frame.
#pragma once

#include <array>
#include <cstdint>

#include "model/shared_bytes.hpp"

namespace lanegl::scene::splats {

struct SpzHeader {
    enum Flags : uint8_t { IsAntialiased = 1, HasExtensions = 2 };

    std::array<char, 4> magic;
    uint32_t version, count;
    uint8_t degree, fractionalBits, flags, streamCount;
};

struct SpzFile {
    enum Stream { Centres, Opacities, Colors, Scales, Rotations, Harmonics, StreamCount };  // in the file's order

    SpzHeader header;
    std::array<SharedBytes, StreamCount> streams;
    uint32_t coordinateSystem = 0;  // from 1 to 16, if an extension names one

    size_t bytesPerSplat(Stream stream) const;
    const uint8_t* at(Stream stream, size_t splat) const {
        return reinterpret_cast<const uint8_t*>(streams[stream].data()) + splat * bytesPerSplat(stream);
    }
};

// Every stream has its full length.
SpzFile openSpz(const SharedBytes& file);

}  // namespace lanegl::scene::splats
