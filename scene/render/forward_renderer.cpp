#include "render/forward_renderer.hpp"

#include <algorithm>

#include "render/blend_order.hpp"

namespace lanegl::scene {
namespace {

// Each costs as much as a small draw of the whole picture.
constexpr size_t maxBackdrops = 8;
// Parts that are sorted together may take a draw for each element.
constexpr size_t mostSortedTogether = 2048;

// Where a mask covers this much of a pixel, it hides what is behind it.
constexpr float solidCoverage = 0.98f;
constexpr Stage depthStage{Stage::Surfaces, {Pass::Depth}};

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

bool hasFaces(const Part& part) { return part.primitive.hasFaces(); }

bool hasColor(const image::Bitmap& drawn) {
    const std::span<const uint8_t> bytes = drawn.bytes();
    for (size_t i = 0; i < bytes.size(); i += 4)
        if (bytes[i] | bytes[i + 1] | bytes[i + 2]) return true;
    return false;
}

}  // namespace

ForwardRenderer::ForwardRenderer(Context& gl, Programs& programs) : gl(gl), programs(programs) {}

void ForwardRenderer::show(const std::shared_ptr<const PosedScene>& next) {
    batches.show(next);
    if (std::exchange(scene, next) == next) return;
    ground.forgetShadow();
    edgeLines.show(*scene);
}

Stage ForwardRenderer::colorStage(const Shot& shot) const {
    const auto isAnyShaded = [&](bool (*shows)(const Part&)) { return std::ranges::any_of(scene->parts, shows); };
    return {.kind = Stage::Color,
            .occludesSurfaces = shot.effects.occlusion && isAnyShaded(takesOcclusion),
            .occludesClouds = shot.effects.depthShading && isAnyShaded(isBareCloud)};
}

bool ForwardRenderer::hasShadow(const Shot& shot) const {
    return shot.effects.shadow && std::ranges::any_of(scene->parts, hasFaces);
}

double ForwardRenderer::prepare(Passes passes, const Shot& shot, std::vector<std::string>& missing) {
    if (!passes.has(Pass::Color)) return batches.prepare({{Stage::Surfaces, passes}}, shot.camera, missing);
    // The colour's programs compile first, in the background. This thread compiles the others as it needs them.
    std::vector stages{colorStage(shot)};
    if (stages[0].isOccluded() || shot.effects.hasLines()) stages.push_back({Stage::Occluders});
    if (hasShadow(shot)) stages.push_back({Stage::Heights});
    double seconds = batches.prepare(stages, shot.camera, missing);
    if (stages[0].isOccluded()) occlusion.prepare();
    if (hasShadow(shot)) ground.prepare();
    if (std::ranges::any_of(batches.of(stages[0]), [&](const Batch& batch) { return hasSolidDepths(batch); }))
        seconds += batches.prepare({depthStage}, shot.camera, missing);
    return seconds;
}

image::Bitmap ForwardRenderer::drawColor(const Shot& shot) {
    Drawing drawing{colorStage(shot), shot};
    const std::optional<glm::dvec4> plane = hasShadow(shot) ? ground.castShadow(batches, shot) : std::nullopt;
    if (drawing.stage.isOccluded()) {
        occlusion.find(batches, shot, plane);
        drawing.setMore = [&](const Uniforms& uniforms) { occlusion.bind(uniforms); };
    }
    if (shot.effects.hasLines()) edgeLines.findCovers(batches, shot);
    image::Bitmap drawn = drawPicture(drawing, plane.has_value());
    // The shadow is black, and so may a model be.
    const auto isZero = [](uint8_t byte) { return byte == 0; };
    isShadowAlone = plane && !hasColor(drawn) && std::ranges::all_of(drawPicture(drawing, false).bytes(), isZero);
    return drawn;
}

image::Bitmap ForwardRenderer::drawPicture(Drawing& drawing, bool withShadow) {
    const ColorTarget target(gl, drawing.depths);
    gl.clear(gl.COLOR_BUFFER_BIT);
    beginDepths(drawing);
    if (withShadow) ground.draw(drawing.shot);
    drawSolids(drawing);
    drawDepthsWhereSolid(drawing);
    drawTranslucents(drawing, target);
    if (drawing.shot.effects.hasLines()) edgeLines.draw(drawing);
    gl.deleteTexture(std::exchange(backdrop, {}));
    return target.read();
}

void ForwardRenderer::drawGBuffer(const Shot& shot, const GBuffer& target) {
    Shot plain = shot;
    plain.supersample = 1;  // it applies to the colour alone
    Drawing drawing{{Stage::Surfaces, target.passes()}, plain};
    target.clearColors();
    beginDepths(drawing);
    drawSolids(drawing);
    gl.flush();
}

void ForwardRenderer::beginDepths(const Drawing& drawing) {
    gl.viewport(0, 0, gl.drawingBufferWidth(), gl.drawingBufferHeight());
    drawing.depths.apply(gl);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
}

void ForwardRenderer::drawSolids(Drawing& drawing) {
    gl.enable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    for (const RenderQueue queue : {RenderQueue::Opaque, RenderQueue::SolidBlend}) {
        for (const Batch& batch : batches.of(drawing.stage)) {
            if (batch.queue != queue) continue;
            const Uniforms uniforms = batches.select(batch, drawing);
            if (batch.hasFringe) uniforms.set("drawnCoverage", glm::vec2(solidCoverage, 2));
            batches.drawCopies(batch, drawing);
        }
    }
}

bool ForwardRenderer::hasSolidDepths(const Batch& batch) const {
    return batch.elements && !batch.hasFringe && !batch.seesThrough && batch.part->material.baseColor.a >= 1 &&
           !programs.look().fragmentShader;
}

// No order is right for triangles that cross, as leaves do. But where their alpha is 1, the depth test can decide.
void ForwardRenderer::drawDepthsWhereSolid(const Drawing& colors) {
    Drawing drawing{depthStage, colors.shot};
    const std::span<const Batch> colored = batches.of(colors.stage);
    for (size_t i = 0; i < colored.size(); ++i) {
        if (!hasSolidDepths(colored[i])) continue;
        const Batch& batch = batches.of(drawing.stage)[i];
        batches.select(batch, drawing).set("alphaCutoff", 1 - 0.5f / 255);
        gl.colorMask(false, false, false, false);
        batches.drawCopies(batch, drawing);
        gl.colorMask(true, true, true, true);
    }
}

// From back to front by their centres. Blended parts that follow each other are sorted as one, if they are small.
void ForwardRenderer::drawTranslucents(Drawing& drawing, const ColorTarget& target) {
    std::vector<Copy> copies;
    for (const Batch& batch : batches.of(drawing.stage))
        if (batch.queue == RenderQueue::Translucent || batch.hasFringe)
            for (size_t i = 0; i < batch.part->placements.size(); ++i)
                copies.push_back(
                    {&batch, drawing.camera.view * batch.part->placements[i], batch.part->nodes[i], copies.size()});
    const auto isPane = [](const Copy& copy) { return copy.batch->seesThrough; };
    // A mask inside a glass case must come before it, or only its solid pixels would show.
    if (std::ranges::any_of(copies, [](const Copy& copy) { return copy.batch->hasFringe; }))
        for (Copy& copy : copies)
            if (isPane(copy)) copy.z += halfDepthOf(*copy.batch->part, copy.modelView);
    std::ranges::sort(copies, {}, [](const Copy& copy) { return std::pair(copy.z, copy.number); });

    const size_t panesPerBackdrop = (std::ranges::count_if(copies, isPane) + maxBackdrops - 1) / maxBackdrops;
    size_t pane = 0;
    gl.enable(gl.BLEND);
    for (auto first = copies.begin(), end = first; first != copies.end(); first = end) {
        const Batch& batch = *first->batch;
        end = first + 1;
        if (isPane(*first) && pane++ % panesPerBackdrop == 0) {
            target.resolve();
            copyBackdrop();
        }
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
        drawSorted({first, end}, drawing);
    }
}

void ForwardRenderer::drawSorted(std::span<Copy> copies, Drawing& drawing) {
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

void ForwardRenderer::copyBackdrop() {
    const int width = gl.drawingBufferWidth();
    const int height = gl.drawingBufferHeight();
    gl.activeTexture(gl.TEXTURE0 + backdropUnit);
    if (!backdrop) {
        backdrop = createTexture(gl, gl.TEXTURE_2D, gl.RGBA8, {width, height});
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    }
    gl.bindTexture(gl.TEXTURE_2D, backdrop);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    gl.generateMipmap(gl.TEXTURE_2D);
}

}  // namespace lanegl::scene
