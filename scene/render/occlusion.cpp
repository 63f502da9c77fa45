#include "render/occlusion.hpp"

#include <cmath>

#include "glsl.hpp"

namespace lanegl::scene {
namespace {

// Occluders are looked for within this share of the scene's size, and of the picture's.
constexpr double sceneReach = 0.14;
constexpr double pictureReach = 0.2;

// Half the picture's sides, or less if that is over a million texels.
Size mapSizeFor(Size picture) {
    const int shrink = std::max(2, int(std::ceil(std::sqrt(double(picture.pixels())) / 1024)));
    return {(picture.width + shrink - 1) / shrink, (picture.height + shrink - 1) / shrink};
}

}  // namespace

void Occlusion::prepare() {
    search = programs.filter({glsl::occluder_map_glsl, glsl::openness_map_glsl, glsl::occlusion_frag});
    smoothing = programs.filter({glsl::openness_map_glsl, glsl::occlusion_blur_frag});
}

void Occlusion::find(Batches& batches, const Shot& shot, std::optional<glm::dvec4> ground) {
    size = mapSizeFor({gl.drawingBufferWidth(), gl.drawingBufferHeight()});
    occluders.draw(batches, shot, size);

    const double unit = shot.camera.unit;
    const Uniforms uniforms = beginFilter(gl, programs, search);
    occluders.bind(uniforms);
    uniforms.set("texelWidth", occluders.texelWidth());
    uniforms.set("reach",
                 glm::vec2(sceneReach * shot.bounds.size() / unit, pictureReach * std::sqrt(double(size.pixels()))));
    uniforms.set("ground",
                 ground ? glm::vec4(*ground * glm::inverse(shot.camera.view) / unit) : glm::vec4(0, 0, 0, 1e30));
    occluders.filterInto(map);

    blur(map, halfBlurred, {1, 0});
    blur(halfBlurred, map, {0, 1});
}

void Occlusion::blur(const RenderTexture& from, RenderTexture& to, glm::vec2 along) {
    const Uniforms uniforms = beginFilter(gl, programs, smoothing);
    from.bind(uniforms, "opennessMap");
    uniforms.set("texelWidth", occluders.texelWidth());
    uniforms.set("along", along);
    occluders.filterInto(to);
}

void Occlusion::bind(const Uniforms& uniforms) const {
    map.bind(uniforms, "opennessMap", opennessUnit);
    uniforms.set("texelWidth", occluders.texelWidth());
    uniforms.set("toOpennessMap",
                 glm::vec2(size.width, size.height) / glm::vec2(gl.drawingBufferWidth(), gl.drawingBufferHeight()));
}

}  // namespace lanegl::scene
