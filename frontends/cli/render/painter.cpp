#include "cli/render/painter.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "cli/render/shading.hpp"
#include "cli/scene/normals.hpp"

namespace lanegl::cli {
namespace {

// Sets the uniforms of the current program by name.
struct Uniforms {
    Context& gl;
    WebGLProgram program;

    WebGLUniformLocation at(std::string_view name) const { return gl.getUniformLocation(program, name); }
    void set(std::string_view name, int value) const { gl.uniform1i(at(name), value); }
    void set(std::string_view name, float value) const { gl.uniform1f(at(name), value); }
    void set(std::string_view name, glm::vec3 v) const { gl.uniform3f(at(name), v.x, v.y, v.z); }
    void set(std::string_view name, glm::vec4 v) const { gl.uniform4f(at(name), v.x, v.y, v.z, v.w); }
    void set(std::string_view name, const glm::mat4& matrix) const {
        gl.uniformMatrix4fv(at(name), false, std::span(glm::value_ptr(matrix), 16));
    }
    void set(std::string_view name, std::span<const glm::mat3> matrices) const {
        if (matrices.empty()) return;
        gl.uniformMatrix3fv(at(name), false, std::span(glm::value_ptr(matrices[0]), 9 * matrices.size()));
    }
};

void setMaterial(const Uniforms& uniforms, const Material& material) {
    uniforms.set("baseColorFactor", material.baseColor);
    uniforms.set("emissiveFactor", material.emissive);
    uniforms.set("metallicFactor", material.metallic);
    uniforms.set("roughnessFactor", material.roughness);
    uniforms.set("normalScale", material.normalScale);
    uniforms.set("occlusionStrength", material.occlusionStrength);
    uniforms.set("alphaCutoff", material.alphaCutoff);
    for (int slot = 0; slot < TextureSlotCount; ++slot) uniforms.set(slotShadings[slot].sampler, slot);
}

// Scaled to a size that floats hold, whatever the units of the positions.
glm::mat3 unitNormalMatrix(const glm::dmat3& linear) {
    const glm::dmat3 matrix = normalMatrix(linear);
    const double size = std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
    return size > 0 ? matrix / size : glm::dmat3(1);
}

glm::dvec4 centreOf(const std::vector<glm::vec4>& positions) {
    glm::dvec3 sum(0);
    for (const glm::vec4& position : positions) sum += glm::dvec3(position);
    return {sum / double(positions.size()), 1};
}

bool isBlended(const Part& part) { return part.material.alphaMode == AlphaMode::Blend; }

}  // namespace

Painter::Painter(Context& gl, Programs& programs, const Scene& scene)
    : gl(gl), programs(programs), scene(scene), batches(prepare()), textures(gl, scene) {}

Painter::~Painter() {
    for (const Batch& batch : batches) gl.deleteVertexArray(batch.vertexArray);
    for (const auto& buffer : buffers) gl.deleteBuffer(buffer.second);
}

std::vector<Painter::Batch> Painter::prepare() {
    std::vector<Batch> result;
    for (const Part& part : scene.parts) {
        const Shading shading = chooseShading(part);
        result.push_back(
            {&part, programs.variant(shading.macros), gl.createVertexArray(), shading.coordinateTransforms});
        gl.bindVertexArray(result.back().vertexArray);
        for (const auto& [location, accessor] : shading.inputs) {
            bindBuffer(gl.ARRAY_BUFFER, accessor.buffer);
            gl.vertexAttribPointer(location, accessor.size, accessor.type, accessor.normalized,
                                   GLsizei(accessor.stride), GLintptr(accessor.offset));
            gl.enableVertexAttribArray(location);
        }
        if (part.primitive.indices) bindBuffer(gl.ELEMENT_ARRAY_BUFFER, part.primitive.indices->buffer);
    }
    return result;
}

void Painter::bindBuffer(GLenum target, size_t index) {
    WebGLBuffer& buffer = buffers[{target, index}];
    const bool isNew = !buffer;
    if (isNew) buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    if (isNew) gl.bufferData(target, scene.buffers[index].span(), gl.STATIC_DRAW);
}

void Painter::paint(const Camera& camera, float pointSize) {
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);  // a decal in the plane of its surface shows
    gl.disable(gl.BLEND);
    for (const Batch& batch : batches) {
        if (isBlended(*batch.part)) continue;
        select(batch, camera, pointSize);
        for (const glm::dmat4& placement : batch.part->placements) {
            place(batch, camera.view * placement);
            draw(batch, batch.part->material.doubleSided ? gl.NONE : gl.BACK);
        }
    }
    paintBlended(camera, pointSize);
}

// From back to front by their centres, and the far side of each before its near side.
void Painter::paintBlended(const Camera& camera, float pointSize) {
    std::multimap<double, std::pair<const Batch*, const glm::dmat4*>> byDepth;
    for (const Batch& batch : batches) {
        if (!isBlended(*batch.part)) continue;
        const glm::dvec4 centre = centreOf(drawnPositions(scene, *batch.part));
        for (const glm::dmat4& placement : batch.part->placements)
            byDepth.insert({(camera.view * placement * centre).z, {&batch, &placement}});
    }

    gl.depthMask(false);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    for (const auto& entry : byDepth) {
        const auto [batch, placement] = entry.second;
        select(*batch, camera, pointSize);
        place(*batch, camera.view * *placement);
        if (batch->part->material.doubleSided && batch->part->primitive.hasFaces()) draw(*batch, gl.FRONT);
        draw(*batch, gl.BACK);
    }
}

void Painter::select(const Batch& batch, const Camera& camera, float pointSize) {
    programs.use(batch.program);
    gl.bindVertexArray(batch.vertexArray);
    textures.bind(batch.part->material);
    const Uniforms uniforms{gl, batch.program};
    setMaterial(uniforms, batch.part->material);
    uniforms.set("coordinateTransforms", batch.coordinateTransforms);
    uniforms.set("projection", glm::mat4(camera.projection));
    uniforms.set("perspective", float(-camera.projection[2][3]));
    uniforms.set("pointSize", pointSize);
}

void Painter::place(const Batch& batch, const glm::dmat4& modelView) {
    const glm::dmat3 linear(modelView);
    const glm::mat3 normals = unitNormalMatrix(linear);
    const bool isMirrored = mirrors(linear);
    const Uniforms uniforms{gl, batch.program};
    uniforms.set("modelView", glm::mat4(modelView));
    uniforms.set("normalMatrix", std::span(&normals, 1));
    uniforms.set("handedness", isMirrored ? -1.0f : 1.0f);
    gl.frontFace(isMirrored ? gl.CW : gl.CCW);
}

void Painter::draw(const Batch& batch, GLenum hiddenFace) {
    if (hiddenFace == gl.NONE) {
        gl.disable(gl.CULL_FACE);
    } else {
        gl.enable(gl.CULL_FACE);
        gl.cullFace(hiddenFace);
    }
    const Primitive& primitive = batch.part->primitive;
    const auto count = GLsizei(primitive.elementCount());
    if (primitive.indices)
        gl.drawElements(primitive.mode, count, primitive.indices->type, GLintptr(primitive.indices->offset));
    else
        gl.drawArrays(primitive.mode, 0, count);
}

}  // namespace lanegl::cli
