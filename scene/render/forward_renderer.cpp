#include "render/forward_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "model/limits.hpp"
#include "pose/normals.hpp"
#include "render/layers.hpp"

namespace lanegl::scene {
namespace {

// Each costs as much as a small draw of the whole picture.
constexpr size_t maxBackdrops = 8;
// Parts that are sorted together may take a draw for each element.
constexpr size_t mostSortedTogether = 2048;

bool isBlended(const Material& material) { return material.alphaMode == AlphaMode::Blend; }

bool showsBacks(const Part& part) { return part.material.doubleSided && part.primitive.hasFaces(); }

// The alpha below which nothing is drawn. Where nothing blends, a blended surface is either there or not.
float cutoffOf(const Material& material, Passes passes) {
    if (material.alphaMode == AlphaMode::Mask) return material.alphaCutoff;
    return isBlended(material) && !passes.has(Pass::Color) ? 0.5f : 0;
}

void setMaterial(const Uniforms& uniforms, const Material& material, Passes passes, double unit) {
    uniforms.set("baseColorFactor", material.baseColor);
    uniforms.set("leastAlpha", isBlended(material) ? 0.0f : 1.0f);
    uniforms.set("alphaCutoff", cutoffOf(material, passes));
    uniforms.set("uvTransform", shownCoordinates(material).transform);
    setLayers(uniforms, material, unit);
}

// Scaled to a size that floats hold, whatever the units of the positions.
glm::mat3 unitNormalMatrix(const glm::dmat3& linear) {
    const glm::dmat3 matrix = normalMatrix(linear);
    const double size = std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
    return size > 0 ? matrix / size : glm::dmat3(1);
}

glm::dvec4 centreOf(const Part& part) {
    glm::dvec4 sum(0);
    visitDrawnPositions(part, [&](std::span<const glm::vec4> positions) {
        for (const glm::vec4& position : positions) sum += glm::dvec4(glm::dvec3(position), 1);
    });
    return sum / sum.w;
}

}  // namespace

ForwardRenderer::ForwardRenderer(Context& gl, Programs& programs)
    : gl(gl), programs(programs), textures(gl), sortedIndices(gl.createBuffer()) {
    gl.vertexAttrib4f(ColorInput, 1, 1, 1, 1);
}

ForwardRenderer::~ForwardRenderer() {
    dropBatches();
    for (const auto& buffer : buffers) gl.deleteBuffer(buffer.second);
    gl.deleteBuffer(sortedIndices);
}

void ForwardRenderer::dropBatches() {
    for (const auto& entry : std::exchange(batches, {}))
        for (const Batch& batch : entry.second) gl.deleteVertexArray(batch.vertexArray);
    untextured.clear();
}

void ForwardRenderer::show(const std::shared_ptr<const PosedScene>& next) {
    if (std::exchange(lookNumber, programs.lookNumber()) != programs.lookNumber() || next != scene) dropBatches();
    if (next == scene) return;
    std::set<BytesKey> kept;
    for (const SharedBytes& bytes : next->buffers) kept.insert(keyOf(bytes));
    std::erase_if(buffers, [&](const auto& buffer) {
        if (kept.contains(buffer.first.second)) return false;
        gl.deleteBuffer(buffer.second);
        return true;
    });
    textures.show(*next);
    scene = next;
    lights.emplace(*scene);
}

double ForwardRenderer::prepare(Passes passes, const Shot& shot, std::vector<std::string>& missing) {
    const bool isNew = !batches.contains(passes);
    std::vector<Batch>& list = isNew ? makeBatches(passes) : batches.at(passes);
    for (const Batch& batch : list) textures.request(batch.part->material, batch.slots);
    // A user's shader may look anywhere in a texture.
    const bool isBuiltIn = !programs.look().vertexShader && !programs.look().fragmentShader;
    double seconds = textures.load(isBuiltIn ? &shot.camera : nullptr, missing);  // while the shaders compile
    if (!isNew) return seconds;
    for (Batch& batch : list) {
        leaveOutUnreadable(batch, passes);
        if (passes.has(Pass::Color)) chooseQueue(batch);
    }
    if (std::ranges::any_of(list, [&](const Batch& batch) { return hasSolidDepths(batch); }))
        seconds += prepare({Pass::Depth}, shot, missing);
    return seconds;
}

std::vector<ForwardRenderer::Batch>& ForwardRenderer::makeBatches(Passes passes) {
    std::set<std::string> variants;
    for (const Part& part : scene->parts) {
        variants.insert(chooseShaderVariant(*scene, part, passes, programs.look()).macros);
        programLimit.check(variants.size());
    }
    std::vector<Batch>& list = batches[passes];
    for (const Part& part : scene->parts)
        if (!part.primitive.splats) list.push_back(makeBatch(part, passes));
    return list;
}

ForwardRenderer::Batch ForwardRenderer::makeBatch(const Part& part, Passes passes) {
    const ShaderVariant variant = chooseShaderVariant(*scene, part, passes, programs.look());
    Batch batch{&part, programs.variant(passes, variant.macros), gl.createVertexArray(), variant.slots,
                variant.seesThrough};
    gl.bindVertexArray(batch.vertexArray);
    for (const auto& [location, accessor] : variant.inputs) {
        bindBuffer(gl.ARRAY_BUFFER, accessor.buffer);
        gl.vertexAttribPointer(location, accessor.size, accessor.type, accessor.normalized, GLsizei(accessor.stride),
                               GLintptr(accessor.offset));
        gl.enableVertexAttribArray(location);
    }
    if (part.primitive.indices) bindBuffer(gl.ELEMENT_ARRAY_BUFFER, part.primitive.indices->buffer);
    return batch;
}

void ForwardRenderer::leaveOutUnreadable(Batch& batch, Passes passes) {
    const auto isUnreadable = [&](const std::optional<TextureUse>& use) { return textures.isUnreadable(use); };
    if (std::ranges::none_of(batch.part->material.textures, isUnreadable)) return;
    Part& part = untextured.emplace_back(*batch.part);
    // Without its texture, the whole surface would glow.
    if (isUnreadable(part.material.textures[EmissiveSlot])) part.material.emissive = glm::vec3(0);
    std::ranges::replace_if(part.material.textures, isUnreadable, std::nullopt);
    gl.deleteVertexArray(batch.vertexArray);
    batch = makeBatch(part, passes);
}

void ForwardRenderer::chooseQueue(Batch& batch) {
    const Part& part = *batch.part;
    const Material& material = part.material;
    if (!batch.seesThrough && !isBlended(material)) return;
    const bool isSolid = !batch.seesThrough && !programs.look().fragmentShader && material.baseColor.a >= 1 &&
                         !textures.hasTranslucentTexels(material) && !hasTranslucentVertices(*scene, part);
    batch.queue = isSolid ? RenderQueue::SolidBlend : RenderQueue::Translucent;
    if (isSolid) return;
    batch.centre = centreOf(part);
    if (!isBlended(material)) return;
    batch.elements.emplace(*scene, part.primitive);
    gl.bindVertexArray(batch.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, sortedIndices);
}

void ForwardRenderer::bindBuffer(GLenum target, size_t index) {
    WebGLBuffer& buffer = buffers[{target, keyOf(scene->buffers[index])}];
    const bool isNew = !buffer;
    if (isNew) buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    if (isNew) gl.bufferData(target, scene->buffers[index].span(), gl.STATIC_DRAW);
}

image::Bitmap ForwardRenderer::drawColor(const Shot& shot) {
    Drawing drawing{{Pass::Color}, shot};
    const ColorTarget target(gl, drawing.depths);
    gl.clear(gl.COLOR_BUFFER_BIT);
    drawSolids(drawing);
    drawDepthsWhereSolid(drawing);
    drawTranslucents(drawing, target);
    gl.deleteTexture(std::exchange(backdrop, {}));
    return target.read();
}

void ForwardRenderer::drawGBuffer(const Shot& shot, const GBuffer& target) {
    Drawing drawing{target.passes(), shot};
    target.clearColors();
    drawSolids(drawing);
    gl.flush();
}

void ForwardRenderer::drawSolids(Drawing& drawing) {
    gl.viewport(0, 0, gl.drawingBufferWidth(), gl.drawingBufferHeight());
    drawing.depths.apply(gl);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.BLEND);
    for (const RenderQueue queue : {RenderQueue::Opaque, RenderQueue::SolidBlend}) {
        for (const Batch& batch : batches.at(drawing.passes)) {
            if (batch.queue != queue) continue;
            select(batch, drawing);
            drawSolid(batch, drawing);
        }
    }
}

