#include "cli/render/painter.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/model/limits.hpp"
#include "cli/scene/normals.hpp"

namespace lanegl::cli {
namespace {

// Each costs as much as a small draw of the whole picture.
constexpr size_t maxBackdrops = 8;

bool isBlended(const Material& material) { return material.alphaMode == AlphaMode::Blend; }

void setMaterial(const Uniforms& uniforms, const Material& material, double unit) {
    uniforms.set("baseColorFactor", material.baseColor);
    uniforms.set("leastAlpha", isBlended(material) ? 0.0f : 1.0f);
    uniforms.set("alphaCutoff", isBlended(material) ? 0.5f : material.alphaCutoff);
    uniforms.set("emissiveFactor", material.emissive);
    uniforms.set("metallicFactor", material.metallic);
    uniforms.set("roughnessFactor", material.roughness);
    uniforms.set("normalScale", material.normalScale);
    uniforms.set("occlusionStrength", material.occlusionStrength);
    uniforms.set("ior", material.ior > 0 ? material.ior : 1e9f);
    uniforms.set("specularFactor", material.specular);
    uniforms.set("specularColorFactor", material.specularColor);
    uniforms.set("clearcoatFactor", material.clearcoat);
    uniforms.set("clearcoatRoughnessFactor", material.clearcoatRoughness);
    uniforms.set("clearcoatNormalScale", material.clearcoatNormalScale);
    uniforms.set("sheenColorFactor", material.sheenColor);
    uniforms.set("sheenRoughnessFactor", material.sheenRoughness);
    uniforms.set("transmissionFactor", material.transmission);
    uniforms.set("absorption", glm::vec3(glm::min(glm::dvec3(material.absorption) * unit, 1e30)));
}

// Scaled to a size that floats hold, whatever the units of the positions.
glm::mat3 unitNormalMatrix(const glm::dmat3& linear) {
    const glm::dmat3 matrix = normalMatrix(linear);
    const double size = std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
    return size > 0 ? matrix / size : glm::dmat3(1);
}

glm::dvec4 centreOf(const Scene& scene, const Part& part) {
    glm::dvec4 sum(0);
    visitDrawnPositions(scene, part, [&](std::span<const glm::vec4> positions) {
        for (const glm::vec4& position : positions) sum += glm::dvec4(glm::dvec3(position), 1);
    });
    return sum / sum.w;
}

}  // namespace

Painter::Painter(Context& gl, Programs& programs, const Scene& scene, const Setting& setting)
    : gl(gl), programs(programs), scene(scene), setting(setting), textures(gl, scene), lights(scene) {
    gl.vertexAttrib4f(ColorInput, 1, 1, 1, 1);
}

Painter::~Painter() {
    for (const auto& pass : batches)
        for (const Batch& batch : pass.second) gl.deleteVertexArray(batch.vertexArray);
    for (const auto& buffer : buffers) gl.deleteBuffer(buffer.second);
    gl.deleteTexture(backdrop);
}

const std::vector<Painter::Batch>& Painter::batchesOf(Pass pass) {
    std::vector<Batch>& list = batches[pass];
    if (!list.empty()) return list;
    std::set<std::string> variants;
    for (const Part& part : scene.parts) {
        variants.insert(chooseShading(scene, part, pass, programs.look).macros);
        programLimit.check(variants.size());
    }
    for (const Part& part : scene.parts) list.push_back(prepare(part, pass));
    textures.load();  // while the shaders compile
    return list;
}

Painter::Batch Painter::prepare(const Part& part, Pass pass) {
    const Shading shading = chooseShading(scene, part, pass, programs.look);
    Batch batch{&part, programs.variant(pass, shading.macros), gl.createVertexArray(), shading.slots,
                shading.seesThrough};
    if (pass == Pass::Color && (batch.seesThrough || isBlended(part.material))) batch.centre = centreOf(scene, part);
    textures.request(part.material, batch.slots);
    gl.bindVertexArray(batch.vertexArray);
    for (const auto& [location, accessor] : shading.inputs) {
        bindBuffer(gl.ARRAY_BUFFER, accessor.buffer);
        gl.vertexAttribPointer(location, accessor.size, accessor.type, accessor.normalized, GLsizei(accessor.stride),
                               GLintptr(accessor.offset));
        gl.enableVertexAttribArray(location);
    }
    if (part.primitive.indices) bindBuffer(gl.ELEMENT_ARRAY_BUFFER, part.primitive.indices->buffer);
    return batch;
}

void Painter::bindBuffer(GLenum target, size_t index) {
    WebGLBuffer& buffer = buffers[{target, index}];
    const bool isNew = !buffer;
    if (isNew) buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    if (isNew) gl.bufferData(target, scene.buffers[index].span(), gl.STATIC_DRAW);
}

void Painter::paint(const Camera& camera, float pointSize) {
    Frame frame{Pass::Color, camera, pointSize};
    drawSolids(frame);
    drawTranslucents(frame);
}

Surfaces Painter::survey(const Camera& camera, float pointSize) {
    const SurfaceTarget target(gl);
    Frame frame{Pass::Surface, camera, pointSize};
    drawSolids(frame);
    return target.read();
}

void Painter::drawSolids(Frame& frame) {
    gl.viewport(0, 0, gl.drawingBufferWidth(), gl.drawingBufferHeight());
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);  // a decal in the plane of its surface shows
    gl.disable(gl.BLEND);
    for (const Batch& batch : batchesOf(frame.pass)) {
        if (batch.centre) continue;
        select(batch, frame);
        for (const glm::dmat4& placement : batch.part->placements) {
            place(batch, frame.camera.view * placement);
            draw(batch, batch.part->material.doubleSided ? gl.NONE : gl.BACK);
        }
    }
}

