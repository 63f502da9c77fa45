#include "render/mip_choice.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <set>

#include "pose/normals.hpp"

namespace lanegl::scene {
namespace {

constexpr int mostLevelsDropped = 4;

// A level of 512x512 costs little beside decoding, and suits more of the views that may follow.
int coarsestLevel(Size size) {
    constexpr size_t fewestTexels = 1 << 18;
    int level = 0;
    while (level < mostLevelsDropped && size.pixels() >> 2 * (level + 1) >= fewestTexels) ++level;
    return level;
}

// Gershgorin's bound on the greatest singular value, which is exact without shear.
double greatestStretch(const glm::dmat3& linear) {
    const glm::dmat3 gram = glm::transpose(linear) * linear;
    const glm::dvec3 sums = glm::abs(gram[0]) + glm::abs(gram[1]) + glm::abs(gram[2]);
    return std::sqrt(std::max({sums.x, sums.y, sums.z}));
}

// One copy of a part, as a view sees it.
class Projection {
public:
    Projection(const ViewProjection& camera, const glm::dmat4& placement, Size picture)
        : modelView(camera.view * placement),
          focal(camera.projection[0][0] * picture.width / 2, camera.projection[1][1] * picture.height / 2),
          isPerspective(hasPerspective(camera.projection)),
          isMirrored(mirrors(glm::dmat3(modelView))) {}

    // If every face were as near as the nearest, and faced the camera. Infinite if they reach behind it.
    double mostPixels(const UvProbes& faces) const {
        const glm::dvec4 depth = -glm::row(modelView, 2);
        const double nearest = glm::dot(depth, glm::dvec4(faces.bounds().centre(), 1)) -
                               glm::dot(glm::abs(glm::dvec3(depth)), faces.bounds().extent()) / 2;
        const double scale = greatestStretch(glm::dmat3(modelView)) / (isPerspective ? std::max(nearest, 0.0) : 1);
        return faces.area() * scale * scale * std::abs(focal.x * focal.y);
    }

    // In pixels. The determinant is positive for a front face, unless the copy is mirrored.
    glm::dmat2 sidesOf(const UvProbe& probe) const {
        const glm::dvec3 position = modelView * glm::dvec4(probe.position, 1);
        const double nearness = isPerspective ? -1 / position.z : 1;
        const glm::dvec2 slope = isPerspective ? glm::dvec2(position) * nearness : glm::dvec2(0);
        const auto project = [&](glm::dvec3 side) {
            side = glm::dmat3(modelView) * side;
            return (glm::dvec2(side) + slope * side.z) * nearness * focal;
        };
        return {project(probe.sides[0]), project(probe.sides[1])};
    }

    const glm::dmat4 modelView;
    const glm::dvec2 focal;
    const bool isPerspective, isMirrored;
};

// For each first level, a sum over pixels of the square of the number of levels that they would lack.
class Shortfall {
public:
    explicit Shortfall(int coarsest) : coarsest(coarsest) {}

    // Takes the change in texels from one pixel to the next, along x and along y.
    void add(const glm::dmat2& gradients, double pixels) {
        if (!(pixels > 0)) return;
        covered += pixels;
        const double x = glm::dot(gradients[0], gradients[0]), y = glm::dot(gradients[1], gradients[1]);
        const double square = std::max({1.0, std::min(x, y), std::max(x, y) / (maxAnisotropy * maxAnisotropy)});
        if (square >= 1 << 2 * coarsest) return;
        const double lod = std::log2(square) / 2;
        for (int level = coarsest; level > lod; --level) sums[level] += pixels * (level - lod) * (level - lod);
    }

