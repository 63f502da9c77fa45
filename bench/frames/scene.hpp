// What the frames have in common: a camera, a vertex shader, a few materials and meshes ready to draw.
#pragma once

#include "frames/objects.hpp"
#include "frames/workload.hpp"

namespace lanegl::frames {

// Turns a mesh by an angle that depends on `place`, scales it by place.w and moves it to place.xyz. It writes `world`,
// `facing` and `at`. What is within about 7 x 4 of the origin is in view.
extern const char* const placingShader;

// Fragment shaders to go with it, under one light. The second takes its colour from texture unit 0.
extern const char* const plainShader;
extern const char* const texturedShader;

// Sets the camera of the program in use for a frame.
void aimCamera(int number, Size size = fullHd);

class Model {
public:
    // Indices are 16-bit where they fit. A mesh with none is drawn in the order of its vertices.
    explicit Model(const Mesh& mesh, GLenum mode = GL_TRIANGLES);

    // Makes draw() draw one instance at each.
    void setInstances(const std::vector<vec4>& places);

    void draw(vec4 place = {0, 0, 0, 1}) const;
    void drawAtEach(const std::vector<vec4>& places) const;
    void destroy() const;

private:
    GLenum mode, indexType = GL_NONE;
    GLsizei count, instances = 0;
    GLuint vertexArray = 0, vertexBuffer = 0, indexBuffer = 0;
};

// Each step clears a 1920x1080 target, aims the camera, calls `draw` and reads the target back. Depth testing is on.
Job frames(const std::function<void(const Target& target, int number)>& draw);

// Frames that draw `model` at each of `places` with a fragment shader for placingShader. A quilt is on texture unit 0.
Job framesOf(const Model& model, const std::vector<vec4>& places, const std::string& fragmentShader);

}  // namespace lanegl::frames
