#include "render/occluder_map.hpp"

namespace lanegl::scene {

void OccluderMap::draw(Batches& batches, Shot shot, Size size) {
    // With less, a fine mask would be there in some texels and not in others, and show as a pattern.
    constexpr float solidAlpha = 0.9f;
    const glm::dmat4& projection = shot.camera.projection;
    const glm::dvec2 focal(projection[0][0], projection[1][1]);
    isPerspective = hasPerspective(projection);
    const glm::dvec2 principal(isPerspective ? -projection[2] : projection[3]);
    toRay = glm::vec4(2.0 / (focal * glm::dvec2(size.width, size.height)), (-1.0 - principal) / focal);

    // A texel must be in the map wherever one of its pixels shows the point.
    shot.pointSize = shot.pointSize * float(size.height) / float(gl.drawingBufferHeight()) + 0.5f;
    Drawing drawing{{Stage::Occluders}, shot};
    isReversed = drawing.depths.isReversed();
    texture.drawInto(size);
    drawing.depths.apply(gl);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.clearBufferuiv(gl.COLOR, 0, std::array<GLuint, 4>{});
    gl.clear(gl.DEPTH_BUFFER_BIT);
    for (const Batch& batch : batches.of(drawing.stage)) {
        const Part& part = *batch.part;
        if (part.material.transmission > 0 || listModeOf(part.primitive) == GL_LINES) continue;
        const Uniforms uniforms = batches.select(batch, drawing);
        if (part.material.alphaMode != AlphaMode::Opaque)
            uniforms.set("alphaCutoff", std::max(part.material.alphaCutoff, solidAlpha));
        batches.drawCopiesOnce(batch, showsBacks(part) ? gl.FRONT_AND_BACK : gl.FRONT, drawing);
    }
}

// The triangle lies in the far plane, so the depth test drops whole blocks of the background.
void OccluderMap::filterInto(RenderTexture& target) const {
    target.drawInto(texture);
    gl.clearBufferuiv(gl.COLOR, 0, std::array<GLuint, 4>{});
    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(false);
    gl.depthFunc(isReversed ? gl.LESS : gl.GREATER);
    isReversed ? gl.depthRange(0, 0) : gl.depthRange(1, 1);
    drawFilter(gl);
    gl.depthRange(0, 1);
}

void OccluderMap::bind(const Uniforms& uniforms) const {
    texture.bind(uniforms, "occluderMap");
    uniforms.set("toRay", toRay);
    uniforms.set("perspective", isPerspective ? 1.0f : 0.0f);
}

}  // namespace lanegl::scene
