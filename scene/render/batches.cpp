#include "render/batches.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "model/limits.hpp"
#include "pose/normals.hpp"
#include "render/layers.hpp"

namespace lanegl::scene {
namespace {

bool isBlended(const Material& material) { return material.alphaMode == AlphaMode::Blend; }

// The alpha below which nothing is drawn. Where nothing blends, a blended surface is either there or not.
float cutoffOf(const Material& material, const Stage& stage) {
    if (material.alphaMode == AlphaMode::Mask) return material.alphaCutoff;
    return isBlended(material) && stage.kind != Stage::Color ? 0.5f : 0;
}

void setMaterial(const Uniforms& uniforms, const Material& material, const Stage& stage, double unit) {
    // The plainer stages need nothing of an opaque material.
    if ((stage.kind == Stage::Occluders || stage.kind == Stage::Heights) && material.alphaMode == AlphaMode::Opaque)
        return;
    uniforms.set("baseColorFactor", material.baseColor);
    uniforms.set("leastAlpha", isBlended(material) ? 0.0f : 1.0f);
    uniforms.set("alphaCutoff", cutoffOf(material, stage));
    uniforms.set("drawnCoverage", glm::vec2(0.5f, 2));
    uniforms.set("uvTransform", shownCoordinates(material).transform);
    if (stage.kind == Stage::Color) setLayers(uniforms, material, unit);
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

Batches::Batches(Context& gl, Programs& programs)
    : gl(gl), programs(programs), textures(gl), coverageMaps(gl, programs, textures), sortedIndices(gl.createBuffer()) {
    gl.vertexAttrib4f(ColorInput, 1, 1, 1, 1);
}

Batches::~Batches() {
    dropLists();
    for (const auto& buffer : buffers) gl.deleteBuffer(buffer.second);
    gl.deleteBuffer(sortedIndices);
}

void Batches::dropLists() {
    for (const auto& entry : std::exchange(lists, {}))
        for (const Batch& batch : entry.second) gl.deleteVertexArray(batch.vertexArray);
    untextured.clear();
}

void Batches::show(const std::shared_ptr<const PosedScene>& next) {
    if (std::exchange(lookNumber, programs.lookNumber()) != programs.lookNumber() || next != scene) dropLists();
    if (next == scene) return;
    std::set<BytesKey> kept;
    for (const SharedBytes& bytes : next->buffers) kept.insert(keyOf(bytes));
    std::erase_if(buffers, [&](const auto& buffer) {
        if (kept.contains(buffer.first.second)) return false;
        gl.deleteBuffer(buffer.second);
        return true;
    });
    textures.show(*next);
    coverageMaps.show(*next);
    scene = next;
    lights.emplace(*scene);
}

double Batches::prepare(const std::vector<Stage>& stages, const ViewProjection& camera,
                        std::vector<std::string>& missing) {
    std::vector<Stage> added;
    for (const Stage& stage : stages) {
        if (!lists.contains(stage)) lists[added.emplace_back(stage)] = makeList(stage);
        for (const Batch& batch : lists.at(stage)) textures.request(batch.part->material, batch.slots);
    }
    // A user's shader may look anywhere in a texture.
    const bool isBuiltIn = !programs.look().vertexShader && !programs.look().fragmentShader;
    const double seconds = textures.load(isBuiltIn ? &camera : nullptr, missing);  // while the shaders compile
    for (const Stage& stage : added) {
        for (Batch& batch : lists.at(stage)) {
            leaveOutUnreadable(batch, stage);
            if (stage.kind == Stage::Color) chooseQueue(batch);
            if (batch.readsCoverageMap) coverageMaps.make(batch.part->material);
        }
    }
    return seconds;
}

std::vector<Batch> Batches::makeList(const Stage& stage) {
    std::vector<ShaderVariant> variants;
    std::set<std::string> kinds;
    for (const Part& part : scene->parts) {
        kinds.insert(variants.emplace_back(chooseShaderVariant(*scene, part, stage, programs.look())).macros);
        programLimit.check(kinds.size());
    }
    std::vector<Batch> list;
    for (size_t i = 0; i < variants.size(); ++i)
        if (!scene->parts[i].primitive.splats) list.push_back(makeBatch(scene->parts[i], stage, variants[i]));
    return list;
}

Batch Batches::makeBatch(const Part& part, const Stage& stage, const ShaderVariant& variant) {
    Batch batch{&part,
                programs.variant(stage.kind, variant.macros),
                gl.createVertexArray(),
                variant.slots,
                variant.seesThrough,
                variant.readsCoverageMap};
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

void Batches::leaveOutUnreadable(Batch& batch, const Stage& stage) {
    const auto isUnreadable = [&](const std::optional<TextureUse>& use) { return textures.isUnreadable(use); };
    if (std::ranges::none_of(batch.part->material.textures, isUnreadable)) return;
    Part& part = untextured.emplace_back(*batch.part);
    // Without its texture, the whole surface would glow.
    if (isUnreadable(part.material.textures[EmissiveSlot])) part.material.emissive = glm::vec3(0);
    std::ranges::replace_if(part.material.textures, isUnreadable, std::nullopt);
    gl.deleteVertexArray(batch.vertexArray);
    batch = makeBatch(part, stage, chooseShaderVariant(*scene, part, stage, programs.look()));
}

void Batches::chooseQueue(Batch& batch) {
    const Part& part = *batch.part;
    const Material& material = part.material;
    const auto hasHoles = [&] {
        return textures.hasTranslucentTexels(material) || hasTranslucentVertices(*scene, part);
    };
    const bool isBuiltIn = !programs.look().fragmentShader;
    batch.hasFringe = material.alphaMode == AlphaMode::Mask && isBuiltIn && !batch.seesThrough && hasHoles();
    if (batch.seesThrough || isBlended(material)) {
        const bool isSolid = !batch.seesThrough && isBuiltIn && material.baseColor.a >= 1 && !hasHoles();
        batch.queue = isSolid ? RenderQueue::SolidBlend : RenderQueue::Translucent;
    }
    if (batch.queue != RenderQueue::Translucent && !batch.hasFringe) return;
    batch.centre = centreOf(part);
    if (isBlended(material) || batch.hasFringe) batch.elements.emplace(*scene, part.primitive);
}

void Batches::bindBuffer(GLenum target, size_t index) {
    WebGLBuffer& buffer = buffers[{target, keyOf(scene->buffers[index])}];
    const bool isNew = !buffer;
    if (isNew) buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    if (isNew) gl.bufferData(target, scene->buffers[index].span(), gl.STATIC_DRAW);
}

Uniforms Batches::select(const Batch& batch, Drawing& drawing) {
    programs.use(batch.program);
    gl.bindVertexArray(batch.vertexArray);
    if (const auto& indices = batch.part->primitive.indices; indices && batch.elements)
        bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices->buffer);
    const Uniforms uniforms{gl, batch.program};
    if (std::count(drawing.informed.begin(), drawing.informed.end(), batch.program) == 0) {
        setShot(uniforms, drawing);
        if (drawing.setMore) drawing.setMore(uniforms);
        drawing.informed.push_back(batch.program);
    }
    textures.bind(uniforms, batch.part->material, batch.slots);
    setMaterial(uniforms, batch.part->material, drawing.stage, drawing.camera.unit);
    if (batch.readsCoverageMap) coverageMaps.bind(uniforms, batch.part->material);
    return uniforms;
}

void Batches::setShot(const Uniforms& uniforms, const Drawing& drawing) const {
    const ViewProjection& camera = drawing.camera;
    const glm::dmat4 viewToModel = glm::inverse(camera.view);
    const glm::dmat3 turn = glm::dmat3(viewToModel) / camera.unit;
    const bool isLightFixed = programs.look().environment || programs.look().fixedStudio;
    const auto [red, green, blue, alpha] = drawing.shot.background;
    uniforms.set("projection", drawing.depths.projection());
    uniforms.set("perspective", hasPerspective(camera.projection) ? 1.0f : 0.0f);
    uniforms.set("pointSize", drawing.shot.pointSize);
    uniforms.set("resolution", glm::vec2(gl.drawingBufferWidth(), gl.drawingBufferHeight()));
    uniforms.set("unit", float(camera.unit));
    uniforms.set("viewToModel", glm::mat4(viewToModel));
    uniforms.set("turnToModel", glm::mat3(turn));
    uniforms.set("cameraAxes", drawing.shot.convention == Convention::OpenCV ? glm::vec3(1, -1, -1) : glm::vec3(1));
    const glm::dmat3 spin(glm::rotate(glm::dmat4(1), -glm::radians(drawing.shot.environmentRotation), {0, 1, 0}));
    uniforms.set("turnToEnvironment", glm::mat3(isLightFixed ? spin * drawing.shot.upright * turn : spin));
    uniforms.set("exposure", drawing.shot.exposure);
    uniforms.set("environmentMap", int(environmentUnit));
    uniforms.set("backdropMap", int(backdropUnit));
    // Glass hides the background that it shows. One that is not opaque has to come through it instead.
    uniforms.set("background", alpha == 255 ? glm::vec4(red, green, blue, alpha) / 255.0f : glm::vec4(0));
    lights->set(uniforms, camera);
}

void Batches::place(const Batch& batch, const glm::dmat4& modelView, NodeId node) {
    const glm::dmat3 linear(modelView);
    const bool isMirrored = mirrors(linear);
    const Uniforms uniforms{gl, batch.program};
    uniforms.set("modelView", glm::mat4(modelView));
    uniforms.set("normalMatrix", unitNormalMatrix(linear));
    uniforms.set("nodeId", node);
    uniforms.set("handedness", isMirrored ? -1.0f : 1.0f);
    if (batch.seesThrough || batch.part->material.diffuseTransmission > 0)
        uniforms.set("thickness",
                     float(batch.part->material.thickness * std::cbrt(std::abs(glm::determinant(linear)))));
    gl.frontFace(isMirrored ? gl.CW : gl.CCW);
}

// Back faces are recessed, so that of twin faces (pose/twins.hpp) the one that faces the camera shows.
void Batches::draw(const Batch& batch, GLenum faces, const Drawing& drawing) {
    const MeshPrimitive& primitive = batch.part->primitive;
    const auto drawThrough = [&](std::optional<glm::mat4> projection) {
        const Uniforms uniforms{gl, batch.program};
        if (projection) uniforms.set("projection", *projection);
        const auto count = GLsizei(primitive.elementCount());
        if (primitive.indices)
            gl.drawElements(primitive.mode, count, primitive.indices->type, GLintptr(primitive.indices->offset));
        else
            gl.drawArrays(primitive.mode, 0, count);
        if (projection) uniforms.set("projection", drawing.depths.projection());
    };
    faces == gl.FRONT_AND_BACK ? gl.disable(gl.CULL_FACE) : gl.enable(gl.CULL_FACE);
    gl.cullFace(faces == gl.FRONT ? gl.BACK : gl.FRONT);
    if (faces == gl.BACK) {
        drawing.depths.setPolygonOffset(gl, true);
        drawThrough(drawing.depths.projection(true));
        drawing.depths.setPolygonOffset(gl, false);
    } else if (drawing.shot.supersample > 1 && listModeOf(primitive) == GL_LINES) {
        // Lines have only one width, so they are drawn side by side.
        const glm::vec3 pixel(2.0f / float(gl.drawingBufferWidth()), 2.0f / float(gl.drawingBufferHeight()), 0);
        const int count = drawing.shot.supersample;
        for (int i = 0; i < 2 * count; ++i) {
            glm::vec3 shift(0);
            shift[i / count] = float(i % count) - float(count - 1) / 2;
            drawThrough(glm::translate(glm::mat4(1), shift * pixel) * drawing.depths.projection());
        }
    } else {
        drawThrough(std::nullopt);
    }
}

void Batches::drawCopiesOnce(const Batch& batch, GLenum faces, const Drawing& drawing) {
    for (size_t i = 0; i < batch.part->placements.size(); ++i) {
        place(batch, drawing.camera.view * batch.part->placements[i], batch.part->nodes[i]);
        draw(batch, faces, drawing);
    }
}

void Batches::drawCopies(const Batch& batch, const Drawing& drawing) {
    for (size_t i = 0; i < batch.part->placements.size(); ++i) {
        place(batch, drawing.camera.view * batch.part->placements[i], batch.part->nodes[i]);
        draw(batch, gl.FRONT, drawing);
        if (showsBacks(*batch.part)) draw(batch, gl.BACK, drawing);
    }
}

}  // namespace lanegl::scene
