#pragma once

#include "cli/render/programs.hpp"
#include "cli/render/textures.hpp"
#include "cli/scene/camera.hpp"

namespace lanegl::cli {

// Holds a scene in a context, and draws it from any camera. The scene must outlive it.
class Painter {
public:
    Painter(Context& gl, Programs& programs, const Scene& scene);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();  // the context goes on to other scenes

    // Leaves sRGB colours, multiplied by their alpha, in the drawing buffer. Where there is nothing, it is transparent.
    void paint(const Camera& camera, float pointSize);

private:
    struct Batch {
        const Part* part;
        WebGLProgram program;
        WebGLVertexArrayObject vertexArray;
        std::vector<glm::mat3> coordinateTransforms;
    };

    std::vector<Batch> prepare();
    void bindBuffer(GLenum target, size_t index);
    void paintBlended(const Camera& camera, float pointSize);
    void select(const Batch& batch, const Camera& camera, float pointSize);
    void place(const Batch& batch, const glm::dmat4& modelView);
    void draw(const Batch& batch, GLenum hiddenFace);

    Context& gl;
    Programs& programs;
    const Scene& scene;
    std::map<std::pair<GLenum, size_t>, WebGLBuffer> buffers;  // WebGL keeps indices and vertices in separate buffers
    std::vector<Batch> batches;                                // before the textures, so that shaders compile meanwhile
    Textures textures;
};

}  // namespace lanegl::cli
