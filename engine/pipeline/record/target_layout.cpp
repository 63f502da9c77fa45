#include "pipeline/record/target_layout.hpp"

#include <algorithm>

#include "pipeline/record/depth_compression.hpp"

namespace lanegl {

TargetLayout::TargetLayout(const RenderTarget& target, Isa isa)
    : target(target), isa(isa), compression(DepthCompression::of(target)) {
    for (int i = 0; i < maxDrawBuffers; ++i) colors[i] = add(target.colors[i]);
    depth = add(target.depth);
    stencil = add(target.stencil);
    if (!images.empty()) samples = images.front().samples();
}

int TargetLayout::add(Attachment attachment) {
    if (!attachment.image) return absent;
    const auto known = std::ranges::find(images, attachment, &TargetImage::attachment);
    if (known != images.end()) return int(known - images.begin());

    const Image& image = *attachment.image;
    const TexelCodec codec = image.format.isColor() ? kernels<TexelKernels>(isa).codec(image.format) : TexelCodec{};
    images.push_back({attachment, codec, tileWords});
    tileWords += size_t(image.format.words()) * image.shape.samples * planeWords;
    return int(images.size()) - 1;
}

uint32_t TargetLayout::placesOf(const Image& image) const {
    uint32_t places = 0;
    const int faces = target.cubes.empty() ? 1 : target.layers;
    for (int i = 0; i < int(images.size()); ++i)
        for (int face = 0; face < faces; ++face) places |= uint32_t(attachmentOf(i, face).image == &image) << i;
    return places;
}

TexelWords changedBits(const TexelFormat& format, const std::array<bool, 4>& colorMask) {
    TexelWords bits{};
    bool passesAll = true;
    for (int i = 0; i < 4; ++i) {
        const Channel channel = format.color[i];
        if (channel.bits == 0) continue;
        passesAll &= colorMask[i];
        if (colorMask[i]) bits[channel.word()] |= channel.mask();
    }
    return passesAll ? everyBit : bits;
}

}  // namespace lanegl
