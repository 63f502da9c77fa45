#include "render/textures.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <lanegl/system.hpp>

#include "image/alpha.hpp"
#include "image/mip_level.hpp"
#include "model/images.hpp"
#include "model/limits.hpp"
#include "render/shader_variant.hpp"

namespace lanegl::scene {
namespace {

std::optional<Size> measure(const ModelImage& source, std::vector<std::string>& failures) {
    return source.bitmapSize ? source.bitmapSize : unlessDamaged(source, failures, image::measure);
}

void uploadLevel(Context& gl, int level, Size size, std::span<const uint8_t> pixels) {
    gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, size.width, size.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
}

WebGLTexture upload(Context& gl, Size size, std::span<const uint8_t> pixels, bool isSrgb) {
    const WebGLTexture texture = createTexture(gl, gl.TEXTURE_2D, isSrgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, size);
    uploadLevel(gl, 0, size, pixels);
    return texture;
}

}  // namespace

WebGLTexture createTexture(Context& gl, GLenum target, GLenum format, image::Size size, std::optional<int> levels) {
    const WebGLTexture texture = gl.createTexture();
    gl.bindTexture(target, texture);
    const int allLevels = int(std::bit_width(unsigned(std::max(size.width, size.height))));
    gl.texStorage2D(target, levels.value_or(allLevels), format, size.width, size.height);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
}

struct Textures::Decoding {
    const ModelImage* source;
    bool isSrgb;
    Size size{};
    int level = 0;      // to decode
    int baseLevel = 0;  // to sample
    image::MipLevel result{};
    std::vector<std::string> failures{};

    Key key() const { return {scene::keyOf(source->file), isSrgb}; }
    // Roughly: a byte of the file takes as long as four pixels.
    size_t cost() const { return 4 * source->file.size() + size.pixels(); }

    // Pixels that the user gave are uploaded from where they lie.
    std::span<const uint8_t> pixels() const {
        if (!source->bitmapSize) return result.bitmap.bytes();
        return {reinterpret_cast<const uint8_t*>(source->file.data()), source->file.size()};
    }

