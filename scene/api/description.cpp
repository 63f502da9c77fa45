#include "api/description.hpp"

#include <set>

#include "model/images.hpp"

namespace lanegl::scene {
namespace {

void countElements(const MeshPrimitive& primitive, size_t copies, SceneInfo& info) {
    const size_t corners = primitive.elementCount();
    const auto allBut = [&](size_t some) { return corners - std::min(some, corners); };
    switch (primitive.mode) {
        case GL_POINTS: (primitive.splats ? info.splats : info.points) += copies * corners; break;
        case GL_LINES: info.lines += copies * (corners / 2); break;
        case GL_LINE_STRIP: info.lines += copies * allBut(1); break;
        case GL_LINE_LOOP: info.lines += copies * (corners > 1 ? corners : 0); break;
        case GL_TRIANGLES: info.triangles += copies * (corners / 3); break;
        default: info.triangles += copies * allBut(2);
    }
}

// The parts of a mesh may draw from one list of vertices.
void countGeometry(const PosedScene& scene, SceneInfo& info) {
    std::set<std::tuple<NodeId, size_t, size_t, size_t>> counted;
    for (const Part& part : scene.parts) {
        const size_t copies = part.placements.size();
        countElements(part.primitive, copies, info);
        const Accessor& positions = part.primitive.attributes.at("POSITION");
        if (counted.emplace(part.nodes.at(0), positions.buffer, positions.offset, positions.count).second)
            info.vertices += copies * positions.count;
    }
}

Size sizeOf(const ModelImage& image) try { return measure(image); } catch (const std::runtime_error&) {
    return {};
}

}  // namespace

void describe(LoadedModel& loaded, SceneInfo& info) {
    // A file that does not state an animation's length gives it away with the keyframes.
    if (std::ranges::count(loaded.contents().clips, 0.0, &Clip::seconds) > 0) loaded.loadAnimation();
    const Model& model = loaded.contents();
    const PosedScene& scene = *loaded.posed();
    countGeometry(scene, info);
    for (const Material& material : model.materials) info.materials.push_back(material.name);
    for (const ModelImage& image : model.images) info.textures.push_back({image.name, sizeOf(image)});
    for (const Clip& clip : model.clips) info.animations.push_back({clip.name, clip.seconds});
    for (const PlacedCamera& camera : scene.cameras)
        info.cameras.push_back({camera.intrinsics.name, camera.intrinsics.orthographic});
    info.variants.insert(info.variants.end(), model.variants.begin(), model.variants.end());
}

}  // namespace lanegl::scene
