#include "formats/gltf/images.hpp"

#include <bitset>

#include "image/ktx2/quirks.hpp"

namespace lanegl::scene::gltf {
namespace {

using Slots = std::bitset<TextureSlotCount>;

// For each material, the textures that some primitive is lit enough, and has the coordinates, to show.
std::vector<Slots> drawnSlots(std::span<const Json> images, Model& model) {
    std::vector<Slots> drawn(model.materials.size());
    for (const Mesh& mesh : model.meshes) {
        for (const MeshPrimitive& primitive : mesh.primitives) {
            if (!primitive.material) continue;
            const Material& material = model.materials[*primitive.material];
            for (size_t slot = 0; slot < TextureSlotCount; ++slot) {
                const std::optional<TextureUse>& texture = material.textures[slot];
                if (!texture || (material.unlit && slot != BaseColorSlot)) continue;
                const std::string coordinates = fmt::format("TEXCOORD_{}", texture->texCoord);
                if (primitive.attributes.contains(coordinates))
                    drawn[*primitive.material].set(slot);
                else
                    warn(model.warnings, fmt::format("{} has no {}, and is drawn without {}", mesh.name, coordinates,
                                                     describeResource(images[texture->image])));
            }
        }
    }
    return drawn;
}

std::optional<size_t> addImage(const Json& json, Data& data, UriLoader& uris, const ReadOptions& options,
                               Model& model) {
    const std::string name = describeResource(json);
    const std::optional<SharedBytes> file = unlessMissing(model.missing, [&] {
        if (!options.readsImages) return SharedBytes();
        if (!json["bufferView"]) return uris.loadImage(json);
        return concerning(name, [&] { return data.view(json["bufferView"]); });
    });
    if (!file) return std::nullopt;
    model.images.push_back({name, *file});
    return model.images.size() - 1;
}

// Warns of what KHR_texture_basisu forbids.
bool suitsSlot(const ModelImage& source, size_t slot, std::vector<std::string>& warnings) {
    const image::ktx2::Quirks quirks = image::ktx2::quirksOf(source.file.span());
    if (quirks.isFlipped)
        warn(warnings,
             fmt::format("{}: its KTXorientation is ignored, as glTF allows only rd", printable(source.name)));
    if (!quirks.lacksBlue || (slot != NormalSlot && slot != ClearcoatNormalSlot)) return true;
    warn(warnings, fmt::format("{} is left out: a normal map needs three channels", printable(source.name)));
    return false;
}

}  // namespace

void loadImages(const Json& document, Data& data, UriLoader& uris, const ReadOptions& options, Model& model) {
    const std::vector<Json> images = document["images"].items();
    const std::vector<Slots> drawn = drawnSlots(images, model);
    std::map<size_t, std::optional<size_t>> places;  // from an index of the document's to one of the model's
    const auto load = [&](size_t index) {
        const auto [place, isNew] = places.try_emplace(index);
        if (isNew) place->second = addImage(images[index], data, uris, options, model);
        return place->second;
    };
    for (size_t index = 0; index < model.materials.size(); ++index) {
        Material& material = model.materials[index];
        for (size_t slot = 0; slot < TextureSlotCount; ++slot) {
            std::optional<TextureUse>& texture = material.textures[slot];
            if (!texture) continue;
            const std::optional<size_t> image = drawn[index][slot] ? load(texture->image) : std::nullopt;
            if (image && suitsSlot(model.images[*image], slot, model.warnings)) {
                texture->image = *image;
                continue;
            }
            texture.reset();
            // Without its texture, the whole surface would glow.
            if (slot == EmissiveSlot && drawn[index][slot]) material.emissive = glm::vec3(0);
        }
    }
}

}  // namespace lanegl::scene::gltf
