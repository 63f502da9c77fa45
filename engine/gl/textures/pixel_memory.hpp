// Finds the pixels of an upload or a read in the program's memory or in a pixel buffer.
#pragma once

#include <optional>

#include <lanegl/value.hpp>

#include "gl/textures/pixel_arguments.hpp"
#include "gl/textures/texture_image.hpp"
#include "kernels/texel/client_layout.hpp"

namespace lanegl::core {

// Each of these refuses memory that is too small, and the wrong form for what is bound. Null data gives nothing.

// With UNPACK_FLIP_Y_WEBGL applied.
std::optional<transfer::SourceRows> unpackedRows(ContextState& gl, const PixelSource& source,
                                                 const ClientLayout& layout, Size size, Dimensions dimensions);

// The part of an image that the UNPACK modes select (WebGL 2, section 5.35), with UNPACK_FLIP_Y_WEBGL applied.
transfer::SourceRows selectedRows(const ContextState& gl, const TexImageSource& source, const TexelFormat& format,
                                  Size size, Dimensions dimensions);

// They lie in the pixel pack buffer, if one is bound.
std::optional<transfer::DestinationRows> packedRows(ContextState& gl, const PixelDestination& destination,
                                                    const ClientLayout& layout, Size size, Dimensions dimensions);
// Writes a box of an image to such rows.
void download(ContextState& gl, const Image& image, Place place, const transfer::DestinationRows& rows, Size size,
              Packing packing);

std::byte* packedBytes(ContextState& gl, const PixelDestination& destination, size_t count);
const std::byte* unpackedBytes(ContextState& gl, const PixelSource& source, size_t count);

// getParameter's answer for a name that pixelStorei takes.
std::optional<Value> pixelStorageParameter(ContextState& gl, GLenum name);

}  // namespace lanegl::core
