#include "pipeline/geometry/corner_lister.hpp"

#include <algorithm>
#include <numeric>

namespace lanegl {
namespace {

Run runWith(const PrimitiveSource& source, uint32_t primitive) {
    if (!source.indexed) return source.vertices;
    Run run = source.indexed->firstRuns[primitive / chunkPrimitives];
    while (primitive - run.firstPrimitive >= source.topology->primitiveCount(run.length))
        run = source.indexed->runAfter(run);
    return run;
}

}  // namespace

void CornerLister::readVertexIds(const PrimitiveSource& source, uint32_t position, uint32_t count,
                                 uint32_t* out) const {
    if (source.indexed)
        kernels.widenIndices(source.indices + size_t(position) * source.bytesPerIndex, source.bytesPerIndex, count,
                             out);
    else
        std::iota(out, out + count, position);
}

const uint32_t* CornerLister::list(const PrimitiveSource& source, uint32_t first, uint32_t count) {
    const Topology topology = *source.topology;
    const uint32_t corners = topology.corners(), overreach = topology.overreach();
    uint32_t* out = cornerIds.data();
    for (Run run = runWith(source, first); count > 0;) {
        const uint32_t skipped = first - run.firstPrimitive;
        const uint32_t taken = std::min(count, topology.primitiveCount(run.length) - skipped);
        const uint32_t from = skipped > 0 ? skipped * topology.step - overreach : 0;
        const uint32_t end = (skipped + taken - 1) * topology.step + topology.shortestRun + overreach;
        const uint32_t length = std::min(end, run.length) - from;
        if (topology.isList()) {
            readVertexIds(source, run.start + from, length, out);
            out += length;
        } else {
            uint32_t firstOfRun;
            readVertexIds(source, run.start, 1, &firstOfRun);
            readVertexIds(source, run.start + from, length, runIds.data());
            for (uint32_t primitive = skipped; primitive < skipped + taken; ++primitive)
                for (uint32_t corner = 0; corner < corners; ++corner) {
                    const uint32_t position = topology.position(primitive, corner, run.length);
                    *out++ = position == 0 ? firstOfRun : runIds[position - from];
                }
        }
        first += taken;
        count -= taken;
        if (count > 0) run = source.indexed->runAfter(run);
    }
    return cornerIds.data();
}

}  // namespace lanegl
