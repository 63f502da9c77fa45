#include "sample/texture.hpp"

#include "kernels/desktop_gl.hpp"

namespace lanegl::test {
namespace {

struct FacePoint {
    int face;
    double s, t;
};

// Table 3.21.
FacePoint onFace(int face, const Point& r) {
    const Point table[6] = {{-r[2], -r[1], r[0]}, {r[2], -r[1], r[0]}, {r[0], r[2], r[1]},
                            {r[0], -r[2], r[1]},  {r[0], -r[1], r[2]}, {-r[0], -r[1], r[2]}};
    const auto [sc, tc, ma] = table[face];
    return {face, (sc / std::abs(ma) + 1) / 2, (tc / std::abs(ma) + 1) / 2};
}

int faceOf(const Point& r) {
    const auto axis = std::ranges::max_element(r, {}, [](double value) { return std::abs(value); }) - r.begin();
    return int(2 * axis) + (r[axis] < 0);
}

Point directionOf(const FacePoint& point) {
    const double sc = 2 * point.s - 1, tc = 2 * point.t - 1;
    const Point table[6] = {{1, -tc, -sc}, {-1, -tc, sc}, {sc, 1, tc}, {sc, -1, -tc}, {sc, -tc, 1}, {-sc, -tc, -1}};
    return table[point.face];
}

// Table 3.22, and EXT_texture_mirror_clamp_to_edge. The border is outside the level.
int wrap(GLenum mode, int texel, int size) {
    const auto mod = [](int a, int b) { return (a % b + b) % b; };
    const auto mirror = [](int a) { return a >= 0 ? a : -(1 + a); };
    if (mode == GL_CLAMP_TO_BORDER || mode == GL_CLAMP) return texel;
    if (mode == GL_CLAMP_TO_EDGE) return std::clamp(texel, 0, size - 1);
    if (mode == GL_MIRROR_CLAMP_TO_EDGE_EXT) return std::min(mirror(texel), size - 1);
    return mode == GL_REPEAT ? mod(texel, size) : size - 1 - mirror(mod(texel, 2 * size) - size);
}

bool passes(GLenum function, double reference, double depth) {
    switch (function) {
        case GL_LEQUAL: return reference <= depth;
        case GL_GEQUAL: return reference >= depth;
        case GL_LESS: return reference < depth;
        case GL_GREATER: return reference > depth;
        case GL_EQUAL: return reference == depth;
        case GL_NOTEQUAL: return reference != depth;
        default: return function == GL_ALWAYS;
    }
}

void add(Rgba& sum, const Rgba& value, double weight) {
    for (int channel = 0; channel < 4; ++channel) sum[channel] += weight * value[channel];
}

class ScalarLookup {
public:
    ScalarLookup(const Texture& texture, const Batch& batch, int lane)
        : texture(texture), sampler(texture.sampler), batch(batch), lane(lane) {}

    Rgba color() {
        const double lod =
            std::clamp<double>(unclampedLod() + sampler.state.lodBias, sampler.state.minLod, sampler.state.maxLod);
        const GLenum filter = sampler.state.minFilter;
        const bool isLinear =
            filter == GL_LINEAR || filter == GL_LINEAR_MIPMAP_NEAREST || filter == GL_LINEAR_MIPMAP_LINEAR;
        isDoubtful |= lod != 0 && std::abs(lod) < lodError;
        if (lod <= 0) return filtered(0, sampler.state.magFilter == GL_LINEAR);
        if (filter == GL_NEAREST || filter == GL_LINEAR) return filtered(0, isLinear);
        const int last = sampler.levelCount - 1;
        if (filter == GL_NEAREST_MIPMAP_NEAREST || filter == GL_LINEAR_MIPMAP_NEAREST)
            return filtered(std::min(floorOf(lod + 0.5, lodError), last), isLinear);
        Rgba sum{};
        add(sum, filtered(std::min(int(lod), last), isLinear), 1 - (lod - int(lod)));
        add(sum, filtered(std::min(int(lod) + 1, last), isLinear), lod - int(lod));
        return sum;
    }

    bool isDoubtful = false;

private:
    static constexpr double lodError = 0.003;