// From back to front by their centres, and the far side of each before its near side.
void Painter::drawTranslucents(Frame& frame) {
    std::multimap<double, std::pair<const Batch*, const glm::dmat4*>> byDepth;
    size_t panes = 0;
    for (const Batch& batch : batchesOf(frame.pass)) {
        if (!batch.centre) continue;
        if (batch.seesThrough) panes += batch.part->placements.size();
        for (const glm::dmat4& placement : batch.part->placements)
            byDepth.insert({(frame.camera.view * placement * *batch.centre).z, {&batch, &placement}});
    }

    const size_t panesPerBackdrop = (panes + maxBackdrops - 1) / maxBackdrops;
    size_t pane = 0;
    gl.enable(gl.BLEND);
    for (const auto& entry : byDepth) {
        const auto [batch, placement] = entry.second;
        const Material& material = batch->part->material;
        if (batch->seesThrough && pane++ % panesPerBackdrop == 0) copyBackdrop();
        gl.depthMask(!isBlended(material));
        gl.blendFunc(gl.ONE, isBlended(material) ? gl.ONE_MINUS_SRC_ALPHA : gl.ZERO);
        select(*batch, frame);
        place(*batch, frame.camera.view * *placement);
        if (material.doubleSided && batch->part->primitive.hasFaces()) draw(*batch, gl.FRONT);
        draw(*batch, gl.BACK);
    }
}

void Painter::copyBackdrop() {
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

void Painter::select(const Batch& batch, Frame& frame) {
    programs.use(batch.program);
    gl.bindVertexArray(batch.vertexArray);
    const Uniforms uniforms{gl, batch.program};
    if (std::count(frame.informed.begin(), frame.informed.end(), batch.program) == 0) {
        setFrame(uniforms, frame);
        frame.informed.push_back(batch.program);
    }
    textures.bind(uniforms, batch.part->material, batch.slots);
    setMaterial(uniforms, batch.part->material, frame.camera.unit);
}

void Painter::setFrame(const Uniforms& uniforms, const Frame& frame) const {
    const Camera& camera = frame.camera;
    const glm::dmat4 viewToModel = glm::inverse(camera.view);
    const glm::dmat3 turn = glm::dmat3(viewToModel) / camera.unit;
    const bool isLightFixed = programs.look.environment || programs.look.fixedStudio;
    const auto [red, green, blue, alpha] = setting.background;
    uniforms.set("projection", glm::mat4(camera.projection));
    uniforms.set("perspective", float(-camera.projection[2][3]));
    uniforms.set("pointSize", frame.pointSize);
    uniforms.set("resolution", glm::vec2(gl.drawingBufferWidth(), gl.drawingBufferHeight()));
    uniforms.set("unit", float(camera.unit));
    uniforms.set("viewToModel", glm::mat4(viewToModel));
    uniforms.set("turnToEnvironment", isLightFixed ? glm::mat3(setting.upright * turn) : glm::mat3(1));
    uniforms.set("environmentMap", int(environmentUnit));
    uniforms.set("backdropMap", int(backdropUnit));
    // Glass hides the background that it shows. One that is not opaque has to come through it instead.
    uniforms.set("background", alpha == 255 ? glm::vec4(red, green, blue, alpha) / 255.0f : glm::vec4(0));
    lights.set(uniforms, camera);
}

void Painter::place(const Batch& batch, const glm::dmat4& modelView) {
    const glm::dmat3 linear(modelView);
    const bool isMirrored = mirrors(linear);
    const Uniforms uniforms{gl, batch.program};
    uniforms.set("modelView", glm::mat4(modelView));
    uniforms.set("normalMatrix", unitNormalMatrix(linear));
    uniforms.set("handedness", isMirrored ? -1.0f : 1.0f);
    if (batch.seesThrough)
        uniforms.set("thickness",
                     float(batch.part->material.thickness * std::cbrt(std::abs(glm::determinant(linear)))));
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
