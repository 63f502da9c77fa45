// Frames whose cost is mostly in fetching, shading, clipping and setting up primitives.
#include <algorithm>
#include <numeric>
#include <random>

#include "frames/scene.hpp"

namespace lanegl::frames {
namespace {

const std::vector<vec4> twoLarge = {{-3.4f, 0, 0, 2.6f}, {3.4f, 0, 0, 2.6f}};
constexpr vec3 view = {6.5f, 3.5f, 2};

Job culledFramesOf(const Model& model, const std::vector<vec4>& places, const char* fragmentShader) {
    glEnable(GL_CULL_FACE);
    return framesOf(model, places, fragmentShader);
}

Job indexed() { return culledFramesOf(Model(ring(1000, 250)), twoLarge, texturedShader); }

Job unindexed() {
    const Mesh mesh = ring(750, 200);
    Mesh soup;
    for (const uint32_t index : mesh.indices) soup.vertices.push_back(mesh.vertices[index]);
    return culledFramesOf(Model(soup), twoLarge, plainShader);
}

std::vector<uint32_t> randomOrder(size_t count) {
    std::vector<uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::minstd_rand(1));
    return order;
}

Job shuffled() {
    const Mesh mesh = ring(750, 200);
    const std::vector<uint32_t> homes = randomOrder(mesh.vertices.size());
    Mesh mixed{mesh.vertices, {}};
    for (size_t vertex = 0; vertex < homes.size(); ++vertex) mixed.vertices[homes[vertex]] = mesh.vertices[vertex];
    for (const size_t triangle : randomOrder(mesh.indices.size() / 3))
        for (const size_t corner : {0, 1, 2}) mixed.indices.push_back(homes[mesh.indices[3 * triangle + corner]]);
    return culledFramesOf(Model(mixed), twoLarge, plainShader);
}

Job strips() {
    constexpr int segments = 250, sides = 100;
    glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    const Model model({ring(segments, sides).vertices, ringStrips(segments, sides)}, GL_TRIANGLE_STRIP);
    return culledFramesOf(model, scatter(20, view, 1), texturedShader);
}

Job slivers() { return culledFramesOf(Model(ring(5, 50, 0.04f)), scatter(120, view, 1.2f), plainShader); }

// The camera is inside a tube of long quads, among rings on every side.
Job clipped() {
    const Model tube(ring(12, 500, 0.6f)), model(ring(50, 20));
    makeProgram(placingShader, texturedShader);
    makeMipmapped(quilt({1024, 1024}));
    return frames([=, places = scatter(500, {40, 20, 40}, 1.2f)](const Target&, int) {
        glEnable(GL_CULL_FACE);
        model.drawAtEach(places);
        glDisable(GL_CULL_FACE);
        tube.draw({-60, 0, 10, 60});
    });
}

Job instanced() {
    Model model(ring(10, 5));
    model.setInstances(scatter(10'000, view, 0.06f));
    return culledFramesOf(model, {vec4()}, plainShader);
}

Job smallDraws() { return culledFramesOf(Model(ring(8, 4)), scatter(10'000, view, 0.06f), texturedShader); }

Job points() { return framesOf(Model({ring(2000, 500).vertices, {}}, GL_POINTS), twoLarge, plainShader); }

Job lines() { return framesOf(Model({ring(500, 500).vertices, {}}, GL_LINE_STRIP), twoLarge, plainShader); }

Job oneOff() {
    makeProgram(placingShader, plainShader);
    glEnable(GL_CULL_FACE);
    return frames([mesh = ring(125, 40), places = scatter(60, view, 0.6f)](const Target&, int) {
        for (const vec4& place : places) {
            const Model model(mesh);
            model.draw(place);
            model.destroy();
        }
    });
}

}  // namespace

Group vertexFrames() {
    return {"vertex",
            "Vertex-heavy frame",
            {{"indexed", "1M textured triangles", indexed},
             {"unindexed", "600,000 triangles without indices", unindexed},
             {"shuffled", "600,000 triangles and their vertices in random order", shuffled},
             {"strips", "1M textured triangles in strips with restarts", strips},
             {"slivers", "60,000 long, thin triangles", slivers},
             {"clipped", "1M triangles all around the camera", clipped},
             {"instanced", "10,000 instances of 100 triangles", instanced},
             {"small_draws", "10,000 draws of 64 textured triangles", smallDraws},
             {"points", "2M points", points},
             {"lines", "500,000 line segments", lines},
             {"one_off", "60 meshes of 10,000 triangles, uploaded and drawn once", oneOff}}};
}

}  // namespace lanegl::frames
