// Mipmaps of how much of a masked material's texture reaches the cutoff. They keep a fence from vanishing when it is
// small.
#pragma once

#include "render/programs.hpp"
#include "render/textures.hpp"

namespace lanegl::scene {

class CoverageMaps {
public:
    CoverageMaps(Context& gl, Programs& programs, Textures& textures)
        : gl(gl), programs(programs), textures(textures) {}
    CoverageMaps(const CoverageMaps&) = delete;
    CoverageMaps& operator=(const CoverageMaps&) = delete;
    ~CoverageMaps();

    // Keeps the maps of the images that the scene shares with the last one. The scene must outlive its use here.
    void show(const PosedScene& next);
    // The material's base colour texture must be loaded, with every level.
    void make(const Material& material);
    void bind(const Uniforms& uniforms, const Material& material) const;

private:
    struct Key {
        BytesKey image;
        GLenum wrapS, wrapT;
        float cutoff;  // of the texture's alpha

        auto operator<=>(const Key&) const = default;
    };
    struct Map {
        WebGLTexture texture;
        size_t texels;
    };

    const ModelImage& imageOf(const Material& material) const;
    Key keyOf(const Material& material) const;

    Context& gl;
    Programs& programs;
    Textures& textures;
    const PosedScene* scene = nullptr;
    std::map<BytesKey, std::set<float>> cutoffs;  // that the scene has for each image
    std::map<Key, Map> maps;
    size_t texels = 0;  // in all of them
};

}  // namespace lanegl::scene