    int finestLevel(Size picture) const {
        // As if every pixel took a seventh of its colour from a missing level, or one in 50 took all of it.
        constexpr double unseen = 0.02;
        const double pixels = std::min(covered, double(picture.pixels()));
        int level = coarsest;
        while (level > 0 && !(sums[level] <= unseen * pixels)) --level;
        return level;
    }

private:
    int coarsest;
    double covered = 0;
    std::array<double, mostLevelsDropped + 1> sums{};
};

}  // namespace

void MipChooser::show(const PosedScene& next) {
    scene = &next;
    uses.clear();
    std::set<const VertexClusters*> kept;
    for (const Part& part : next.parts) {
        const auto& textures = part.material.textures;
        for (const std::optional<TextureUse>& texture : textures) {
            if (!texture || &*std::ranges::find(textures, texture) != &texture) continue;
            uses[keyOf(next.images[texture->image].file)].push_back({&part, &*texture});
            kept.insert(part.survey.clusters.get());
        }
    }
    std::erase_if(probes, [&](const auto& entry) { return !kept.contains(entry.first.get()); });
}

bool MipChooser::mayDropLevels(std::span<const Use> imageUses, Size size) const {
    size_t indices = 0;
    for (const auto& [part, texture] : imageUses) {
        const SamplerSettings& sampler = texture->sampler;
        const bool hasMipmaps = sampler.minFilter != GL_NEAREST && sampler.minFilter != GL_LINEAR;
        // A pixel that lacks its level is magnified instead, which must not make it blocky.
        if (!hasMipmaps || sampler.magFilter != GL_LINEAR || !part->primitive.hasFaces()) return false;
        // Its coverage map is made from the finest level.
        if (part->material.alphaMode == AlphaMode::Mask && *texture == part->material.textures[BaseColorSlot])
            return false;
        indices += part->primitive.elementCount();
    }
    // With more, measuring the faces would cost as much as the larger levels do.
    return indices <= size.pixels() / 2;
}

int MipChooser::finestLevel(BytesKey image, Size size, const ViewProjection& camera, Size picture) {
    const std::span<const Use> imageUses = uses.at(image);
    const int coarsest = coarsestLevel(size);
    if (coarsest == 0 || !mayDropLevels(imageUses, size)) return 0;

    double mostPixels = 0;
    for (const Use& use : imageUses)
        for (const glm::dmat4& placement : use.part->placements)
            mostPixels += Projection(camera, placement, picture).mostPixels(probesOf(*use.part));
    // A probe stands for at most a hundredth of the picture. From close up, that would take too many.
    const double pixelsPerProbe = std::max(std::min(mostPixels / 256, double(picture.pixels()) / 100), 32.0);
    if (!(mostPixels <= pixelsPerProbe * UvProbes::count)) return 0;

    Shortfall shortfall(coarsest);
    for (const auto& [part, texture] : imageUses) {
        UvProbes& faces = probesOf(*part);
        const glm::dmat2 toTexels = glm::dmat2(size.width, 0, 0, size.height) * glm::dmat2(texture->transform);
        size_t next = 0;
        for (const glm::dmat4& placement : part->placements) {
            const Projection projection(camera, placement, picture);
            const int count = int(std::ceil(projection.mostPixels(faces) / pixelsPerProbe));
            for (int i = 0; i < count; ++i) {
                const UvProbe& probe = faces.at(next++ % UvProbes::count, *scene, *part, texture->texCoord);
                const glm::dmat2 sides = projection.sidesOf(probe);
                const double signedArea = glm::determinant(sides);
                // Culled faces count a little, to stand in for front faces too small to have a probe.
                const bool isDrawn = part->material.doubleSided || (signedArea > 0) != projection.isMirrored;
                shortfall.add(toTexels * probe.changes * glm::inverse(sides),
                              std::abs(signedArea) * faces.area() / count * (isDrawn ? 1 : 0.01));
            }
        }
    }
    return shortfall.finestLevel(picture);
}

UvProbes& MipChooser::probesOf(const Part& part) {
    return probes.try_emplace(part.survey.clusters, *scene, part).first->second;
}

}  // namespace lanegl::scene
