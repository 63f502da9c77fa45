#include "render/forward_renderer.hpp"

#include <algorithm>

#include "render/translucents.hpp"

namespace lanegl::scene {
namespace {

constexpr Stage depthStage{Stage::Surfaces, {Pass::Depth}};

bool hasFaces(const Part& part) { return part.primitive.hasFaces(); }

// The middle rows come first, since that is where the model is.
bool hasColor(const image::Bitmap& drawn) {
    const int height = drawn.size().height;
    for (int i = 0; i < height; ++i) {
        const std::span<const uint8_t> row = drawn.row((i + height / 2) % height);
        for (size_t at = 0; at < row.size(); at += 4)
            if (row[at] | row[at + 1] | row[at + 2]) return true;
    }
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
    drawTranslucents(gl, batches, drawing, target);
    if (drawing.shot.effects.hasLines()) edgeLines.draw(drawing);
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

}  // namespace lanegl::scene