void ForwardRenderer::drawSolid(const Batch& batch, const Drawing& drawing) {
    for (size_t i = 0; i < batch.part->placements.size(); ++i) {
        place(batch, drawing.camera.view * batch.part->placements[i], batch.part->nodes[i]);
        draw(batch, gl.FRONT, drawing);
        if (showsBacks(*batch.part)) draw(batch, gl.BACK, drawing);
    }
}

bool ForwardRenderer::hasSolidDepths(const Batch& batch) const {
    return batch.elements && !batch.seesThrough && batch.part->material.baseColor.a >= 1 &&
           !programs.look().fragmentShader;
}

// No order is right for triangles that cross, as leaves do. But where their alpha is 1, the depth test can decide.
void ForwardRenderer::drawDepthsWhereSolid(Drawing& drawing) {
    const std::vector<Batch>& colored = batches.at(drawing.passes);
    for (size_t i = 0; i < colored.size(); ++i) {
        if (!hasSolidDepths(colored[i])) continue;
        const Batch& batch = batches.at({Pass::Depth})[i];
        select(batch, drawing);
        Uniforms{gl, batch.program}.set("alphaCutoff", 1 - 0.5f / 255);
        gl.colorMask(false, false, false, false);
        drawSolid(batch, drawing);
        gl.colorMask(true, true, true, true);
    }
}

