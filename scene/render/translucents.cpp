#include "render/translucents.hpp"

#include <algorithm>

#include "render/blend_order.hpp"

namespace lanegl::scene {
namespace {

// Each costs as much as a small draw of the whole picture.
constexpr size_t maxBackdrops = 8;
// Parts that are sorted together may take a draw for each element.
constexpr size_t mostSortedTogether = 2048;

struct Copy {
    const Batch* batch;
    glm::dmat4 modelView;
    NodeId node;
    size_t number;  // in the order of the file
    double z = (modelView * batch->centre).z;
};

bool isPane(const Copy& copy) { return copy.batch->seesThrough; }

// The pixels that a mask covers in part are blended. Alpha to coverage would give them only four shades.
void selectFringe(const Uniforms& uniforms) {
    uniforms.set("drawnCoverage", glm::vec2(0.5f / 255, solidCoverage));
    uniforms.set("leastAlpha", 0.0f);
}

// How much nearer than its middle the part's box is, along the camera's axis.
double halfDepthOf(const Part& part, const glm::dmat4& modelView) {
    BoundingBox box;
    for (const VertexClusters::Cluster& cluster : part.survey.clusters->all()) box.enclose({cluster.low, cluster.high});
    const glm::dvec3 depths = box.extent() / glm::abs(glm::inverse(glm::dmat3(modelView))[2]) / 2.0;
    const double least = std::fmin(depths.x, std::fmin(depths.y, depths.z));
    return std::isfinite(least) ? least : 0;
}

// By their centres, the farthest first.
std::vector<Copy> sortedCopies(const Batches& batches, const Drawing& drawing) {
    std::vector<Copy> copies;
    for (const Batch& batch : batches.of(drawing.stage))
        if (batch.queue == RenderQueue::Translucent || batch.hasFringe)
            for (size_t i = 0; i < batch.part->placements.size(); ++i)
                copies.push_back(
                    {&batch, drawing.camera.view * batch.part->placements[i], batch.part->nodes[i], copies.size()});
    // A mask inside a glass case must come before it, or only its solid pixels would show.
    if (std::ranges::any_of(copies, [](const Copy& copy) { return copy.batch->hasFringe; }))
        for (Copy& copy : copies)
            if (isPane(copy)) copy.z += halfDepthOf(*copy.batch->part, copy.modelView);
    std::ranges::sort(copies, {}, [](const Copy& copy) { return std::pair(copy.z, copy.number); });
    return copies;
}

void drawSorted(Context& gl, Batches& batches, std::span<Copy> copies, Drawing& drawing) {
    std::ranges::sort(copies, {}, &Copy::number);  // of those that coincide, the last in the file is on top
    std::vector<BlendedInstance> layers;
    for (const auto& [batch, modelView, node, number, z] : copies)
        layers.push_back({&*batch->elements, modelView, batch->part->material.doubleSided});
    const BlendOrder order =
        sortForBlending(layers, drawing.camera.projection, {gl.drawingBufferWidth(), gl.drawingBufferHeight()});
    if (order.runs.empty()) return;

    gl.bindVertexArray(copies[0].batch->vertexArray);
    batches.bindSortedIndices();
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span(order.indices)), gl.STREAM_DRAW);
    gl.cullFace(gl.BACK);
    const Batch* selected = nullptr;
    for (const BlendOrder::Run& run : order.runs) {
        const auto& [batch, modelView, node, number, z] = copies[run.layer];
        if (std::exchange(selected, batch) != batch) {
            const Uniforms uniforms = batches.select(*batch, drawing);
            batches.bindSortedIndices();
            if (batch->hasFringe) selectFringe(uniforms);
        }
        batches.place(*batch, modelView, node);
        showsBacks(*batch->part) ? gl.disable(gl.CULL_FACE) : gl.enable(gl.CULL_FACE);
        gl.drawElements(listModeOf(batch->part->primitive), GLsizei(run.count), gl.UNSIGNED_INT,
                        GLintptr(run.first * sizeof(uint32_t)));
    }
}

// A copy of the picture so far, which glass shows.
class Backdrop {
public:
    explicit Backdrop(Context& gl) : gl(gl) {}
    Backdrop(const Backdrop&) = delete;
    Backdrop& operator=(const Backdrop&) = delete;
    ~Backdrop() { gl.deleteTexture(texture); }

    void copy(const ColorTarget& target) {
        target.resolve();
        const int width = gl.drawingBufferWidth();
        const int height = gl.drawingBufferHeight();
        gl.activeTexture(gl.TEXTURE0 + backdropUnit);
        if (!texture) {
            texture = createTexture(gl, gl.TEXTURE_2D, gl.RGBA8, {width, height});
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        }
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
        gl.generateMipmap(gl.TEXTURE_2D);
    }

private:
    Context& gl;
    WebGLTexture texture;
};

}  // namespace

// Blended parts that follow each other are sorted as one, if they are small.
void drawTranslucents(Context& gl, Batches& batches, Drawing& drawing, const ColorTarget& target) {
    std::vector<Copy> copies = sortedCopies(batches, drawing);
    Backdrop backdrop(gl);
    const size_t panesPerBackdrop = (std::ranges::count_if(copies, isPane) + maxBackdrops - 1) / maxBackdrops;
    size_t pane = 0;
    gl.enable(gl.BLEND);
    for (auto first = copies.begin(), end = first; first != copies.end(); first = end) {
        const Batch& batch = *first->batch;
        end = first + 1;
        if (isPane(*first) && pane++ % panesPerBackdrop == 0) backdrop.copy(target);
        gl.depthMask(!batch.elements);
        gl.blendFunc(gl.ONE, batch.elements ? gl.ONE_MINUS_SRC_ALPHA : gl.ZERO);
        if (!batch.elements) {
            batches.select(batch, drawing);
            batches.place(batch, first->modelView, first->node);
            if (showsBacks(*batch.part)) batches.draw(batch, gl.BACK, drawing);
            batches.draw(batch, gl.FRONT, drawing);
            continue;
        }
        for (size_t count = batch.elements->count(); !isPane(*first) && end != copies.end() && !isPane(*end); ++end) {
            count += end->batch->elements->count();
            if (count > mostSortedTogether) break;
        }
        drawSorted(gl, batches, {first, end}, drawing);
    }
}

}  // namespace lanegl::scene
