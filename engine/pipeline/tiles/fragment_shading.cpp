#include "pipeline/tiles/fragment_shading.hpp"

#include <algorithm>
#include <bit>

namespace lanegl {

FragmentInputs FragmentShading::inputRows(const ProgramInterface& interface) {
    const auto rowIf = [&](bool isRead, int row) { return isRead ? &inputs[row] : nullptr; };
    return {&inputs[coverageRow], &inputs[fragmentVaryingRow], rowIf(interface.readsFragCoord, fragCoordRow),
            rowIf(interface.readsFrontFacing, frontFacingRow), rowIf(interface.readsPointCoord, pointCoordRow)};
}

// GL leaves them undefined, but what another draw left in these rows would differ from run to run.
void FragmentShading::fillMissingComponents(const DrawState& state) {
    for (const ColorOutput& output : state.colorOutputs()) {
        const Slot& slot = state.interface.outputSlots[output.location];
        const uint32_t one = slot.base == GL_FLOAT ? std::bit_cast<uint32_t>(1.0f) : 1;
        for (int component = slot.components; component < 4; ++component)
            std::ranges::fill(outputs[colorRow + 4 * output.location + component].lanes, component == 3 ? one : 0);
    }
}

// A batch reads the tile before it writes, so it must end before a quad that returns to one of its samples.
int FragmentShading::countWithoutOverlap(const Fragments& quads) {
    if (quads.primitives[0] == quads.primitives[quads.count - 1]) return quads.count;
    const auto claimed = [&](int i) -> uint16_t& {
        return claimedSamples[(quads.places[i] & Fragments::positionMask) / 4];
    };
    int count = 0;
    for (; count < quads.count; ++count) {
        const uint32_t samples = quads.places[count] >> Fragments::coverageShift;
        if (claimed(count) & samples) break;
        claimed(count) |= samples;
    }
    for (int i = 0; i < count; ++i) claimed(i) = 0;
    return count;
}

int FragmentShading::testShaded(const DrawState& state, const TileDraw& tile, const Fragments& batch) {
    const auto rowIf = [&](bool isWritten, int row) { return isWritten ? &outputs[row] : nullptr; };
    const ShaderVerdict verdict = {rowIf(state.interface.discards, keptRow),
                                   rowIf(state.interface.writesDepth, fragDepthRow),
                                   rowIf(state.alphaToCoverage, colorRow + 3)};
    return raster.testShaded(tile, state.tests, batch, verdict, inputs[coverageRow]);
}

uint64_t FragmentShading::shade(const DrawRecord& draw, const TileDraw& tile, const Fragments& fragments) {
    const DrawState& state = *draw.state;
    const FragmentInputs rows = inputRows(state.interface);
    fillMissingComponents(state);

    const int fullBatch = fragments.areQuads ? batchLanes / 4 : batchLanes;
    uint64_t passed = 0;
    for (int first = 0; first < fragments.count;) {
        Fragments batch = fragments.slice(first, std::min(fullBatch, fragments.count - first));
        if (state.shading != Shading::WhenVisible) batch.count = countWithoutOverlap(batch);
        first += batch.count;

        raster.interpolate(tile, batch, rows);
        if (!runner.run(state.code, state.code.fragment, draw.program.bindings, inputs.data(), outputs.data(),
                        batch.lanes()))
            break;
        if (state.shading == Shading::BeforeTests) passed += testShaded(state, tile, batch);
        for (const ColorOutput& output : state.colorOutputs())
            blend.writeColors(images.toWrite(output.image),
                              {output.changedBits, output.blends ? &state.source.blend : nullptr}, batch,
                              &outputs[colorRow + 4 * output.location], *rows.coverage);
    }
    return passed;
}

}  // namespace lanegl
