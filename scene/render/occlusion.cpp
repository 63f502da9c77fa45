#include "render/occlusion.hpp"

#include <cmath>

#include "glsl.hpp"

namespace lanegl::scene {
namespace {

// Occluders are looked for within this share of the scene's size, and of the picture's.
constexpr double sceneReach = 0.14;
constexpr double pictureReach = 0.2;
// Through less, the edge of its own occlusion would show.
constexpr float leastOccludingAlpha = 0.9f;

// Half the picture's sides, or less if that is over a million texels.
Size mapSizeFor(Size picture) {
    const int shrink = std::max(2, int(std::ceil(std::sqrt(double(picture.pixels())) / 1024)));
    return {(picture.width + shrink - 1) / shrink, (picture.height + shrink - 1) / shrink};
}

}  // namespace

void Occlusion::prepare() {
    search = programs.filter({glsl::openness_map_glsl, glsl::occlusion_frag});
    smoothing = programs.filter({glsl::openness_map_glsl, glsl::occlusion_blur_frag});
}

void Occlusion::find(Batches& batches, const Shot& shot, std::optional<glm::dvec4> ground) {
    size = mapSizeFor({gl.drawingBufferWidth(), gl.drawingBufferHeight()});
    drawOccluders(batches, shot);

    const auto& [view, projection, unit, distortion] = shot.camera;
    const bool isPerspective = projection[2][3] != 0;
    const glm::dvec2 focal(projection[0][0], projection[1][1]);
    const glm::dvec2 principal(isPerspective ? -projection[2] : projection[3]);
    const glm::dvec2 step = 2.0 / (focal * glm::dvec2(size.width, size.height));
    texelWidth = isPerspective ? glm::vec2(0, step.y) : glm::vec2(step.y, 0);

    map.drawInto(size);
    const Uniforms uniforms = beginFilter(gl, programs, search);
    occluders.bind(uniforms, "occluderMap");
    uniforms.set("toRay", glm::vec4(step, (-1.0 - principal) / focal));
    uniforms.set("perspective", isPerspective ? 1.0f : 0.0f);
    uniforms.set("texelWidth", texelWidth);
    uniforms.set("reach",
                 glm::vec2(sceneReach * shot.bounds.size() / unit, pictureReach * std::sqrt(double(size.pixels()))));
    uniforms.set("ground", ground ? glm::vec4(*ground * glm::inverse(view) / unit) : glm::vec4(0, 0, 0, 1e30));
    drawFilter(gl);

    blur(map, halfBlurred, {1, 0});
    blur(halfBlurred, map, {0, 1});
}

void Occlusion::drawOccluders(Batches& batches, Shot shot) {
    // A texel must be in the map wherever one of its pixels shows the point.
    shot.pointSize = shot.pointSize * float(size.height) / float(gl.drawingBufferHeight()) + 0.5f;
    shot.effects.edges = shot.effects.wireframe = false;
    Drawing drawing{{Stage::Occluders}, shot};
    occluders.drawInto(size);
    drawing.depths.apply(gl);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.clearBufferuiv(gl.COLOR, 0, std::array<GLuint, 4>{});
    gl.clear(gl.DEPTH_BUFFER_BIT);
    for (const Batch& batch : batches.of(drawing.stage)) {
        const Part& part = *batch.part;
        if (part.material.transmission > 0 || listModeOf(part.primitive) == GL_LINES) continue;
        const Uniforms uniforms = batches.select(batch, drawing);
        if (part.material.alphaMode == AlphaMode::Blend) uniforms.set("alphaCutoff", leastOccludingAlpha);
        for (size_t i = 0; i < part.placements.size(); ++i) {
            batches.place(batch, shot.camera.view * part.placements[i], part.nodes[i]);
            batches.draw(batch, showsBacks(part) ? gl.FRONT_AND_BACK : gl.FRONT, drawing);
        }
    }
}

void Occlusion::blur(const RenderTexture& from, RenderTexture& to, glm::vec2 along) {
    to.drawInto(size);
    const Uniforms uniforms = beginFilter(gl, programs, smoothing);
    from.bind(uniforms, "opennessMap");
    uniforms.set("texelWidth", texelWidth);
    uniforms.set("along", along);
    drawFilter(gl);
}

void Occlusion::bind(const Uniforms& uniforms) const {
    map.bind(uniforms, "opennessMap", opennessUnit);
    uniforms.set("texelWidth", texelWidth);
    uniforms.set("toOpennessMap",
                 glm::vec2(size.width, size.height) / glm::vec2(gl.drawingBufferWidth(), gl.drawingBufferHeight()));
}

}  // namespace lanegl::scene