    void run() {
        const auto read = [&](std::span<const std::byte> file) { return image::decodeMipLevel(file, level, isSrgb); };
        if (source->bitmapSize)
            result.isOpaque = image::isOpaque(pixels());
        else if (failures.empty())
            result = unlessDamaged(*source, failures, read).value_or(image::MipLevel());
    }
};

Textures::Textures(Context& gl) : gl(gl) { gl.getExtension("EXT_texture_filter_anisotropic"); }

Textures::~Textures() {
    for (const auto& texture : textures) gl.deleteTexture(texture.second.handle);
    for (const auto& sampler : samplers) gl.deleteSampler(sampler.second);
    gl.deleteTexture(white);
}

void Textures::show(const PosedScene& next) {
    scene = &next;
    chooser.show(next);
    requested.clear();
    std::set<BytesKey> kept;
    for (const ModelImage& image : next.images) kept.insert(scene::keyOf(image.file));
    std::erase_if(textures, [&](const auto& texture) {
        if (kept.contains(texture.first.first)) return false;
        gl.deleteTexture(texture.second.handle);
        return true;
    });
    std::erase_if(unreadable, [&](BytesKey key) { return !kept.contains(key); });
}

void Textures::request(const Material& material, std::span<const TextureSlot> slots) {
    for (const TextureSlot slot : slots)
        if (const auto& use = material.textures[slot]; use && !isUnreadable(use))
            requested.insert({use->image, slotBindings[slot].isSrgb});
}

bool Textures::hasTranslucentTexels(const Material& material) const {
    const std::optional<TextureUse>& base = material.textures[BaseColorSlot];
    return base && !textures.at({keyOf(*base), slotBindings[BaseColorSlot].isSrgb}).isOpaque;
}

double Textures::load(const ViewProjection* camera, std::vector<std::string>& missing) {
    const auto start = std::chrono::steady_clock::now();
    const Size picture{gl.drawingBufferWidth(), gl.drawingBufferHeight()};
    Budget texels = texelLimit;
    std::vector<Decoding> decodings;
    for (const auto& [index, isSrgb] : std::exchange(requested, {})) {
        Decoding next{&scene->images[index], isSrgb};
        const auto held = textures.find(next.key());
        const bool isHeld = held != textures.end();
        next.size = isHeld ? held->second.size : measure(*next.source, next.failures).value_or(Size());
        if (camera && !next.source->bitmapSize)
            next.baseLevel = chooser.finestLevel(next.key().first, next.size, *camera, picture);
        if (isHeld && held->second.firstLevel <= next.baseLevel) {
            setBaseLevel(held->second, next.baseLevel);
            continue;
        }
        // A camera that keeps coming closer gets every level the third time.
        next.level = isHeld && held->second.timesDecoded >= 2 ? 0 : next.baseLevel;
        texels.spend(next.size.pixels());
        decodings.push_back(std::move(next));
    }
    if (decodings.empty()) return 0;
    decode(decodings, missing);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Textures::decode(std::span<Decoding> decodings, std::vector<std::string>& missing) {
    // The longest goes first, so that the threads finish together.
    std::vector<Decoding*> queue;
    for (Decoding& decoding : decodings) queue.push_back(&decoding);
    std::ranges::sort(queue, std::greater(), &Decoding::cost);
    parallelFor(queue.size(), [&](size_t place) { queue[place]->run(); });

    for (Decoding& decoded : decodings) {
        if (!decoded.failures.empty()) {
            warn(missing, decoded.failures[0]);
            unreadable.insert(decoded.key().first);
            continue;
        }
        const Size size = image::sizeOfLevel(decoded.size, decoded.level);
        const WebGLTexture handle = upload(gl, size, decoded.pixels(), decoded.isSrgb);
        int uploaded = 0;
        for (const image::Bitmap& smaller : decoded.result.smallerLevels)
            uploadLevel(gl, ++uploaded, smaller.size(), smaller.bytes());
        Texture& texture = textures[decoded.key()];
        gl.deleteTexture(texture.handle);
        texture = {
            handle, decoded.size, decoded.level, decoded.level, decoded.result.isOpaque, texture.timesDecoded + 1};
        // The levels that the file lacks are made from its last.
        setBaseLevel(texture, decoded.level + uploaded);
        decoded.result = {};
    }
    // The smaller levels take up memory once they are written, so they wait until the bitmaps are gone.
    for (const Decoding& decoded : decodings) {
        if (!decoded.failures.empty()) continue;
        Texture& texture = textures.at(decoded.key());
        gl.bindTexture(gl.TEXTURE_2D, texture.handle);
        gl.generateMipmap(gl.TEXTURE_2D);
        setBaseLevel(texture, decoded.baseLevel);
    }
}

// Finer levels that another view asked for must not show in this one, or its bytes would depend on that view.
void Textures::setBaseLevel(Texture& texture, int level) {
    if (std::exchange(texture.baseLevel, level) == level) return;
    gl.bindTexture(gl.TEXTURE_2D, texture.handle);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, level - texture.firstLevel);
}

void Textures::bind(const Uniforms& uniforms, const Material& material, std::span<const TextureSlot> slots) {
    for (const TextureSlot slot : slots) {
        const auto [name, isSrgb] = slotBindings[slot];
        const TextureUse use = material.textures[slot].value_or(TextureUse());
        gl.activeTexture(gl.TEXTURE0 + slot);
        gl.bindTexture(gl.TEXTURE_2D,
                       material.textures[slot] ? textures.at({keyOf(use), isSrgb}).handle : whiteTexture());
        gl.bindSampler(slot, samplerFor(use.sampler));
        uniforms.set(std::string(name) + "Map", int(slot));
        uniforms.set(std::string(name) + "Transform", use.transform);
    }
}

WebGLTexture Textures::whiteTexture() {
    if (white) return white;
    return white = upload(gl, {1, 1}, Rgba8{255, 255, 255, 255}, false);
}

WebGLSampler Textures::samplerFor(const SamplerSettings& settings) {
    WebGLSampler& sampler = samplers[settings];
    if (sampler) return sampler;
    sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, GLint(settings.magFilter));
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, GLint(settings.minFilter));
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, GLint(settings.wrapS));
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, GLint(settings.wrapT));
    // A model that asks for the smoothest filters should stay sharp on a slanted surface too.
    if (settings.magFilter == gl.LINEAR && settings.minFilter == gl.LINEAR_MIPMAP_LINEAR)
        gl.samplerParameterf(sampler, gl.TEXTURE_MAX_ANISOTROPY_EXT, maxAnisotropy);
    return sampler;
}

}  // namespace lanegl::scene
