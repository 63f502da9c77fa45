#include "pipeline/record/clears.hpp"

#include <algorithm>
#include <bit>

#include "platform/float_mode.hpp"

namespace lanegl {
namespace {

TexelWords packTexel(const TexelFormat& format, const std::array<uint32_t, 4>& value, Isa isa) {
    Row channels[4]{}, words[4]{};
    for (int i = 0; i < 4; ++i) channels[i].lanes[0] = value[i];
    kernels<TexelKernels>(isa).codec(format).pack(format, channels, words, 1);
    return {words[0].lanes[0], words[1].lanes[0], words[2].lanes[0], words[3].lanes[0]};
}

void setField(TexelWords& words, Channel field, uint32_t value) {
    words[field.word()] |= (value << field.offset % 32) & field.mask();
}

// Depth and stencil may share an image, and clearing both at once spares loading it.
void clearDepthStencil(const ClearCommand& command, const TargetLayout& layout, ClearRecord& record) {
    const TexelFormat& format = layout.images[record.image].format();
    const DepthStencilState& masks = command.state.depthStencil;
    TexelWords allFields{};
    if (format.depth.bits > 0) setField(allFields, format.depth, ~0u);
    if (format.stencil.bits > 0) setField(allFields, format.stencil, ~0u);

    if (record.image == layout.depth && command.depth && masks.depthWrite) {
        const float depth = *command.depth > 0 ? std::min(*command.depth, 1.0f) : 0.0f;
        record.texel = packTexel(format, {std::bit_cast<uint32_t>(depth)}, layout.isa);
        setField(record.changedBits, format.depth, ~0u);
    }
    if (record.image == layout.stencil && command.stencil) {
        setField(record.texel, format.stencil, uint32_t(*command.stencil));
        setField(record.changedBits, format.stencil, masks.front.writeMask);
    }
    if (record.changedBits == allFields) record.changedBits = everyBit;
}

}  // namespace

void appendClears(const ClearCommand& command, const TargetLayout& layout, uint32_t beforeDraw,
                  std::vector<ClearRecord>& out) {
    const RasterState& raster = command.state.raster;
    const Rect area = raster.scissorTest ? raster.scissor.within(layout.bounds()) : layout.bounds();
    if (area.isEmpty()) return;

    const FloatMode mode;
    for (int image = 0; image < int(layout.images.size()); ++image) {
        const TexelFormat& format = layout.images[image].format();
        ClearRecord record = {beforeDraw, image, area};
        if (!format.isColor()) clearDepthStencil(command, layout, record);
        for (int buffer = 0; buffer < maxDrawBuffers; ++buffer) {
            if (layout.colors[buffer] != image || (command.drawBuffers >> buffer & 1) == 0) continue;
            record.texel =
                packTexel(command.state.encodesSrgb ? format : withoutSrgb(format), command.color, layout.isa);
            record.changedBits = changedBits(format, command.state.blends[buffer].colorMask);
        }
        if (record.changedBits != TexelWords{}) out.push_back(record);
    }
}

}  // namespace lanegl
