#include "kernels/texel/format_table.hpp"

namespace lanegl {

std::span<const TexelFormat> texelFormats() { return formats::table; }

const TexelFormat* findTexelFormat(GLenum sizedInternalFormat) {
    const auto* row = std::ranges::find(formats::table, sizedInternalFormat, &TexelFormat::name);
    return row == std::end(formats::table) ? nullptr : row;
}

}  // namespace lanegl