// From back to front by their centres. Blended parts that follow each other are sorted as one, if they are small.
void ForwardRenderer::drawTranslucents(Drawing& drawing, const ColorTarget& target) {
    std::vector<Copy> copies;
    for (const Batch& batch : batches.at(drawing.passes))
        if (batch.queue == RenderQueue::Translucent)
            for (size_t i = 0; i < batch.part->placements.size(); ++i)
                copies.push_back(
                    {&batch, drawing.camera.view * batch.part->placements[i], batch.part->nodes[i], copies.size()});
    std::ranges::sort(copies, {},
                      [](const Copy& copy) { return std::pair((copy.modelView * copy.batch->centre).z, copy.number); });

    const auto isPane = [](const Copy& copy) { return copy.batch->seesThrough; };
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
            select(batch, drawing);
            place(batch, first->modelView, first->node);
            if (showsBacks(*batch.part)) draw(batch, gl.BACK, drawing);
            draw(batch, gl.FRONT, drawing);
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
    for (const auto& [batch, modelView, node, number] : copies)
        layers.push_back({&*batch->elements, modelView, batch->part->material.doubleSided});
    const BlendOrder order =
        sortForBlending(layers, drawing.camera.projection, {gl.drawingBufferWidth(), gl.drawingBufferHeight()});
    if (order.runs.empty()) return;

    gl.bindVertexArray(copies[0].batch->vertexArray);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span(order.indices)), gl.STREAM_DRAW);
    gl.cullFace(gl.BACK);
    const Batch* selected = nullptr;
    for (const BlendOrder::Run& run : order.runs) {
        const auto& [batch, modelView, node, number] = copies[run.layer];
        if (std::exchange(selected, batch) != batch) select(*batch, drawing);
        place(*batch, modelView, node);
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

void ForwardRenderer::select(const Batch& batch, Drawing& drawing) {
    programs.use(batch.program);
    gl.bindVertexArray(batch.vertexArray);
    const Uniforms uniforms{gl, batch.program};
    if (std::count(drawing.informed.begin(), drawing.informed.end(), batch.program) == 0) {
        setShot(uniforms, drawing);
        drawing.informed.push_back(batch.program);
    }
    textures.bind(uniforms, batch.part->material, batch.slots);
    setMaterial(uniforms, batch.part->material, drawing.passes, drawing.camera.unit);
}

void ForwardRenderer::setShot(const Uniforms& uniforms, const Drawing& drawing) const {
    const ViewProjection& camera = drawing.camera;
    const glm::dmat4 viewToModel = glm::inverse(camera.view);
    const glm::dmat3 turn = glm::dmat3(viewToModel) / camera.unit;
    const bool isLightFixed = programs.look().environment || programs.look().fixedStudio;
    const auto [red, green, blue, alpha] = drawing.shot.background;
    uniforms.set("projection", drawing.depths.projection());
    uniforms.set("perspective", float(-camera.projection[2][3]));
    uniforms.set("pointSize", drawing.shot.pointSize);
    uniforms.set("resolution", glm::vec2(gl.drawingBufferWidth(), gl.drawingBufferHeight()));
    uniforms.set("unit", float(camera.unit));
    uniforms.set("viewToModel", glm::mat4(viewToModel));
    uniforms.set("turnToModel", glm::mat3(turn));
    uniforms.set("cameraAxes", drawing.shot.convention == Convention::OpenCV ? glm::vec3(1, -1, -1) : glm::vec3(1));
    uniforms.set("turnToEnvironment", isLightFixed ? glm::mat3(drawing.shot.upright * turn) : glm::mat3(1));
    uniforms.set("exposure", 1.0f);
    uniforms.set("environmentMap", int(environmentUnit));
    uniforms.set("backdropMap", int(backdropUnit));
    // Glass hides the background that it shows. One that is not opaque has to come through it instead.
    uniforms.set("background", alpha == 255 ? glm::vec4(red, green, blue, alpha) / 255.0f : glm::vec4(0));
    lights->set(uniforms, camera);
}

void ForwardRenderer::place(const Batch& batch, const glm::dmat4& modelView, NodeId node) {
    const glm::dmat3 linear(modelView);
    const bool isMirrored = mirrors(linear);
    const Uniforms uniforms{gl, batch.program};
    uniforms.set("modelView", glm::mat4(modelView));
    uniforms.set("normalMatrix", unitNormalMatrix(linear));
    uniforms.set("nodeId", node);
    uniforms.set("handedness", isMirrored ? -1.0f : 1.0f);
    if (batch.seesThrough)
        uniforms.set("thickness",
                     float(batch.part->material.thickness * std::cbrt(std::abs(glm::determinant(linear)))));
    gl.frontFace(isMirrored ? gl.CW : gl.CCW);
}

// Back faces are recessed, so that of twin faces (pose/twins.hpp) the one that faces the camera shows.
void ForwardRenderer::draw(const Batch& batch, GLenum face, const Drawing& drawing) {
    const auto recess = [&](bool isRecessed) {
        Uniforms{gl, batch.program}.set("projection", drawing.depths.projection(isRecessed));
        drawing.depths.setPolygonOffset(gl, isRecessed);
    };
    gl.enable(gl.CULL_FACE);
    gl.cullFace(face == gl.FRONT ? gl.BACK : gl.FRONT);
    if (face == gl.BACK) recess(true);
    const MeshPrimitive& primitive = batch.part->primitive;
    const auto count = GLsizei(primitive.elementCount());
    if (primitive.indices)
        gl.drawElements(primitive.mode, count, primitive.indices->type, GLintptr(primitive.indices->offset));
    else
        gl.drawArrays(primitive.mode, 0, count);
    if (face == gl.BACK) recess(false);
}

}  // namespace lanegl::scene
