// Lines over a picture, along its meshes' edges.
#pragma once

#include "pose/edges.hpp"
#include "render/occluder_map.hpp"

namespace lanegl::scene {

class EdgeLines {
public:
    EdgeLines(Context& gl, Programs& programs) : gl(gl), programs(programs) {}
    EdgeLines(const EdgeLines&) = delete;
    EdgeLines& operator=(const EdgeLines&) = delete;
    ~EdgeLines();

    // Keeps the edges of the meshes that the scene shares with the last one. The scene must outlive its use here.
    void show(const PosedScene& next);
    // Comes before the picture is begun.
    void findCovers(Batches& batches, const Shot& shot);
    // Those that the shot asks for, where no solid surface hides them.
    void draw(const Drawing& drawing);

private:
    const MeshEdges& edgesOf(const Part& part);
    void upload(std::span<const MeshEdges::Segment> segments);

    Context& gl;
    Programs& programs;
    const PosedScene* scene = nullptr;
    // A part has new clusters whenever its vertices move.
    std::map<std::shared_ptr<const VertexClusters>, MeshEdges> edges;
    OccluderMap covers{gl};
    WebGLVertexArrayObject vertexArray;
    WebGLBuffer buffer;
    GLsizei count = 0;  // of the segments in it
};

}  // namespace lanegl::scene
