// Animated WebP. A frame depends on the picture before it, and not on how that was compressed, so any number can be
// compressed at once.
#pragma once

#include "image/image.hpp"

namespace lanegl::scene::image {

inline constexpr double leastFrameRate = 0.01;
inline constexpr double mostWebpFrameRate = 90;  // browsers show a frame of 10 ms or less for 100 ms

// A still picture that replaces a rectangle of the canvas.
struct WebpFrame {
    int left = 0;
    int top = 0;
    std::vector<std::byte> file;
};

// `previous` is null for the first frame. The quality is as in encodeWebp.
WebpFrame encodeWebpFrame(const Image<uint8_t, 4>& picture, const Image<uint8_t, 4>* previous, int quality);

// The file loops for ever.
std::vector<std::byte> assembleWebp(std::span<const WebpFrame> frames, double framesPerSecond);

}  // namespace lanegl::scene::image
