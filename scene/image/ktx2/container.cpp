#include "image/ktx2/container.hpp"

#include <algorithm>
#include <bit>
#include <climits>

#include "image/fields.hpp"

namespace lanegl::scene::image::ktx2 {
namespace {

// The colour models and channel types of the Khronos Data Format Specification.
enum ColorModel { Etc1sModel = 163, UastcModel = 166 };
constexpr size_t noChannel = 16;

struct Descriptor {
    size_t colorModel;
    bool isPremultiplied;
    bool isFloat;
    std::array<size_t, 2> channelTypes;
};

struct BasisLayout {
    ColorModel colorModel;
    std::array<size_t, 2> channelTypes;
    int channels;
    ChannelMapping mapping;
};

constexpr BasisLayout basisLayouts[] = {
    {Etc1sModel, {0, noChannel}, 3, {'r', 'g', 'b', '1'}},  // RGB
    {Etc1sModel, {0, 15}, 4, {'r', 'g', 'b', 'a'}},         // RGB and AAA
    {Etc1sModel, {3, noChannel}, 3, {'r', 'r', 'r', '1'}},  // RRR
    {Etc1sModel, {3, 15}, 4, {'r', 'r', 'r', 'a'}},         // RRR and AAA
    {Etc1sModel, {3, 4}, 4, {'r', 'a', '0', '1'}},          // RRR and GGG
    {UastcModel, {0, noChannel}, 4, {'r', 'g', 'b', '1'}},  // RGB
    {UastcModel, {3, noChannel}, 4, {'r', 'g', 'b', 'a'}},  // RGBA
    {UastcModel, {4, noChannel}, 4, {'r', 'r', 'r', '1'}},  // RRR
    {UastcModel, {5, noChannel}, 4, {'r', 'a', '0', '1'}},  // RRRG
    {UastcModel, {6, noChannel}, 4, {'r', 'g', '0', '1'}},  // RG
};

struct ByteLayout {
    size_t unorm, srgb;  // values of VkFormat
    int channels;
    ChannelMapping mapping;
};

constexpr ByteLayout byteLayouts[] = {
    {9, 15, 1, {'r', '0', '0', '1'}},  {16, 22, 2, {'r', 'g', '0', '1'}}, {23, 29, 3, {'r', 'g', 'b', '1'}},
    {30, 36, 3, {'b', 'g', 'r', '1'}}, {37, 43, 4, {'r', 'g', 'b', 'a'}}, {44, 50, 4, {'b', 'g', 'r', 'a'}},
};

constexpr std::pair<size_t, const char*> otherColorModels[] = {
    {128, "BC1"},       {129, "BC2"},       {130, "BC3"},    {131, "BC4"},   {132, "BC5"},   {133, "BC6H"},
    {134, "BC7"},       {160, "ETC1"},      {161, "ETC2"},   {162, "ASTC"},  {164, "PVRTC"}, {165, "PVRTC2"},
    {167, "UASTC HDR"}, {168, "UASTC HDR"}, {169, "XUASTC"}, {170, "XUBC7"},
};

[[noreturn]] void refuseKind(const std::string& kind) {
    refuse(format, kind + " is not supported, only a 2D image in ETC1S, UASTC LDR 4x4 or plain bytes");
}

Descriptor readDescriptor(File bytes) {
    constexpr size_t headerBytes = 24, sampleBytes = 16;
    const auto field = [&](size_t offset, size_t length = 1) {
        if (4 + offset + length > bytes.size()) refuse(format, "the format descriptor is damaged");
        return readLittleEndian(bytes.subspan(4 + offset, length));  // after the total size
    };
    const size_t first = field(headerBytes + 3);
    const bool hasSecond = field(6, 2) >= headerBytes + 2 * sampleBytes;
    return {.colorModel = field(8),
            .isPremultiplied = (field(11) & 1) != 0,
            .isFloat = (first & 0x80) != 0,
            .channelTypes = {first & 15, hasSecond ? field(headerBytes + sampleBytes + 3) & 15 : noChannel}};
}

void setEncoding(Container& container, size_t vkFormat, const Descriptor& descriptor) {
    const auto use = [&](Encoding encoding, const auto& layout) {
        container.encoding = encoding;
        container.channels = layout.channels;
        container.mapping = layout.mapping;
    };
    for (const ByteLayout& layout : byteLayouts)
        if (vkFormat == layout.unorm || vkFormat == layout.srgb) return use(Encoding::Bytes, layout);
    for (const BasisLayout& layout : basisLayouts)
        if (vkFormat == 0 && descriptor.colorModel == layout.colorModel &&
            descriptor.channelTypes == layout.channelTypes)
            return use(layout.colorModel == Etc1sModel ? Encoding::Etc1s : Encoding::Uastc, layout);
    for (const auto& [colorModel, name] : otherColorModels)
        if (descriptor.colorModel == colorModel) refuseKind(name);
    if (vkFormat != 0) refuseKind((descriptor.isFloat ? "HDR in VkFormat " : "VkFormat ") + std::to_string(vkFormat));
    refuseKind("colour model " + std::to_string(descriptor.colorModel) + " with channel type " +
               std::to_string(descriptor.channelTypes[0]));
}

// Empty if there is none. Without the zero that ends a text.
std::string_view findValue(File metadata, std::string_view key) {
    for (Fields entries(format, metadata); entries.left() >= 4;) {
        const size_t length = entries.number(4);
        std::string_view entry = asText(entries.take(std::min(length, entries.left())));
        entries.take(std::min(-length % 4, entries.left()));
        if (entry.find('\0') != key.size() || !entry.starts_with(key)) continue;
        entry.remove_prefix(key.size() + 1);
        return entry.substr(0, entry.find('\0'));
    }
    return {};
}

ChannelMapping swizzled(ChannelMapping mapping, std::string_view swizzle) {
    if (swizzle.empty()) return mapping;
    if (swizzle.size() != 4 || swizzle.find_first_not_of("rgba01") != std::string_view::npos)
        refuse(format, "KTXswizzle is not four of r, g, b, a, 0 and 1");
    const std::array sources{mapping[0], mapping[1], mapping[2], mapping[3], '0', '1'};
    std::ranges::transform(swizzle, mapping.begin(),
                           [&](char name) { return sources[std::string_view("rgba01").find(name)]; });
    return mapping;
}

}  // namespace

Container readContainer(File file) {
    Container container{};
    Fields header(format, file);
    header.take(signature.size());
    const size_t vkFormat = header.number(4);
    header.take(4);  // typeSize
    const auto side = [&] { return int(std::min<size_t>(header.number(4), INT_MAX)); };
    container.size = {side(), std::max(side(), 1)};  // a 1D image has no height
    const size_t depth = header.number(4), layers = header.number(4), faces = header.number(4);
    const size_t levels = std::max<size_t>(header.number(4), 1), scheme = header.number(4);
    const File descriptorBytes = header.partOf(file, 4), metadata = header.partOf(file, 4);
    container.globalData = header.partOf(file, 8);

    if (faces > 1) refuseKind("a cube map");
    if (depth > 1) refuseKind("a 3D texture");
    if (layers > 1) refuseKind("an array or video");
    const Descriptor descriptor = readDescriptor(descriptorBytes);
    setEncoding(container, vkFormat, descriptor);
    const bool isBasisLz = scheme == size_t(Supercompression::BasisLz);
    if (scheme > size_t(Supercompression::Zlib) || isBasisLz != (container.encoding == Encoding::Etc1s))
        refuse(format, "supercompression scheme " + std::to_string(scheme) + " is not supported for this encoding");
    container.supercompression = Supercompression(scheme);
    container.mapping = swizzled(container.mapping, findValue(metadata, "KTXswizzle"));
    container.isPremultiplied = descriptor.isPremultiplied;
    container.isTopDown = std::string_view("rd").starts_with(findValue(metadata, "KTXorientation").substr(0, 2));

    if (levels > size_t(std::bit_width(unsigned(std::max(container.size.width, container.size.height)))))
        refuse(format, "there are more levels than an image of this size can have");
    while (container.levels.size() < levels) {
        container.levels.push_back(header.partOf(file, 8));
        header.take(8);  // the uncompressed length, which follows from the size
    }
    return container;
}

}  // namespace lanegl::scene::image::ktx2
