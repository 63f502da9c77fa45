#include "pipeline/geometry/feedback.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <vector>

#include "pipeline/geometry/corner_lister.hpp"
#include "pipeline/geometry/geometry_shading.hpp"
#include "pipeline/record/feedback_records.hpp"
#include "platform/pool.hpp"
#include "platform/stats.hpp"

namespace lanegl {
namespace {

constexpr size_t verticesPerTask = 16384;
// Output that is larger than this would only push everything else out of the caches.
constexpr size_t mostCachedBytes = 16 << 20;
// So many pieces of a geometry shader's output wait for their places at once.
constexpr size_t piecesPerThread = 4;

class Capturer {
public:
    Capturer(const DrawRecord& draw, Capture& capture, Isa isa, Workers& workers, Watchdog& watchdog)
        : draw(draw), capture(capture), isa(isa), workers(workers), watchdog(watchdog) {}

    void captureVertexShader();
    void captureGeometryShader(bool firstVertexProvokes);

private:
    struct GeometryCapturer {
        GeometryCapturer(Watchdog& watchdog, Isa isa) : assembler(kernels<SetupKernels>(isa)), shading(watchdog, isa) {}

        Assembler assembler;
        GeometryShading shading;
    };

    // What a geometry shader makes of one piece.
    struct Emitted {
        uint64_t primitives = 0;
        std::array<std::vector<std::byte>, maxFeedbackBuffers> records;
        uint64_t firstWritten = 0, written = 0;
    };

    size_t recordBytes(size_t buffer) const { return rowsByBuffer[buffer].size() * sizeof(uint32_t); }
    void writeRecords(size_t buffer, const Row* outputs, int count, std::byte* to, bool bypassesCache = false) const;
    void capturePrimitives(uint64_t begin, uint64_t end);
    void keep(const Chunk& chunk, GeometryShading& shading, Emitted& emitted) const;

