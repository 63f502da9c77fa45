#pragma once

#include "cli/render/background.hpp"
#include "cli/render/lights.hpp"
#include "cli/render/programs.hpp"
#include "cli/render/surfaces.hpp"
#include "cli/render/textures.hpp"

namespace lanegl::cli {

// What surrounds a scene.
struct Setting {
    glm::dmat3 upright{1};  // turns the model's space so that +y is up and +z is its front
    Color background{};     // which the picture will be laid over, and glass shows
};

// Holds a scene in a context, and draws it from any camera. The scene must outlive it. A pass loads what it needs when
// it is first drawn.
class Painter {
public:
    Painter(Context& gl, Programs& programs, const Scene& scene, const Setting& setting = {});
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();  // the context goes on to other scenes

    // Leaves sRGB colours, multiplied by their alpha, in the drawing buffer. Where there is nothing, it is transparent.
    void paint(const Camera& camera, float pointSize);
    // Leaves the drawing buffer as it is.
    Surfaces survey(const Camera& camera, float pointSize);

private:
    struct Batch {
        const Part* part;
        WebGLProgram program;
        WebGLVertexArrayObject vertexArray;
        std::vector<TextureSlot> slots;
        bool seesThrough;
        std::optional<glm::dvec4> centre;  // if it has to be drawn after what is behind it
    };
    struct Frame {
        Pass pass;
        const Camera& camera;
        float pointSize;
        std::vector<WebGLProgram> informed{};  // the programs that have been given its uniforms
    };

    const std::vector<Batch>& batchesOf(Pass pass);
    Batch prepare(const Part& part, Pass pass);
    void bindBuffer(GLenum target, size_t index);
    void drawSolids(Frame& frame);
    void drawTranslucents(Frame& frame);
    void copyBackdrop();
    void select(const Batch& batch, Frame& frame);
    void setFrame(const Uniforms& uniforms, const Frame& frame) const;
    void place(const Batch& batch, const glm::dmat4& modelView);
    void draw(const Batch& batch, GLenum hiddenFace);

    Context& gl;
    Programs& programs;
    const Scene& scene;
    Setting setting;
    std::map<std::pair<GLenum, size_t>, WebGLBuffer> buffers;  // WebGL keeps indices and vertices in separate buffers
    std::map<Pass, std::vector<Batch>> batches;
    Textures textures;
    Lights lights;
    WebGLTexture backdrop;
};

}  // namespace lanegl::cli
