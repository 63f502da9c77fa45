// Reads the colours of an OpenEXR picture a block at a time, so that a large one is never whole in memory.
#pragma once

#include <array>

#include "image/exr_header.hpp"

namespace lanegl::scene::image {

inline constexpr std::string_view exrSignature = "\x76\x2F\x31\x01";

// A rectangle of the picture. It is empty if the file's block lies outside the picture.
struct ExrBlock {
    int left = 0;
    int top = 0;
    Size size{0, 0};
    std::vector<float> rgb;
};

class ExrFile {
public:
    // The file must outlive it.
    explicit ExrFile(File file);

    // The blocks need not cover it.
    Size size() const { return header.display.size; }
    size_t blockCount() const { return offsets.size() / sizeof(uint64_t); }
    // Any number of threads may call it at once.
    ExrBlock decode(size_t block) const;

private:
    File compressedBytes(size_t block) const;

    File file;
    ExrHeader header;
    std::array<size_t, 3> colorChannels;
    size_t blocksAcross;
    File offsets;  // of the blocks of the largest level, row by row
};

}  // namespace lanegl::scene::image