    bool isCube() const { return sampler.target == GL_TEXTURE_CUBE_MAP; }
    int axes() const { return sampler.target == GL_TEXTURE_3D ? 3 : 2; }
    Point pointAt(int row, int at) const { return {batch.at(row, at), batch.at(row + 1, at), batch.at(row + 2, at)}; }
    Size sizeOf(int level) const {
        return {sampler.levels[level].width, sampler.levels[level].height, sampler.levels[level].depth};
    }

    int floorOf(double value, double error) {
        isDoubtful |= std::abs(value - std::round(value)) < error;
        return int(std::floor(value));
    }

    // In texels, for one pixel along x (0) or y (1).
    double scaleAlong(int direction) const {
        Point change = pointAt(direction ? sampleGradientYRow : sampleGradientXRow, lane);
        if (batch.lookup.lod != LodSource::Gradients) {
            const Point from = pointAt(0, lane & ~3), to = pointAt(0, (lane & ~3) + 1 + direction);
            change = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
        }
        if (isCube()) {
            constexpr double step = 1e-7;
            const Point r = pointAt(0, lane);
            const FacePoint from = onFace(faceOf(r), r);
            const FacePoint to =
                onFace(from.face, {r[0] + step * change[0], r[1] + step * change[1], r[2] + step * change[2]});
            change = {(to.s - from.s) / step, (to.t - from.t) / step, 0};
        }
        const Size size = sizeOf(0);
        return std::hypot(change[0] * size[0], change[1] * size[1], axes() == 3 ? change[2] * size[2] : 0);
    }

    double unclampedLod() const {
        if (batch.lookup.lod == LodSource::Zero) return 0;
        if (batch.lookup.lod == LodSource::Explicit) return batch.at(sampleLodRow, lane);
        const double bias = batch.lookup.lod == LodSource::BiasedQuads ? batch.at(sampleLodRow, lane) : 0;
        return std::log2(std::max(scaleAlong(0), scaleAlong(1))) + bias;
    }

    Rgba read(int level, int face, Size at) {
        const Rgba value = texture.format.decode(texture.texel(level, face, at[0], at[1], at[2]));
        if (sampler.state.compareMode == GL_NONE) return value;
        double reference = batch.at(sampleReferenceRow, lane);
        if (texture.format.encoding != Encoding::Float) {
            reference = std::clamp(reference, 0.0, 1.0);
            isDoubtful |= std::abs(reference - value[0]) < 2e-5;
        }
        return {double(passes(sampler.state.compareFunction, reference, value[0])), 0, 0, 1};
    }

    Rgba readSeamlessly(int level, int face, int x, int y) {
        const int size = sizeOf(level)[0], insideX = std::clamp(x, 0, size - 1), insideY = std::clamp(y, 0, size - 1);
        if (x != insideX && y != insideY) {
            Rgba mean{};
            for (const auto& [u, v] : {std::pair(insideX, insideY), {x, insideY}, {insideX, y}})
                add(mean, readSeamlessly(level, face, u, v), 1.0 / 3);
            return mean;
        }
        const Point direction = directionOf({face, (x + 0.5) / size, (y + 0.5) / size});
        const FacePoint point = onFace(faceOf(direction), direction);
        return read(level, point.face, {int(point.s * size), int(point.t * size), 0});
    }

    Rgba texel(int level, int face, Size at) {
        if (isCube() && sampler.seamlessCube) return readSeamlessly(level, face, at[0], at[1]);
        for (int axis = 0; axis < axes(); ++axis) {
            at[axis] = wrap(sampler.state.wrap[axis], at[axis], sizeOf(level)[axis]);
            if (at[axis] < 0 || at[axis] >= sizeOf(level)[axis]) return read(0, 0, {});
        }
        return read(level, face, at);
    }

    Rgba filtered(int level, bool isLinear) {
        Point point = pointAt(0, lane);
        const int face = isCube() ? faceOf(point) : 0;
        if (isCube()) point = {onFace(face, point).s, onFace(face, point).t, 0};
        const Size size = sizeOf(level);
        Size first{};
        Point fraction{};
        if (sampler.target == GL_TEXTURE_2D_ARRAY) first[2] = std::clamp(floorOf(point[2] + 0.5, 1e-5), 0, size[2] - 1);
        for (int axis = 0; axis < axes(); ++axis) {
            double u = point[axis] * size[axis] + batch.lookup.offset[axis];
            if (sampler.state.wrap[axis] == GL_CLAMP)
                u = isLinear ? std::clamp<double>(u, 0, size[axis]) : std::clamp(u, 0.5, size[axis] - 0.5);
            first[axis] = isLinear ? floorOf(u - 0.5, 0) : floorOf(u, 1e-4);
            fraction[axis] = u - 0.5 - first[axis];
        }
        if (!isLinear) return texel(level, face, first);
        Rgba sum{};
        for (int corner = 0; corner < 1 << axes(); ++corner) {
            Size at = first;
            double weight = 1;
            for (int axis = 0; axis < axes(); ++axis) {
                at[axis] += corner >> axis & 1;
                weight *= corner >> axis & 1 ? fraction[axis] : 1 - fraction[axis];
            }
            add(sum, texel(level, face, at), weight);
        }
        return sum;
    }

