#include "cli/render/textures.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <bit>
#include <set>

#include "cli/model/limits.hpp"
#include "cli/render/shading.hpp"
#include "image/image.hpp"

namespace lanegl::cli {
namespace {

constexpr float anisotropy = 4;

struct Source {
    std::set<bool> readAsSrgb;  // both, if it holds colours for one slot and data for another
    image::Bitmap bitmap;
};
using Sources = std::map<size_t, Source>;  // by image

Sources usedImages(const Scene& scene) {
    Sources sources;
    for (const Part& part : scene.parts)
        for (int slot = 0; slot < TextureSlotCount; ++slot)
            if (const auto& use = part.material.textures[slot])
                sources[use->image].readAsSrgb.insert(slotShadings[slot].isSrgb);
    return sources;
}

void decode(Sources& sources, const std::vector<EncodedImage>& images) {
    Budget texels = texelLimit;
    for (const auto& source : sources) {
        const EncodedImage& encoded = images[source.first];
        texels.spend(concerning(encoded.name, [&] { return image::measure(encoded.file.span()); }).pixels());
    }
    tbb::parallel_for_each(sources, [&](auto& source) {
        const EncodedImage& encoded = images[source.first];
        source.second.bitmap = concerning(encoded.name, [&] { return image::decode(encoded.file.span()); });
    });
}

WebGLTexture upload(Context& gl, const image::Bitmap& bitmap, bool isSrgb) {
    const auto [width, height] = bitmap.size();
    const WebGLTexture texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    const auto levels = GLsizei(std::bit_width(unsigned(std::max(width, height))));
    gl.texStorage2D(gl.TEXTURE_2D, levels, isSrgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bitmap.bytes());
    gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
}

}  // namespace

Textures::Textures(Context& gl, const Scene& scene) : gl(gl) {
    gl.getExtension("EXT_texture_filter_anisotropic");
    Sources sources = usedImages(scene);
    decode(sources, scene.images);
    for (auto& [index, source] : sources) {
        for (const bool isSrgb : source.readAsSrgb) textures[{index, isSrgb}] = upload(gl, source.bitmap, isSrgb);
        source.bitmap = {};
    }
}

Textures::~Textures() {
    for (const auto& texture : textures) gl.deleteTexture(texture.second);
    for (const auto& sampler : samplers) gl.deleteSampler(sampler.second);
}

void Textures::bind(const Material& material) {
    for (int slot = 0; slot < TextureSlotCount; ++slot) {
        const std::optional<TextureUse>& use = material.textures[slot];
        if (!use) continue;
        gl.activeTexture(gl.TEXTURE0 + slot);
        gl.bindTexture(gl.TEXTURE_2D, textures.at({use->image, slotShadings[slot].isSrgb}));
        gl.bindSampler(slot, samplerFor(use->sampler));
    }
}

WebGLSampler Textures::samplerFor(const Sampler& settings) {
    WebGLSampler& sampler = samplers[settings];
    if (sampler) return sampler;
    sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, GLint(settings.magFilter));
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, GLint(settings.minFilter));
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, GLint(settings.wrapS));
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, GLint(settings.wrapT));
    // A model that asks for the smoothest filters should stay sharp on a slanted surface too.
    if (settings.magFilter == gl.LINEAR && settings.minFilter == gl.LINEAR_MIPMAP_LINEAR)
        gl.samplerParameterf(sampler, gl.TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    return sampler;
}

}  // namespace lanegl::cli
