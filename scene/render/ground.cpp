#include "render/ground.hpp"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "glsl.hpp"

namespace lanegl::scene {
namespace {

constexpr float glassOpacity = 0.4f;
constexpr double contactHeight = 0.05;  // of the scene's size

// From the scene's space to one where x and y lie in the ground, and z is up.
glm::dmat3 flatOf(const glm::dmat3& upright) { return glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0) * upright; }

// How far from a point of the ground the scene can shade it.
double reachOf(const BoundingBox& box) { return std::clamp(box.extent().z, 0.02 * box.size(), 0.2 * box.size()); }

}  // namespace

void Ground::prepare() {
    casting = programs.filter({glsl::ground_shadow_frag});
    shading = programs.filter({glsl::ground_frag}, glsl::ground_vert);
}

std::optional<glm::dvec4> Ground::castShadow(Batches& batches, const Shot& shot) {
    const glm::dmat3 flat = flatOf(shot.upright);
    BoundingBox box;
    box.add(flat * shot.bounds.low);
    box.add(flat * shot.bounds.high);
    const glm::dvec4 plane(glm::row(flat, 2), -box.low.z);
    if (glm::dot(plane, eyeOf(shot.camera.view, shot.camera.projection)) <= 0) return std::nullopt;

    const double pictureSide = std::sqrt(double(gl.drawingBufferWidth()) * gl.drawingBufferHeight());
    const Cast wanted{shot.upright, box.low, box.high, std::clamp(int(pictureSide / 4), 48, 384),
                      programs.lookNumber()};
    if (cast == wanted) return plane;

    // The maps have square texels, and halve evenly down to the level that the widest ring reads.
    const double margin = 1.5 * reachOf(box);
    const glm::dvec2 spread = glm::dvec2(box.extent()) + 2 * margin;
    const double wantedTexel = std::sqrt(spread.x * spread.y) / wanted.side;
    const double level = std::clamp(std::round(std::log2(reachOf(box) / wantedTexel)), 1.0, 7.0);
    const double block = reachOf(box) / 2, texel = reachOf(box) / std::exp2(level);
    const glm::dvec2 halfExtent = glm::ceil(spread / block) * block / 2.0;
    const glm::ivec2 texels(glm::round(2.0 * halfExtent / texel));
    const glm::dvec2 centre(box.centre());
    const BoundingBox mapped{{centre - halfExtent, box.low.z}, {centre + halfExtent, box.high.z + box.size() / 1024}};
    const bool suitsEveryView = drawHeights(batches, shot, mapped, {2 * texels.x, 2 * texels.y});

    shadow.drawInto({texels.x, texels.y});
    const Uniforms uniforms = beginFilter(gl, programs, casting);
    heights.bind(uniforms, "heightMap");
    gl.generateMipmap(gl.TEXTURE_2D);
    uniforms.set("texelSize", 1.0f / glm::vec2(texels));
    uniforms.set("reach", glm::vec2(block / halfExtent));
    uniforms.set("rings", 4);
    uniforms.set("reachLevel", float(level + 1));
    uniforms.set("height", float(mapped.extent().z / (2 * block)));
    drawFilter(gl);

    toScene = glm::scale(glm::translate(glm::dmat4(glm::transpose(flat)), mapped.low), mapped.extent());
    cast = suitsEveryView ? std::optional(wanted) : std::nullopt;
    return plane;
}

// False if a texture's alpha counts, at the level that this view happens to need.
bool Ground::drawHeights(Batches& batches, Shot shot, const BoundingBox& box, Size size) {
    // The camera looks up from the ground, and the box fills its view to a depth of 1.
    const glm::dmat4 toBox = glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1, 1, -1) / box.extent()), -box.low);
    shot.camera = {.view = toBox * glm::dmat4(flatOf(shot.upright)),
                   .projection = glm::ortho(0.0, 1.0, 0.0, 1.0, -1.0, 2.0)};
    Drawing drawing{{Stage::Heights}, shot};
    heights.drawInto(size);
    drawing.depths.apply(gl);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.MAX);
    bool suitsEveryView = true;
    for (const Batch& batch : batches.of(drawing.stage)) {
        const Part& part = *batch.part;
        if (!part.primitive.hasFaces()) continue;
        const Uniforms uniforms = batches.select(batch, drawing);
        uniforms.set("opacity", glm::mix(1.0f, glassOpacity, std::min(part.material.transmission, 1.0f)));
        uniforms.set("contactHeight", float(contactHeight * shot.bounds.size() / box.extent().z));
        if (part.material.alphaMode == AlphaMode::Blend) {
            uniforms.set("alphaCutoff", 0.05f);
            suitsEveryView &= !batches.hasTranslucentTexels(batch);
        }
        batches.drawCopiesOnce(batch, gl.FRONT_AND_BACK, drawing);
    }
    gl.blendEquation(gl.FUNC_ADD);
    return suitsEveryView;
}

void Ground::draw(const Shot& shot) {
    const Uniforms uniforms = beginFilter(gl, programs, shading);
    shadow.bind(uniforms, "shadowMap");
    uniforms.set("toClip", glm::mat4(shot.camera.projection * shot.camera.view * toScene));
    uniforms.set("resolution", glm::vec2(gl.drawingBufferWidth(), gl.drawingBufferHeight()));
    uniforms.set("border", shot.effects.shadowFadesAtBorder ? glm::vec2(0.16f, 0.04f) : glm::vec2(1e-6f));
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}

}  // namespace lanegl::scene