    const Texture& texture;
    const Sampler& sampler;
    const Batch& batch;
    int lane;
};

}  // namespace

Texture::Texture(GLenum target, GLenum name, Size size, std::mt19937& random) : format(specFormat(name)) {
    constexpr int padding = 64;
    sampler.target = target;
    sampler.format = findTexelFormat(name);
    if (target == GL_TEXTURE_CUBE_MAP) size[1] = size[0];
    if (target == GL_TEXTURE_2D || target == GL_TEXTURE_CUBE_MAP) size[2] = 1;
    const bool shrinksInDepth = target == GL_TEXTURE_3D;
    sampler.levelCount = int(std::bit_width(unsigned(std::max({size[0], size[1], shrinksInDepth ? size[2] : 1}))));
    for (int index = 0; index < sampler.levelCount; ++index) {
        TextureLevel& level = sampler.levels[index];
        level.width = std::max(size[0] >> index, 1);
        level.height = std::max(size[1] >> index, 1);
        level.depth = shrinksInDepth ? std::max(size[2] >> index, 1) : size[2];
        level.rowBytes = (level.width + index % 3) * format.bytes;
        level.sliceBytes = size_t(level.rowBytes) * level.height;
        for (int face = 0; face < faceCount(); ++face) {
            std::vector<std::byte>& image =
                images.emplace_back(level.sliceBytes * level.depth + padding + padding, std::byte(0xff));
            level.faces[face] = image.data() + padding;
        }
    }
    forEachTexel([&](std::byte* texel, int, int, int) { format.fillWithinOne(texel, random); });
}

std::byte* Texture::texel(int level, int face, int x, int y, int z) const {
    const TextureLevel& at = sampler.levels[level];
    return const_cast<std::byte*>(at.faces[face]) + z * at.sliceBytes + size_t(y) * at.rowBytes +
           size_t(x) * format.bytes;
}

void Texture::setBorderToFirstTexel() {
    std::ranges::transform(format.decode(texel(0, 0, 0, 0, 0)), sampler.state.borderColor.begin(), [&](double value) {
        return format.isInteger() ? uint32_t(int64_t(value)) : std::bit_cast<uint32_t>(float(value));
    });
}

Results Texture::run(Isa isa, const Batch& batch, int count) const {
    Sampler prepared = sampler;
    kernels<SampleKernels>(isa).prepare(prepared);
    Results results{};
    prepared.sample(prepared, batch.lookup, batch.rows.data(), results.data(), count);
    return results;
}

Results Texture::runByVectors(Isa isa, const Batch& batch) const {
    const int lanes = laneCount(isa);
    Results results{};
    Batch vector = batch;
    for (int first = 0; first < batchLanes; first += lanes) {
        for (int row = 0; row < sampleRowCount; ++row)
            std::copy_n(batch.rows[row].lanes + first, lanes, vector.rows[row].lanes);
        const Results part = run(isa, vector, lanes);
        for (int row = 0; row < 4; ++row) std::copy_n(part[row].lanes, lanes, results[row].lanes + first);
    }
    return results;
}

std::optional<Rgba> Texture::expected(const Batch& batch, int lane) const {
    ScalarLookup lookup(*this, batch, lane);
    const Rgba color = lookup.color();
    if (lookup.isDoubtful) return {};
    Rgba swizzled;
    for (int channel = 0; channel < 4; ++channel) {
        const GLenum source = sampler.swizzle[channel];
        swizzled[channel] = source == GL_ZERO ? 0 : source == GL_ONE ? 1 : color[source - GL_RED];
    }
    return swizzled;
}

}  // namespace lanegl::test