    const DrawRecord& draw;
    Capture& capture;
    const Isa isa;
    Workers& workers;
    Watchdog& watchdog;
    const FetchKernels& fetch = kernels<FetchKernels>(isa);
    const std::vector<std::vector<int>> rowsByBuffer = feedbackRecords(*draw.program.interface);
    const size_t corners = size_t(outputKind(*draw.program.interface, draw.primitives.topology->mode));
};

void Capturer::writeRecords(size_t buffer, const Row* outputs, int count, std::byte* to, bool bypassesCache) const {
    std::array<const uint32_t*, maxFeedbackComponents> planes;
    std::ranges::transform(rowsByBuffer[buffer], planes.begin(), [&](int row) { return &outputs[row].lanes[0]; });
    fetch.interleave(planes.data(), int(rowsByBuffer[buffer].size()), count, to, bypassesCache);
}

// They count through all instances. A vertex is shaded for each corner that it is at.
void Capturer::capturePrimitives(uint64_t begin, uint64_t end) {
    const stats::During stage(stats::Stage::Vertices);
    const PrimitiveSource& source = draw.primitives;
    const bool isInOrder = !source.indexed && source.topology->isList();
    const auto lister = isInOrder ? nullptr : std::make_unique<CornerLister>(kernels<SetupKernels>(isa));
    VertexShading shading(watchdog);
    shading.begin(draw.program);
    for (uint64_t next = begin; next < end;) {
        const auto within = uint32_t(next % source.count);
        const auto primitives =
            uint32_t(std::min<uint64_t>(end - next, std::min(source.count - within, source.chunkSize())));
        const VertexSequence sequence = {isInOrder ? uint32_t(source.vertices.start + within * corners) : 0,
                                         isInOrder ? nullptr : lister->list(source, within, primitives),
                                         uint32_t(next / source.count), int(primitives * corners)};
        for (int first = 0; first < sequence.verticesPerInstance; first += batchLanes) {
            const int count = std::min(batchLanes, sequence.verticesPerInstance - first);
            if (!shading.shade(sequence, first, count)) return;
            for (size_t buffer = 0; buffer < rowsByBuffer.size(); ++buffer)
                writeRecords(buffer, shading.outputs(), count,
                             capture.places[buffer] + (next * corners + first) * recordBytes(buffer),
                             capture.written * corners * recordBytes(buffer) > mostCachedBytes);
        }
        next += primitives;
    }
}

void Capturer::captureVertexShader() {
    capture.generated = uint64_t(draw.primitives.count) * draw.instances;
    capture.written = std::min(capture.generated, capture.room);
    workers.forRanges(capture.written, verticesPerTask / std::bit_ceil(corners), [&](size_t begin, size_t end) {
        capturePrimitives(begin, end);
        fetch.finishStreaming();
    });
}

void Capturer::keep(const Chunk& chunk, GeometryShading& shading, Emitted& emitted) const {
    const int cornerCount = chunk.primitives * int(corners);
    for (int first = 0; first < cornerCount; first += batchLanes) {
        const int count = std::min(batchLanes, cornerCount - first);
        Row ids{};
        for (int lane = 0; lane < count; ++lane) ids.lanes[lane] = chunk.vertexIds[chunk.corners[first + lane]];
        const Row* outputs = shading.gather(ids.lanes, count);
        for (size_t buffer = 0; buffer < rowsByBuffer.size(); ++buffer) {
            std::vector<std::byte>& records = emitted.records[buffer];
            const size_t before = records.size();
            records.resize(before + count * recordBytes(buffer));
            writeRecords(buffer, outputs, count, &records[before]);
        }
    }
}

// Where a piece's output goes is known only when all before it are done. So pieces run in waves, and keep their records
// until the wave ends.
void Capturer::captureGeometryShader(bool firstVertexProvokes) {
    const uint64_t pieces = draw.pieceCount();
    std::vector<Emitted> wave(std::min<uint64_t>(pieces, piecesPerThread * workers.count()));
    Pool<GeometryCapturer> capturers;
    for (uint64_t first = 0; first < pieces && !watchdog.hasFired(); first += wave.size()) {
        const bool hasRoom = capture.written < capture.room;
        if (!hasRoom && !capture.countsAll) return;
        wave.resize(std::min<uint64_t>(wave.size(), pieces - first));
        workers.forEach(wave.size(), [&](size_t i) {
            Pool<GeometryCapturer>::Loan own(capturers, nullptr, watchdog, isa);
            wave[i].primitives = 0;
            for (std::vector<std::byte>& records : wave[i].records) records.clear();
            own->shading.begin(draw.program, own->assembler.assemblePiece(draw, first + i), firstVertexProvokes);
            while (const std::optional<Chunk> chunk = own->shading.nextChunk()) {
                wave[i].primitives += chunk->primitives;
                if (hasRoom) keep(*chunk, own->shading, wave[i]);
            }
        });
        for (Emitted& emitted : wave) {
            emitted.firstWritten = capture.written;
            emitted.written = std::min(emitted.primitives, capture.room - capture.written);
            capture.written += emitted.written;
            capture.generated += emitted.primitives;
        }
        if (!hasRoom) continue;
        workers.forEach(wave.size(), [&](size_t i) {
            for (size_t buffer = 0; buffer < rowsByBuffer.size(); ++buffer) {
                const size_t primitiveBytes = corners * recordBytes(buffer);
                std::copy_n(wave[i].records[buffer].data(), wave[i].written * primitiveBytes,
                            capture.places[buffer] + wave[i].firstWritten * primitiveBytes);
            }
        });
    }
}

}  // namespace

void capturePrimitives(const DrawRecord& draw, bool firstVertexProvokes, Capture& capture, Isa isa, Workers& workers,
                       Watchdog& watchdog) {
    if (draw.primitives.count == 0) return;
    Capturer capturer(draw, capture, isa, workers, watchdog);
    if (draw.program.interface->geometry)
        capturer.captureGeometryShader(firstVertexProvokes);
    else
        capturer.captureVertexShader();
}

}  // namespace lanegl
