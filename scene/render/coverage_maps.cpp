#include "render/coverage_maps.hpp"

#include "glsl.hpp"
#include "model/images.hpp"
#include "model/limits.hpp"
#include "render/render_texture.hpp"

namespace lanegl::scene {

namespace {

// Of the texture's alpha. That has 256 values, so cutoffs between the same two are one.
float cutoffOf(const Material& material) {
    const float cutoff = std::min(material.alphaCutoff / std::max(material.baseColor.a, 1e-30f), 2.0f);
    return (std::ceil(cutoff * 255) - 0.5f) / 255;
}

}  // namespace

CoverageMaps::~CoverageMaps() {
    for (const auto& map : maps) gl.deleteTexture(map.second.texture);
}

void CoverageMaps::show(const PosedScene& next) {
    scene = &next;
    cutoffs.clear();
    for (const Part& part : next.parts)
        if (hasMaskTexture(part.material))
            cutoffs[scene::keyOf(imageOf(part.material).file)].insert(cutoffOf(part.material));
    std::erase_if(maps, [&](const auto& map) {
        if (cutoffs.contains(map.first.image)) return false;
        gl.deleteTexture(map.second.texture);
        texels -= map.second.texels;
        return true;
    });
}

const ModelImage& CoverageMaps::imageOf(const Material& material) const {
    return scene->images[material.textures[BaseColorSlot].value_or(TextureUse()).image];
}

CoverageMaps::Key CoverageMaps::keyOf(const Material& material) const {
    constexpr size_t mostCutoffs = 4;  // of one image, past which they are rounded to so many
    const SamplerSettings sampler = material.textures[BaseColorSlot].value_or(TextureUse()).sampler;
    const BytesKey image = scene::keyOf(imageOf(material).file);
    const float exact = cutoffOf(material), rounded = (std::floor(exact * mostCutoffs) + 0.5f) / mostCutoffs;
    return {image, sampler.wrapS, sampler.wrapT, cutoffs.at(image).size() <= mostCutoffs ? exact : rounded};
}

void CoverageMaps::make(const Material& material) {
    const Key key = keyOf(material);
    if (maps.contains(key)) return;
    const Size whole = measure(imageOf(material));
    const Size size{(whole.width + 1) / 2, (whole.height + 1) / 2};
    texelLimit.check(texels + size.pixels());

    gl.activeTexture(gl.TEXTURE0 + spareUnit);
    const WebGLTexture texture = createTexture(gl, gl.TEXTURE_2D, gl.SRGB8_ALPHA8, size);
    maps[key] = {texture, size.pixels()};
    texels += size.pixels();
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, GLint(key.wrapS));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, GLint(key.wrapT));
    gl.texParameterf(gl.TEXTURE_2D, gl.TEXTURE_MAX_ANISOTROPY_EXT, maxAnisotropy);
    const WebGLFramebuffer framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.viewport(0, 0, size.width, size.height);

    const Uniforms uniforms = beginFilter(gl, programs, programs.filter({glsl::coverage_frag}));
    textures.bind(uniforms, material, std::array{BaseColorSlot});
    uniforms.set("cutoff", key.cutoff);
    drawFilter(gl);
    gl.deleteFramebuffer(framebuffer);
    gl.activeTexture(gl.TEXTURE0 + spareUnit);
    gl.generateMipmap(gl.TEXTURE_2D);
}

void CoverageMaps::bind(const Uniforms& uniforms, const Material& material) const {
    gl.activeTexture(gl.TEXTURE0 + coverageUnit);
    gl.bindTexture(gl.TEXTURE_2D, maps.at(keyOf(material)).texture);
    uniforms.set("coverageMap", int(coverageUnit));
}

}  // namespace lanegl::scene
