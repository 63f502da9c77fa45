#pragma once

#include <avif/avif.h>

namespace lanegl::scene::image {

// The functions of libavif, which is loaded at the first AVIF image: with its codecs it would slow every start.
class AvifLibrary {
    // It is never unloaded.
    void* handle = load();

    static void* load();
    void* find(const char* name) const;

public:
    // Throws std::runtime_error if the system lacks it.
    static const AvifLibrary& get();

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LANEGL_AVIF_FUNCTION(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find(#name))
    LANEGL_AVIF_FUNCTION(avifDecoderCreate);
    LANEGL_AVIF_FUNCTION(avifDecoderDestroy);
    LANEGL_AVIF_FUNCTION(avifDecoderNextImage);
    LANEGL_AVIF_FUNCTION(avifDecoderParse);
    LANEGL_AVIF_FUNCTION(avifDecoderSetIOMemory);
    LANEGL_AVIF_FUNCTION(avifImageSetViewRect);
    LANEGL_AVIF_FUNCTION(avifImageYUVToRGB);
    LANEGL_AVIF_FUNCTION(avifRGBImageSetDefaults);
    LANEGL_AVIF_FUNCTION(avifResultToString);
#undef LANEGL_AVIF_FUNCTION
};

}  // namespace lanegl::scene::image
