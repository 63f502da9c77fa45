// Every format and type that go together (OpenGL 3.3, tables 3.2, 3.3 and 3.5).
#include "desktop/pixel_formats.hpp"

namespace lanegl::desktop {
namespace {

using enum ChannelKind;

struct PixelFormat {
    GLenum name;
    std::string_view components;  // in order: red, green, blue, alpha, luminance or depth
    bool isInteger = false;
};

constexpr PixelFormat pixelFormats[] = {
    {GL_RGBA, "rgba"},
    {GL_RGB, "rgb"},
    {GL_DEPTH_COMPONENT, "d"},
    {GL_RED, "r"},
    {GL_GREEN, "g"},
    {GL_BLUE, "b"},
    {GL_ALPHA, "a"},
    {GL_RG, "rg"},
    {GL_BGR, "bgr"},
    {GL_BGRA, "bgra"},
    {GL_LUMINANCE, "l"},
    {GL_LUMINANCE_ALPHA, "la"},
    {GL_RGBA_INTEGER, "rgba", true},
    {GL_RGB_INTEGER, "rgb", true},
    {GL_RED_INTEGER, "r", true},
    {GL_GREEN_INTEGER, "g", true},
    {GL_BLUE_INTEGER, "b", true},
    {GL_ALPHA_INTEGER, "a", true},
    {GL_RG_INTEGER, "rg", true},
    {GL_BGR_INTEGER, "bgr", true},
    {GL_BGRA_INTEGER, "bgra", true},
    {GL_STENCIL_INDEX, "r", true},
};

enum class Order { Separate, FirstHighest, FirstLowest };

struct PixelType {
    GLenum name;
    ChannelKind kind;  // in a format that is not of integers
    int bytes;
    Order order = Order::Separate;
    std::array<uint8_t, 4> packedBits{};  // by component
};

constexpr PixelType pixelTypes[] = {
    {GL_UNSIGNED_BYTE, Unorm, 1},
    {GL_BYTE, Snorm, 1},
    {GL_UNSIGNED_SHORT, Unorm, 2},
    {GL_SHORT, Snorm, 2},
    {GL_UNSIGNED_INT, Unorm, 4},
    {GL_INT, Snorm, 4},
    {GL_HALF_FLOAT, Float, 2},
    {GL_FLOAT, Float, 4},
    {GL_UNSIGNED_BYTE_3_3_2, Unorm, 1, Order::FirstHighest, {3, 3, 2}},
    {GL_UNSIGNED_BYTE_2_3_3_REV, Unorm, 1, Order::FirstLowest, {3, 3, 2}},
    {GL_UNSIGNED_SHORT_5_6_5, Unorm, 2, Order::FirstHighest, {5, 6, 5}},
    {GL_UNSIGNED_SHORT_5_6_5_REV, Unorm, 2, Order::FirstLowest, {5, 6, 5}},
    {GL_UNSIGNED_SHORT_4_4_4_4, Unorm, 2, Order::FirstHighest, {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_4_4_4_4_REV, Unorm, 2, Order::FirstLowest, {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_5_5_5_1, Unorm, 2, Order::FirstHighest, {5, 5, 5, 1}},
    {GL_UNSIGNED_SHORT_1_5_5_5_REV, Unorm, 2, Order::FirstLowest, {5, 5, 5, 1}},
    {GL_UNSIGNED_INT_8_8_8_8, Unorm, 4, Order::FirstHighest, {8, 8, 8, 8}},
    {GL_UNSIGNED_INT_8_8_8_8_REV, Unorm, 4, Order::FirstLowest, {8, 8, 8, 8}},
    {GL_UNSIGNED_INT_10_10_10_2, Unorm, 4, Order::FirstHighest, {10, 10, 10, 2}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, Unorm, 4, Order::FirstLowest, {10, 10, 10, 2}},
};

bool goTogether(const PixelFormat& format, const PixelType& type) {
    if (type.order != Order::Separate)
        return type.packedBits[3] ? format.components.size() == 4 : format.components == "rgb";
    return type.kind != Float || !format.isInteger || format.name == GL_STENCIL_INDEX;
}

TexelFormat texelOf(const PixelFormat& format, const PixelType& type) {
    const bool isPacked = type.order != Order::Separate;
    const int count = int(format.components.size());
    const ChannelKind integerKind = type.kind == Unorm ? Uint : type.kind == Snorm ? Int : Float;
    TexelFormat texel = {.name = GL_NONE,
                         .bytes = isPacked ? type.bytes : count * type.bytes,
                         .kind = format.isInteger ? integerKind : type.kind};
    for (int index = 0, bitsBefore = 0; index < count; ++index) {
        const int bits = isPacked ? type.packedBits[index] : 8 * type.bytes;
        const int offset = type.order == Order::FirstHighest ? 8 * type.bytes - bitsBefore - bits : bitsBefore;
        const Channel field{uint8_t(offset), uint8_t(bits)};
        switch (const char component = format.components[index]) {
            case 'd': texel.depth = field; break;
            case 'l': texel.color = {field, field, field}; break;
            default: texel.color[std::string_view("rgba").find(component)] = field;
        }
        bitsBefore += bits;
    }
    return texel;
}

std::vector<ClientLayout> listLayouts() {
    std::vector<ClientLayout> layouts;
    for (const PixelFormat& format : pixelFormats) {
        for (const PixelType& type : pixelTypes)
            if (goTogether(format, type))
                layouts.push_back({format.name, type.name, type.bytes, texelOf(format, type)});
    }
    layouts.insert(layouts.end(), {*findClientLayout(GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV),
                                   *findClientLayout(GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV),
                                   *findClientLayout(GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8),
                                   *findClientLayout(GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV)});
    return layouts;
}

}  // namespace

const ClientLayout& pixelLayout(GLenum format, GLenum type) {
    static const std::vector<ClientLayout> layouts = listLayouts();
    const auto found = std::ranges::find_if(
        layouts, [&](const ClientLayout& layout) { return layout.format == format && layout.type == type; });
    if (found != layouts.end()) return *found;

    if (std::ranges::count(layouts, format, &ClientLayout::format) == 0) failEnum("format", format);
    if (std::ranges::count(layouts, type, &ClientLayout::type) == 0) failEnum("type", type);
    const auto* row = std::ranges::find(pixelTypes, type, &PixelType::name);
    const bool isPacked = row == std::end(pixelTypes) || row->order != Order::Separate;
    fail(isPacked && format != GL_DEPTH_STENCIL ? GL_INVALID_OPERATION : GL_INVALID_ENUM, "format ", Hex{format},
         " cannot have type ", Hex{type});
}

void requireSameKind(const ClientLayout& layout, const TexelFormat& stored) {
    const bool suits = stored.isColor() ? holdsColors(layout) && layout.texel.isInteger() == stored.isInteger()
                                        : layout.texel.depth.bits > 0;
    if (suits) return;
    fail(GL_INVALID_OPERATION, "format is ", Hex{layout.format}, ", but the image holds ",
         !stored.isColor()    ? "depth"
         : stored.isInteger() ? "integer colours"
                              : "colours that are not integers");
}

}  // namespace lanegl::desktop
