// A scene's parts as a context draws them: each with a program, a vertex array and textures.
#pragma once

#include <deque>

#include "pose/elements.hpp"
#include "render/coverage_maps.hpp"
#include "render/lights.hpp"
#include "render/shot.hpp"
#include "render/targets.hpp"

namespace lanegl::scene {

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
    bool readsCoverageMap;
    RenderQueue queue = RenderQueue::Opaque;
    bool hasFringe = false;               // its mask covers some pixels in part, which are translucent
    glm::dvec4 centre{0};                 // if it is translucent
    std::optional<ElementList> elements;  // if they are sorted for each view
};

// One stage of one shot.
struct Drawing {
    Stage stage;
    const Shot& shot;
    std::function<void(const Uniforms&)> setMore{};  // sets the uniforms that the stage adds to the shot's
    const ViewProjection& camera = shot.camera;
    DepthMapping depths{camera};
    std::vector<WebGLProgram> informed{};  // the programs that have been given its uniforms
};

inline bool showsBacks(const Part& part) { return part.material.doubleSided && part.primitive.hasFaces(); }

class Batches {
public:
    Batches(Context& gl, Programs& programs);
    Batches(const Batches&) = delete;
    Batches& operator=(const Batches&) = delete;
    ~Batches();  // the context goes on to other scenes

    // Keeps the buffers and textures that the scene shares with the last one.
    void show(const std::shared_ptr<const PosedScene>& next);
    // Loads what the stages need for a view. Adds a message to `missing` for each texture that they have to do without,
    // and returns the seconds that it spent on textures.
    double prepare(const std::vector<Stage>& stages, const ViewProjection& camera, std::vector<std::string>& missing);
    // Every stage has the same parts, in the same order.
    std::span<const Batch> of(const Stage& stage) const { return lists.at(stage); }
    bool hasTranslucentTexels(const Batch& batch) const { return textures.hasTranslucentTexels(batch.part->material); }

    // A draw takes these three steps.
    Uniforms select(const Batch& batch, Drawing& drawing);
    void place(const Batch& batch, const glm::dmat4& modelView, NodeId node);
    void draw(const Batch& batch, GLenum faces, const Drawing& drawing);  // FRONT, BACK or FRONT_AND_BACK
    // The last two, for each copy of the part and each side that it shows.
    void drawCopies(const Batch& batch, const Drawing& drawing);
    // The same in one draw for each copy, which leaves twin faces to chance.
    void drawCopiesOnce(const Batch& batch, GLenum faces, const Drawing& drawing);
    // Makes the selected batch draw from indices that are sorted for the view, until it is selected again.
    void bindSortedIndices() { gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, sortedIndices); }

private:
    void dropLists();
    std::vector<Batch> makeList(const Stage& stage);
    Batch makeBatch(const Part& part, const Stage& stage, const ShaderVariant& variant);
    void leaveOutUnreadable(Batch& batch, const Stage& stage);
    void chooseQueue(Batch& batch);
    void bindBuffer(GLenum target, size_t index);
    void setShot(const Uniforms& uniforms, const Drawing& drawing) const;

    Context& gl;
    Programs& programs;
    std::shared_ptr<const PosedScene> scene;
    size_t lookNumber = 0;                                       // of the lists
    std::map<std::pair<GLenum, BytesKey>, WebGLBuffer> buffers;  // WebGL keeps indices and vertices in separate buffers
    std::map<Stage, std::vector<Batch>> lists;
    Textures textures;
    CoverageMaps coverageMaps;
    std::optional<Lights> lights;
    std::deque<Part> untextured;  // copies of parts, without the textures that cannot be read
    WebGLBuffer sortedIndices;
};

}  // namespace lanegl::scene
