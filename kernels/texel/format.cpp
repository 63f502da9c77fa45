#include "kernels/texel/format_table.hpp"

namespace lanegl {

std::span<const TexelFormat> texelFormats() { return formats::table; }

const TexelFormat* findTexelFormat(GLenum sizedInternalFormat) {
    const auto* row = std::ranges::find(formats::table, sizedInternalFormat, &TexelFormat::name);
    return row == std::end(formats::table) ? nullptr : row;
}

const TexelFormat& withoutSrgb(const TexelFormat& format) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): formats are rows of static tables
    return format.isSrgb ? *findTexelFormat(format.base == GL_RGBA ? GL_RGBA8 : GL_RGB8) : format;
}

}  // namespace lanegl
