#include "pipeline/tiles/fragment_shading.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "platform/stats.hpp"

namespace lanegl {
namespace {

void countLanes(int shaded) { stats::count(stats::Counter::FragmentLanes, roundUp(shaded, maxLanes)); }

constexpr auto floatOne = std::bit_cast<uint32_t>(1.0f);

// Calls use(firstRow, slot) once for each of the shader's colours that reaches an image.
template <class Use>
void forEachColor(const DrawState& state, Use use) {
    for (const ColorOutput& output : state.colorOutputs()) {
        const int firstRow = colorRow + 4 * output.location;
        use(firstRow, state.interface.outputSlots[output.location]);
        if (output.write.blend && output.write.blend->hasSecondSource)
            use(secondColorRow, state.interface.secondColorSlot);
        if (state.interface.broadcastsColor) return;
    }
}

}  // namespace

FragmentShading::FragmentShading(TileImages& images, Watchdog& watchdog, Isa isa)
    : images(images),
      raster(kernels<RasterKernels>(isa)),
      compaction(kernels<CompactionKernels>(isa)),
      blend(kernels<BlendKernels>(isa)),
      runner(watchdog) {}

FragmentInputs FragmentShading::inputRows(const DrawState& state) {
    const ProgramInterface& interface = state.interface;
    const auto rowIf = [&](bool isRead, int row) { return isRead ? &inputs[row] : nullptr; };
    return {&inputs[coverageRow],
            &inputs[fragmentVaryingRow],
            rowIf(interface.readsFragCoord, fragCoordRow),
            rowIf(interface.readsFrontFacing, frontFacingRow),
            rowIf(interface.readsPointCoord, pointCoordRow),
            !state.code.readsFragCoordZw};
}

// GL leaves them undefined, but what another draw left in these rows would differ from run to run.
void FragmentShading::fillMissingComponents(const DrawState& state) {
    forEachColor(state, [&](int firstRow, const Slot& slot) {
        const uint32_t one = slot.base == GL_FLOAT ? floatOne : 1;
        for (int component = slot.components; component < 4; ++component)
            std::ranges::fill(outputs[firstRow + component].lanes, component == 3 ? one : 0);
    });
}

// Of the colours that are floats.
std::span<Row* const> FragmentShading::alphaRows(const DrawState& state) {
    size_t count = 0;
    forEachColor(state, [&](int firstRow, const Slot& slot) {
        if (slot.base == GL_FLOAT) alphas[count++] = &outputs[firstRow + 3];
    });
    return {alphas.data(), count};
}

void FragmentShading::runLateTests(const DrawState& state, const TileDraw& tile, const Fragments& batch,
                                   uint64_t* passed) {
    const auto rowIf = [&](bool isWritten, int row) { return isWritten ? &outputs[row] : nullptr; };
    const LateTestInputs shaded = {rowIf(state.interface.discards, keptRow),
                                   rowIf(state.interface.writesDepth, fragDepthRow),
                                   rowIf(state.alphaToCoverage, colorRow + 3)};
    raster.runLateTests(tile, state.tests, batch, shaded, inputs[coverageRow], passed);
}

void FragmentShading::writeColors(const DrawState& state, const Fragments& batch) {
    if (state.alphaToOne)
        for (Row* alpha : alphaRows(state)) std::ranges::fill(alpha->lanes, floatOne);
    for (const ColorOutput& output : state.colorOutputs())
        blend.writeColors(images.toWrite(output.image), output.write, batch, &outputs[colorRow + 4 * output.location],
                          inputs[coverageRow]);
}

void FragmentShading::shadeAsListed(const DrawRecord& draw, const TileDraw& tile, const Fragments& fragments,
                                    uint64_t* passed) {
    const DrawState& state = *draw.state;
    const FragmentInputs rows = inputRows(state);
    const int fullBatch = fragments.areQuads ? batchLanes / 4 : batchLanes;
    for (int first = 0; first < fragments.count; first += fullBatch) {
        const Fragments batch = fragments.slice(first, std::min(fullBatch, fragments.count - first));
        raster.interpolate(tile, batch, rows);
        countLanes(batch.lanes());
        if (!runner.run(state.code, state.code.fragment, draw.program.bindings, inputs.data(), outputs.data(),
                        batch.lanes()))
            return;
        if (state.setup.lineShape == LineShape::Smooth) {
            fillMissingComponents(state);  // the last batch scaled them
            raster.smoothLines(tile, batch, alphaRows(state));
        }
        if (state.order == ShadingOrder::BeforeTests) runLateTests(state, tile, batch, passed);
        writeColors(state, batch);
    }
}

bool FragmentShading::gainsByCompaction(const DrawRecord& draw, const Fragments& fragments) const {
    const PrepassLayout& layout = draw.state->code.prepassLayout;
    if (draw.state->order != ShadingOrder::Deferred || !fragments.areQuads || fragments.lanes() <= 2 * maxLanes ||
        layout.paysBelowPercent == 0)
        return false;
    if (layout.needsQuadsWord >= 0 && draw.program.bindings.uniforms[layout.needsQuadsWord]) return false;
    return 100 * compaction.countLive(fragments) < layout.paysBelowPercent * fragments.lanes();
}

bool FragmentShading::flushCompacted(const DrawRecord& draw, CompactedBatch& pixels) {
    const DrawState& state = *draw.state;
    const int count = std::exchange(pixels.count, 0);
    countLanes(count);
    if (!runner.run(state.code, state.code.fragment, draw.program.bindings, pixels.rows, outputs.data(), count, true))
        return false;
    writeColors(state, {.places = pixels.places.data(), .count = count, .areQuads = false});
    return true;
}

void FragmentShading::shadeCompacted(const DrawRecord& draw, const TileDraw& tile, const Fragments& quads) {
    const MachineCode& code = draw.state->code;
    const FragmentInputs rows = inputRows(*draw.state);
    const int firstRow = rows.fragCoord                        ? fragCoordRow
                         : rows.frontFacing || rows.pointCoord ? frontFacingRow
                                                               : int(fragmentVaryingRow);
    CompactedBatch pixels{.rows = compactedInputs.data()};
    for (int first = 0; first < quads.count; first += batchLanes / 4) {
        const Fragments batch = quads.slice(first, std::min(batchLanes / 4, quads.count - first));
        raster.interpolate(tile, batch, rows);
        if (code.prepass.entry &&
            !runner.run(code, code.prepass, draw.program.bindings, inputs.data(), inputs.data(), batch.lanes()))
            return;
        for (int lane = 0; lane < batch.lanes();) {
            lane = compaction.compact(batch, lane, inputs.data(), firstRow, code.prepassLayout.endRow, pixels);
            if (lane < batch.lanes() && !flushCompacted(draw, pixels)) return;
        }
    }
    flushCompacted(draw, pixels);
}

void FragmentShading::shade(const DrawRecord& draw, const TileDraw& tile, const Fragments& fragments,
                            uint64_t* passed) {
    const stats::During stage(stats::Stage::Fragments);
    if (stats::isOn)
        stats::add(stats::Counter::LiveFragmentLanes,
                   fragments.areQuads ? compaction.countLive(fragments) : fragments.count);
    fillMissingComponents(*draw.state);
    if (gainsByCompaction(draw, fragments))
        shadeCompacted(draw, tile, fragments);
    else
        shadeAsListed(draw, tile, fragments, passed);
}

}  // namespace lanegl
