#include "render/edge_lines.hpp"

#include "glsl.hpp"
#include "model/building.hpp"

namespace lanegl::scene {
namespace {

// Nearly black, unless the part is.
glm::vec4 inkFor(const Part& part) {
    const bool isDark = brightest(glm::vec3(part.material.baseColor) + part.material.emissive) < 0.04f;
    return isDark ? glm::vec4(0.7f, 0.7f, 0.7f, 1) : glm::vec4(0.06f, 0.07f, 0.08f, 1);
}

}  // namespace

EdgeLines::~EdgeLines() {
    gl.deleteVertexArray(vertexArray);
    gl.deleteBuffer(buffer);
}

void EdgeLines::show(const PosedScene& next) {
    scene = &next;
    decltype(edges) kept;
    for (const Part& part : next.parts) kept.insert(edges.extract(part.survey.clusters));
    edges = std::move(kept);
}

const MeshEdges& EdgeLines::edgesOf(const Part& part) {
    const glm::dmat3 placement(part.placements[0]);
    return edges.try_emplace(part.survey.clusters, scene->buffers, part.primitive, placement).first->second;
}

void EdgeLines::upload(std::span<const MeshEdges::Segment> segments) {
    const bool isNew = !buffer;
    if (isNew) vertexArray = gl.createVertexArray(), buffer = gl.createBuffer();
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, std::as_bytes(segments), gl.STREAM_DRAW);
    count = GLsizei(segments.size());
    for (GLuint end = 0; isNew && end < 2; ++end) {
        gl.vertexAttribPointer(end, 3, gl.FLOAT, false, sizeof(MeshEdges::Segment), GLintptr(end * sizeof(glm::vec3)));
        gl.vertexAttribDivisor(end, 1);
        gl.enableVertexAttribArray(end);
    }
}

void EdgeLines::findCovers(Batches& batches, const Shot& shot) {
    covers.draw(batches, shot, {gl.drawingBufferWidth(), gl.drawingBufferHeight()});
}

void EdgeLines::draw(const Drawing& drawing) {
    const Shot& shot = drawing.shot;
    const Uniforms uniforms =
        beginFilter(gl, programs, programs.filter({glsl::occluder_map_glsl, glsl::edge_frag}, glsl::edge_vert));
    uniforms.set("projection", drawing.depths.projection());
    covers.bind(uniforms);
    uniforms.set("resolution", glm::vec2(gl.drawingBufferWidth(), gl.drawingBufferHeight()));
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

    const auto setPen = [&](glm::vec4 ink, float width, float fadingLength) {
        uniforms.set("ink", ink);
        uniforms.set("lineWidth", width);
        uniforms.set("fadingLength", fadingLength);
    };
    const auto drawSegments = [&](const glm::dmat4& modelView) {
        uniforms.set("modelView", glm::mat4(modelView));
        gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    };
    for (const Part& part : scene->parts) {
        if (!part.primitive.hasFaces()) continue;
        if (shot.effects.wireframe) {
            setPen(0.8f * inkFor(part), 0.7f * shot.lineWidth, 6 * shot.lineWidth);
            upload(edgesOf(part).all());
            for (const glm::dmat4& placement : part.placements) drawSegments(shot.camera.view * placement);
        }
        if (!shot.effects.edges) continue;
        setPen(inkFor(part), shot.lineWidth, 1e-12f);
        for (const glm::dmat4& placement : part.placements) {
            const glm::dmat4 modelView = shot.camera.view * placement;
            upload(edgesOf(part).features(eyeOf(modelView, shot.camera.projection)));
            drawSegments(modelView);
        }
    }
}

}  // namespace lanegl::scene
