#pragma once

#include <deque>

#include "render/blend_order.hpp"
#include "render/gbuffer.hpp"
#include "render/lights.hpp"
#include "render/programs.hpp"
#include "render/shot.hpp"
#include "render/targets.hpp"
#include "render/textures.hpp"

namespace lanegl::scene {

// Holds a scene in a context, and draws it from any camera, with the look that `programs` has selected.
class ForwardRenderer {
public:
    ForwardRenderer(Context& gl, Programs& programs);
    ForwardRenderer(const ForwardRenderer&) = delete;
    ForwardRenderer& operator=(const ForwardRenderer&) = delete;
    ~ForwardRenderer();  // the context goes on to other scenes

    // Comes before each shot. Keeps the buffers and textures that the scene shares with the last one.
    void show(const std::shared_ptr<const PosedScene>& next);
    // Loads what a shot of the colour alone, or of a GBuffer's passes, needs. Adds a message to `missing` for each
    // texture that it has to do without, and returns the seconds that it spent on textures.
    double prepare(Passes passes, const Shot& shot, std::vector<std::string>& missing);

    // sRGB colours, multiplied by their alpha. Where there is nothing, it is transparent.
    image::Bitmap drawColor(const Shot& shot);
    // Whether all that drawColor last gave was the ground's shadow.
    bool drewShadowAlone() const { return isShadowAlone; }
    // Returns while the context still draws.
    void drawGBuffer(const Shot& shot, const GBuffer& target);

private:
    // In the order of drawing.
    enum class RenderQueue {
        Opaque,
        SolidBlend,   // blended, but with an alpha of 1 all over
        Translucent,  // after what is behind it
    };
    struct Batch {
        const Part* part;
        WebGLProgram program;
        WebGLVertexArrayObject vertexArray;
        std::vector<TextureSlot> slots;
        bool seesThrough;
        RenderQueue queue = RenderQueue::Opaque;
        glm::dvec4 centre{0};                 // if it is translucent
        std::optional<ElementList> elements;  // if they are sorted for each view
    };
    struct Copy {
        const Batch* batch;
        glm::dmat4 modelView;
        NodeId node;
        size_t number;  // in the order of the file
    };
    struct Drawing {
        Passes passes;
        const Shot& shot;
        const ViewProjection& camera = shot.camera;
        DepthMapping depths{camera};
        std::vector<WebGLProgram> informed{};  // the programs that have been given its uniforms
    };

    void dropBatches();
    std::vector<Batch>& makeBatches(Passes passes);
    Batch makeBatch(const Part& part, Passes passes);
    void leaveOutUnreadable(Batch& batch, Passes passes);
    bool hasSolidDepths(const Batch& batch) const;
    void chooseQueue(Batch& batch);
    void bindBuffer(GLenum target, size_t index);
    void drawSolids(Drawing& drawing);
    void drawSolid(const Batch& batch, const Drawing& drawing);
    void drawDepthsWhereSolid(Drawing& drawing);
    void drawTranslucents(Drawing& drawing, const ColorTarget& target);
    void drawSorted(std::span<Copy> copies, Drawing& drawing);
    void copyBackdrop();
    void select(const Batch& batch, Drawing& drawing);
    void setShot(const Uniforms& uniforms, const Drawing& drawing) const;
    void place(const Batch& batch, const glm::dmat4& modelView, NodeId node);
    void draw(const Batch& batch, GLenum face, const Drawing& drawing);

    Context& gl;
    Programs& programs;
    std::shared_ptr<const PosedScene> scene;
    size_t lookNumber = 0;                                       // of the batches
    std::map<std::pair<GLenum, BytesKey>, WebGLBuffer> buffers;  // WebGL keeps indices and vertices in separate buffers
    std::map<Passes, std::vector<Batch>> batches;
    Textures textures;
    std::optional<Lights> lights;
    std::deque<Part> untextured;  // copies of parts, without the textures that cannot be read
    bool isShadowAlone = false;
    WebGLBuffer sortedIndices;
    WebGLTexture backdrop;  // while a view is drawn
};

}  // namespace lanegl::scene
