#include "frames/scene.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <memory>

namespace lanegl::frames {
namespace {

constexpr GLuint placeLocation = 3;

void pointAt(GLuint location, int floats, GLsizei stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
}

}  // namespace

const char* const placingShader = R"(
    in vec3 position, normal;
    in vec2 uv;
    in vec4 place;
    uniform mat4 camera;
    out vec3 world, facing;
    out vec2 at;
    void main() {
        float c = cos(place.x + place.y), s = sin(place.x + place.y);
        mat3 turn = mat3(c, 0.8 * s, 0.6 * s, -s, 0.8 * c, 0.6 * c, 0.0, -0.6, 0.8);
        world = turn * position * place.w + place.xyz;
        facing = turn * normal;
        at = uv;
        gl_Position = camera * vec4(world, 1.0);
        gl_PointSize = 1.0;
    })";

const char* const plainShader = R"(
    in vec3 world, facing;
    out vec4 color;
    void main() {
        float light = 0.6 + 0.4 * dot(normalize(facing), vec3(0.48, 0.6, 0.64));
        color = vec4(light * clamp(0.7 + 0.05 * world, 0.3, 1.0), 1.0);
    })";

const char* const texturedShader = R"(
    uniform sampler2D image;
    in vec3 facing;
    in vec2 at;
    out vec4 color;
    void main() {
        float light = 0.6 + 0.4 * dot(normalize(facing), vec3(0.48, 0.6, 0.64));
        color = vec4(light * texture(image, at).rgb, 1.0);
    })";

void aimCamera(int number, Size size) {
    const float phase = 0.1f * float(number);
    const vec3 eye(std::sin(phase), 0.5f * std::cos(phase), 10);
    const glm::mat4 camera = glm::perspective(0.76f, float(size.width) / float(size.height), 0.5f, 100.0f) *
                             glm::lookAt(eye, vec3(0), vec3(0, 1, 0));
    glUniformMatrix4fv(uniform("camera"), 1, GL_FALSE, &camera[0].x);
}

Model::Model(const Mesh& mesh, GLenum mode) : mode(mode), count(GLsizei(mesh.vertices.size())) {
    glGenVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    vertexBuffer = makeBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    pointAt(0, 3, sizeof(Vertex), offsetof(Vertex, position));
    pointAt(1, 3, sizeof(Vertex), offsetof(Vertex, normal));
    pointAt(2, 2, sizeof(Vertex), offsetof(Vertex, uv));
    if (mesh.indices.empty()) return;

    count = GLsizei(mesh.indices.size());
    indexType = mesh.vertices.size() < UINT16_MAX ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    indexBuffer =
        indexType == GL_UNSIGNED_INT
            ? makeBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices)
            : makeBuffer(GL_ELEMENT_ARRAY_BUFFER, std::vector<uint16_t>(mesh.indices.begin(), mesh.indices.end()));
}

void Model::setInstances(const std::vector<vec4>& places) {
    glBindVertexArray(vertexArray);
    makeBuffer(GL_ARRAY_BUFFER, places);
    pointAt(placeLocation, 4, 0, 0);
    glVertexAttribDivisor(placeLocation, 1);
    instances = GLsizei(places.size());
}

void Model::draw(vec4 place) const {
    glBindVertexArray(vertexArray);
    if (instances > 0) return glDrawElementsInstanced(mode, count, indexType, nullptr, instances);
    glVertexAttrib4fv(placeLocation, &place.x);
    if (indexType == GL_NONE) return glDrawArrays(mode, 0, count);
    glDrawElements(mode, count, indexType, nullptr);
}

void Model::drawAtEach(const std::vector<vec4>& places) const {
    for (const vec4& place : places) draw(place);
}

void Model::destroy() const {
    glDeleteVertexArrays(1, &vertexArray);
    glDeleteBuffers(1, &vertexBuffer);
    glDeleteBuffers(1, &indexBuffer);
}

Job frames(const std::function<void(const Target&, int)>& draw) {
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    const Target target = makeTarget(fullHd);
    glBindTexture(GL_TEXTURE_2D, bound);
    glEnable(GL_DEPTH_TEST);
    const auto picture = std::make_shared<Picture>(fullHd);
    return {[=](int number) {
                target.clear();
                aimCamera(number);
                draw(target, number);
                target.readInto(*picture);
            },
            [=] { return *picture; }};
}

Job framesOf(const Model& model, const std::vector<vec4>& places, const std::string& fragmentShader) {
    makeProgram(placingShader, fragmentShader);
    makeMipmapped(quilt({1024, 1024}));
    return frames([=](const Target&, int) { model.drawAtEach(places); });
}

}  // namespace lanegl::frames
