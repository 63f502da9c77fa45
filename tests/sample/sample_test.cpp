#include "kernels/desktop_gl.hpp"
#include "sample/texture.hpp"
#include "support/catch.hpp"
#include "support/digest.hpp"

namespace lanegl::test {
namespace {

const std::vector<GLenum> targets = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};
const std::vector<GLenum> wraps = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT, GL_MIRROR_CLAMP_TO_EDGE_EXT};
const std::vector<GLenum> minFilters = {GL_NEAREST,
                                        GL_NEAREST_MIPMAP_NEAREST,
                                        GL_LINEAR,
                                        GL_LINEAR_MIPMAP_NEAREST,
                                        GL_NEAREST_MIPMAP_LINEAR,
                                        GL_LINEAR_MIPMAP_LINEAR};

// Makes random textures, sampler states and arguments.
struct Maker {
    bool isDesktop = false;  // adds borders and a bias
    std::mt19937 random{1};

    int below(int limit) { return int(random() % limit); }
    double between(double low, double high) { return low + (high - low) * 0x1p-32 * double(random()); }

    Texture texture(GLenum target, GLenum format) {
        const int limit = target == GL_TEXTURE_2D ? 40 : 12;
        return {target, format, {1 + below(limit), 1 + below(limit), 1 + below(6)}, random};
    }

    void shuffleState(Texture& texture) {
        SamplerState& state = texture.sampler.state = {};
        const bool isInteger = texture.format.isInteger();
        state.minFilter = minFilters[below(isInteger ? 2 : 6)];
        state.magFilter = isInteger || below(3) == 0 ? GL_NEAREST : GL_LINEAR;
        for (GLenum& wrap : state.wrap) wrap = wraps[below(4)];
        if (below(4) == 0) state.minLod = float(between(-1, 2));
        if (below(4) == 0) state.maxLod = float(between(2, 3));
        if (texture.format.has('d') && below(4) != 0) {
            state.compareMode = GL_COMPARE_REF_TO_TEXTURE;
            state.compareFunction = GL_NEVER + below(8);
        }
        texture.sampler.seamlessCube = below(3) != 0;
        texture.sampler.swizzle = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
        if (below(5) == 0)
            for (GLenum& source : texture.sampler.swizzle) source = below(3) ? GL_RED + below(4) : GL_ZERO + below(2);
        if (!isDesktop) return;
        for (GLenum& wrap : state.wrap)
            if (below(3) != 0) wrap = below(3) ? GL_CLAMP_TO_BORDER : GL_CLAMP;
        texture.setBorderToFirstTexel();
        if (below(3) == 0) state.lodBias = float(between(-2, 2));
    }

    // Half of the batches keep away from the edges, so that whole vectors take the path for interior texels.
    Batch batch(GLenum target) {
        Batch batch;
        batch.lookup.lod = LodSource(below(5));
        if (target != GL_TEXTURE_CUBE_MAP && below(3) == 0)
            for (int32_t& offset : batch.lookup.offset) offset = below(16) - 8;
        const bool isCentral = below(2);
        for (int quad = 0; quad < batchLanes; quad += 4) {
            const double step = std::exp2(between(-7, isCentral ? -3 : 0));
            for (int axis = 0; axis < 3; ++axis) {
                const double centre = isCentral ? between(0.4, 0.6) + (axis == 2 ? 2 : 0) : between(-3, 4);
                for (int lane = quad; lane < quad + 4; ++lane) {
                    batch.set(sampleCoordinateRow + axis, lane, centre + step * between(-1, 1));
                    batch.set(sampleGradientXRow + axis, lane, step * between(-1, 1));
                    batch.set(sampleGradientYRow + axis, lane, step * between(-1, 1));
                    batch.set(sampleReferenceRow, lane, between(-0.1, 1.1));
                    batch.set(sampleLodRow, lane, between(-1.5, isCentral ? 1 : 5));
                }
            }
        }
        return batch;
    }

    // As a large primitive gives: coordinates that change evenly, at one level of detail. They lie anywhere in a few
    // periods of the wrap, and now and then stay the same along an axis, or along all.
    Batch evenBatch(GLenum target) {
        Batch even = batch(target);
        const double step = below(6) ? std::exp2(between(-10, -4)) : 0, lod = below(2) ? between(-1, 2) : below(2);
        const double reference = between(0, 1), referenceStep = below(2) * 0.002;
        for (int axis = 0; axis < 3; ++axis) {
            const double start = between(0, 1) + (below(2) ? below(7) - 3 : 0);
            const double alongX = below(4) ? step * between(-1, 1) : 0, alongY = step * between(-1, 1);
            for (int lane = 0; lane < batchLanes; ++lane) {
                const int x = lane / 4 % 8 * 2 + lane % 2, y = lane / 32 * 2 + lane / 2 % 2;
                even.set(sampleCoordinateRow + axis, lane, start + x * alongX + y * alongY);
                even.set(sampleReferenceRow, lane, reference + lane * referenceStep);
                even.set(sampleLodRow, lane, lod);
            }
        }
        return even;
    }

    // Neighbouring texels of one level, as a pass over an image fetches them. Some batches reach outside it.
    Batch fetchBatch(const Sampler& sampler) {
        Batch fetch = {{LodSource::Fetch}};
        const int level = below(std::min(sampler.levelCount, 2)), stride = below(4) ? 1 : below(3);
        const TextureLevel& size = sampler.levels[level];
        const int left = below(size.width) - below(2), bottom = below(size.height), slice = below(size.depth);
        for (int lane = 0; lane < batchLanes; ++lane) {
            fetch.rows[0].lanes[lane] = left + stride * (lane / 4 % 2 * 2 + lane % 2);
            fetch.rows[1].lanes[lane] = bottom + stride * (lane / 2 % 2);
            fetch.rows[2].lanes[lane] = slice;
            fetch.rows[sampleLodRow].lanes[lane] = level;
        }
        return fetch;
    }

    // One word in one lane, which a shortcut for the whole batch must not overlook.
    void addOutlier(Batch& batch) {
        const float outliers[] = {NAN, -NAN, INFINITY, -0.0f, 0, 1, -1e-9f, -0.5f, 0.5f, 1.5f, 3};
        batch.set(below(sampleLodRow + 1), below(batchLanes), outliers[below(std::size(outliers))]);
    }

    void addWildValues(Batch& batch) {
        const float wild[] = {NAN, -NAN,   INFINITY, -INFINITY, 0,       -0.0f,   1,
                              -1,  -1e-9f, 3e38f,    -3e38f,    0x1p31f, -0x1p31f};
        for (Row& row : batch.rows)
            for (uint32_t& word : row.lanes)
                if (below(3) == 0)
                    word =
                        below(2) ? std::bit_cast<uint32_t>(wild[below(std::size(wild))]) : uint32_t(random()) | 1 << 23;
    }

    // Calls check(texture, batch) for every format, on every target.
    template <class Function>
    void forEachCase(int statesEach, Function check) {
        for (const SpecFormat& format : specFormats()) {
            for (const GLenum target : targets) {
                Texture made = texture(target, format.name);
                for (int trial = 0; trial < statesEach * (format.name == GL_RGBA8 || format.has('d') ? 8 : 1);
                     ++trial) {
                    shuffleState(made);
                    Batch arguments = batch(target);
                    const SamplerState& state = made.sampler.state;
                    CAPTURE(format.name, format.text, target, trial, state.minFilter, state.magFilter, state.wrap,
                            arguments.lookup.lod, arguments.lookup.offset);
                    check(made, arguments);
                }
            }
        }
    }
};

bool isSame(const Results& a, const Results& b) { return std::memcmp(a.data(), b.data(), sizeof a) == 0; }

void fillWith(const Texture& texture, const void* value) {
    texture.forEachTexel([&](std::byte* texel, int, int, int) { std::memmove(texel, value, texture.format.bytes); });
}

// The largest difference from the expected values, over the lanes that have them. NaN counts as infinite.
template <class Function>
double worstError(const Texture& texture, const Results& results, Function expectedOf) {
    double worst = 0;
    for (int lane = 0; lane < batchLanes; ++lane) {
        const std::optional<Rgba> expected = expectedOf(lane);
        for (int row = 0; expected && row < texture.resultRows(); ++row) {
            const double error = std::abs(shaderValue(texture.format, results[row].lanes[lane]) - (*expected)[row]);
            worst = std::isnan(error) ? INFINITY : std::max(worst, error);
        }
    }
    return worst;
}

TEST_CASE("lookups agree with the specification's formulas", "[sample]") {
    int lanes = 0, doubtful = 0;
    Maker{.isDesktop = GENERATE(false, true)}.forEachCase(6, [&](const Texture& texture, const Batch& batch) {
        std::vector<std::optional<Rgba>> expected;
        for (int lane = 0; lane < batchLanes; ++lane, ++lanes)
            doubtful += !expected.emplace_back(texture.expected(batch, lane));
        // Weights have 14 bits, and a derived level of detail is within 0.0015. Values differ by up to 2.
        const bool isDerived = batch.lookup.lod != LodSource::Zero && batch.lookup.lod != LodSource::Explicit;
        for (const Isa isa : runnableIsas()) {
            CAPTURE(isaName(isa));
            REQUIRE(worstError(texture, texture.run(isa, batch), [&](int lane) { return expected[lane]; }) <
                    (isDerived ? 0.0033 : 0.0003));
        }
    });
    REQUIRE(doubtful < lanes / 100);
}

TEST_CASE("a texture of one row agrees with the specification's formulas", "[sample]") {
    Maker maker{.isDesktop = true};
    for (const GLenum format : {GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F, GL_RGBA16F, GL_RGBA8, GL_DEPTH_COMPONENT16}) {
        Texture texture(GL_TEXTURE_2D, format, {2 + maker.below(40), 1, 1}, maker.random);
        for (int trial = 0; trial < 40; ++trial) {
            maker.shuffleState(texture);
            Batch batch = maker.batch(GL_TEXTURE_2D);
            batch.lookup.lod = trial % 2 ? LodSource::Zero : LodSource::Explicit;
            for (const Isa isa : runnableIsas()) {
                CAPTURE(format, trial, isaName(isa));
                REQUIRE(worstError(texture, texture.run(isa, batch),
                                   [&](int lane) { return texture.expected(batch, lane); }) < 0.0003);
            }
        }
    }
}

TEST_CASE("results depend on neither the ISA nor the other quads", "[sample]") {
    constexpr ExpectedDigests expectedDigests = {0x62915b2c77da0c06, 0x3f019c105996bf79};
    const Isa isa = GENERATE(from_range(runnableIsas()));
    CAPTURE(isaName(isa));
    Maker maker;
    Digest digest;
    maker.forEachCase(4, [&](Texture& texture, Batch& batch) {
        if (maker.below(3) == 0) texture.sampler.state.maxAnisotropy = 5;
        if (maker.below(3) == 0) maker.addWildValues(batch);
        const Results whole = texture.run(isa, batch);
        for (const Row& row : whole) digest.addAll(row.lanes);

        const int quad = 4 * maker.below(batchLanes / 4);
        Batch alone = batch;
        for (Row& row : alone.rows)
            for (int lane = 0; lane < batchLanes; ++lane) row.lanes[lane] = row.lanes[quad + lane % 4];
        Results expected{};
        for (int row = 0; row < 4; ++row)
            for (int lane = 0; lane < laneCount(isa); ++lane)
                expected[row].lanes[lane] = whole[row].lanes[quad + lane % 4];
        REQUIRE(isSame(texture.run(isa, alone, laneCount(isa)), expected));
    });
    CHECK(digest.value == expectedDigests.on(isa));
}

// Batches that keep to the interior of a level, or to one place, take shortcuts that a single vector never takes.
TEST_CASE("an even batch gives the same bits as its vectors do one at a time", "[sample]") {
    Maker maker{.isDesktop = GENERATE(false, true)};
    for (const SpecFormat& format : specFormats()) {
        for (const GLenum target : targets) {
            const int side = maker.below(8) ? 16 + maker.below(target == GL_TEXTURE_2D ? 80 : 8) : 1;
            Texture texture(target, format.name, {side, side + maker.below(2), 6}, maker.random);
            for (int trial = 0; trial < (format.name == GL_RGBA8 ? 400 : 12); ++trial) {
                maker.shuffleState(texture);
                if (maker.below(6) == 0) texture.sampler.state.maxAnisotropy = 6;
                Batch batch = maker.evenBatch(target);
                if (maker.below(3) == 0) maker.addOutlier(batch);
                for (const Isa isa : runnableIsas()) {
                    CAPTURE(format.text, target, trial, isaName(isa));
                    REQUIRE(isSame(texture.run(isa, batch), texture.runByVectors(isa, batch)));
                }
            }
        }
    }
}

TEST_CASE("a lookup gives the same colour without its alpha, and apart from its quads", "[sample]") {
    Maker maker;
    maker.forEachCase(2, [&](Texture& texture, Batch& batch) {
        batch.lookup.lod = maker.below(2) ? LodSource::Quads : LodSource::BiasedQuads;
        if (maker.below(3) == 0) texture.sampler.state.maxAnisotropy = 5;
        // The lanes come in another order, which keeps no quad together.
        const auto placeOf = [](int lane) { return lane * 5 % batchLanes; };
        Batch apart = batch;
        for (int lane = 0; lane < batchLanes; ++lane) {
            for (int row = 0; row <= sampleLodRow; ++row) apart.set(row, placeOf(lane), batch.at(row, lane));
            for (int i = 0, first = lane & ~3; i < 6; ++i)
                apart.set(sampleGradientXRow + i, placeOf(lane),
                          batch.at(i / 2, first + 1 + i % 2) - batch.at(i / 2, first));
        }
        apart.lookup.differences = &apart.rows[sampleGradientXRow];
        apart.lookup.needsAlpha = false;
        for (const Isa isa : runnableIsas()) {
            const Results expected = texture.run(isa, batch), actual = texture.run(isa, apart);
            int differing = 0;
            for (int row = 0; row < 3; ++row)
                for (int lane = 0; lane < batchLanes; ++lane)
                    differing += actual[row].lanes[placeOf(lane)] != expected[row].lanes[lane];
            REQUIRE(differing == 0);
        }
    });
}

TEST_CASE("any bits in the arguments read only texels", "[sample]") {
    Maker maker;
    maker.forEachCase(3, [&](Texture& texture, Batch& batch) {
        fillWith(texture, texture.texel(0, 0, 0, 0, 0));
        texture.sampler.state.compareMode = GL_NONE;
        texture.sampler.state.maxAnisotropy = maker.below(2) ? 1 : 16;
        texture.sampler.swizzle = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
        maker.addWildValues(batch);
        const Rgba color = texture.format.decode(texture.texel(0, 0, 0, 0, 0));
        for (const Isa isa : runnableIsas())
            REQUIRE(worstError(texture, texture.run(isa, batch), [&](int) { return color; }) < 4e-5);
    });
}

TEST_CASE("white stays exactly 1 under every filter", "[sample]") {
    const uint64_t white[] = {~uint64_t(0), ~uint64_t(0), 0x3c003c003c003c00};
    const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F};
    Maker maker;
    for (int trial = 0; trial < 120; ++trial) {
        Texture texture = maker.texture(targets[trial % 4], formats[trial % 3]);
        fillWith(texture, &white[trial % 3]);
        maker.shuffleState(texture);
        texture.sampler.swizzle = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
        texture.sampler.state.maxAnisotropy = 7;
        const Batch batch = maker.batch(targets[trial % 4]);
        for (const Isa isa : runnableIsas())
            REQUIRE(worstError(texture, texture.run(isa, batch), [](int) { return Rgba{1, 1, 1, 1}; }) == 0);
    }
}

void requireFetches(const Texture& texture, const Batch& batch) {
    const GLenum target = texture.sampler.target;
    const auto expected = [&](int lane) {
        const auto at = [&](int axis) {
            return batch.rows[axis].lanes[lane] + (axis < 2 || target == GL_TEXTURE_3D ? batch.lookup.offset[axis] : 0);
        };
        const uint32_t x = at(0), y = at(1), z = target == GL_TEXTURE_2D ? 0 : at(2),
                       index = batch.rows[sampleLodRow].lanes[lane];
        if (index >= uint32_t(texture.sampler.levelCount)) return Rgba{};
        const TextureLevel& level = texture.sampler.levels[index];
        if (x >= uint32_t(level.width) || y >= uint32_t(level.height) || z >= uint32_t(level.depth)) return Rgba{};
        return texture.format.decode(texture.texel(int(index), 0, int(x), int(y), int(z)));
    };
    for (const Isa isa : runnableIsas())
        REQUIRE(worstError(texture, texture.run(isa, batch), expected) <
                (texture.format.encoding == Encoding::Srgb ? 4e-5 : 1e-7));
}

TEST_CASE("texelFetch gives the texel, or zeros outside the texture", "[sample]") {
    Maker maker;
    maker.forEachCase(1, [&](Texture& texture, Batch& batch) {
        const GLenum target = texture.sampler.target;
        if (target == GL_TEXTURE_CUBE_MAP) return;
        texture.sampler.state.compareMode = GL_NONE;
        texture.sampler.swizzle = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
        batch.lookup.lod = LodSource::Fetch;
        for (int row = 0; row <= sampleLodRow; ++row)
            for (uint32_t& word : batch.rows[row].lanes)
                word = maker.below(12) ? maker.below(row < 2 ? 12 : 4) - 1 : uint32_t(maker.random()) & ~15;

        requireFetches(texture, batch);
        requireFetches(texture, maker.fetchBatch(texture.sampler));
        Batch neighbours = maker.fetchBatch(texture.sampler);
        neighbours.rows[maker.below(sampleLodRow + 1)].lanes[maker.below(batchLanes)] += maker.below(3) - 1;
        requireFetches(texture, neighbours);
    });
}

TEST_CASE("a reference equal to the stored depth compares as equal", "[sample]") {
    Maker maker;
    const GLenum format = GENERATE(GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F);
    for (GLenum function = GL_NEVER; function <= GL_ALWAYS; ++function) {
        Texture texture = maker.texture(GL_TEXTURE_2D, format);
        fillWith(texture, texture.texel(0, 0, 0, 0, 0));
        texture.sampler.state.compareMode = GL_COMPARE_REF_TO_TEXTURE;
        texture.sampler.state.compareFunction = function;
        Batch batch = maker.batch(GL_TEXTURE_2D);
        for (int lane = 0; lane < batchLanes; ++lane)
            batch.set(sampleReferenceRow, lane, texture.format.decode(texture.texel(0, 0, 0, 0, 0))[0]);
        const bool passes =
            function == GL_EQUAL || function == GL_LEQUAL || function == GL_GEQUAL || function == GL_ALWAYS;
        for (const Isa isa : runnableIsas())
            REQUIRE(worstError(texture, texture.run(isa, batch), [&](int) { return Rgba{double(passes)}; }) == 0);
    }
}

TEST_CASE("an infinite texel does not spoil the centres of its neighbours", "[sample]") {
    Maker maker;
    Texture texture(GL_TEXTURE_2D, GENERATE(GL_RGBA16F, GL_R32F), {8, 8, 1}, maker.random);
    texture.sampler.state.minFilter = GL_LINEAR;
    const SpecFormat::Field red = texture.format.fields[0];
    SpecFormat::setBits(texture.texel(0, 0, 3, 3, 0), red, red.bits == 16 ? 0x7c00 : 0x7f800000);
    Batch batch;
    for (int lane = 0; lane < batchLanes; ++lane) {
        batch.set(0, lane, (2.5 + lane % 2) / 8);
        batch.set(1, lane, 2.5 / 8);
    }
    const auto expected = [&](int lane) { return texture.format.decode(texture.texel(0, 0, 2 + lane % 2, 2, 0)); };
    for (const Isa isa : runnableIsas()) REQUIRE(worstError(texture, texture.run(isa, batch), expected) == 0);
}

TEST_CASE("anisotropic filtering averages along the long axis and stays sharp across it", "[sample]") {
    // Red has stripes across t, which survive in the base level alone. Green has stripes across s.
    Maker maker;
    Texture texture(GL_TEXTURE_2D, GL_RGBA8, {32, 32, 1}, maker.random);
    texture.forEachTexel([](std::byte* texel, int level, int x, int y) {
        const uint32_t word = level > 0 ? 0x8080 : y % 2 * 0xff | x % 2 * 0xff00;
        std::memcpy(texel, &word, 4);
    });
    texture.sampler.state.minFilter = GL_LINEAR_MIPMAP_LINEAR;
    Batch batch = {{LodSource::Gradients}};
    for (int lane = 0; lane < batchLanes; ++lane) {
        batch.set(0, lane, maker.between(0, 1));
        batch.set(1, lane, (lane + 0.5) / 32);
        batch.set(sampleGradientXRow, lane, 8.0 / 32);
        batch.set(sampleGradientYRow + 1, lane, 1.0 / 32);
    }
    const Isa isa = GENERATE(from_range(runnableIsas()));
    REQUIRE(worstError(texture, texture.run(isa, batch), [](int) { return Rgba{0.5, 0.5}; }) < 0.003);
    texture.sampler.state.maxAnisotropy = 8;
    REQUIRE(worstError(texture, texture.run(isa, batch), [](int lane) { return Rgba{double(lane % 2), 0.5}; }) < 0.003);
}

TEST_CASE("the longest rows and columns are addressed exactly", "[sample]") {
    Maker maker;
    Texture texture(GL_TEXTURE_2D, GL_R8, GENERATE(Size{maxImageSize, 2, 1}, Size{2, maxImageSize, 1}), maker.random);
    for (int trial = 0; trial < 40; ++trial) {
        maker.shuffleState(texture);
        Batch batch = maker.batch(GL_TEXTURE_2D);
        batch.lookup.lod = LodSource::Explicit;
        for (int lane = 0; lane < batchLanes; ++lane) {
            for (int axis = 0; axis < 2; ++axis)
                batch.set(axis, lane, (maker.below(1 << 20) - (1 << 19) + 0.5) * 0x1p-18);
            batch.set(sampleLodRow, lane, maker.between(-4, 16));
        }
        for (const Isa isa : runnableIsas())
            REQUIRE(worstError(texture, texture.run(isa, batch),
                               [&](int lane) { return texture.expected(batch, lane); }) < 0.0003);
    }
}

TEST_CASE("an incomplete texture gives (0, 0, 0, 1)", "[sample]") {
    Maker maker;
    Texture texture = maker.texture(GL_TEXTURE_2D, GENERATE(GL_RGBA8, GL_R8I));
    texture.sampler.levelCount = 0;
    if (!texture.format.isInteger()) texture.sampler.format = nullptr;
    for (const Isa isa : runnableIsas())
        REQUIRE(worstError(texture, texture.run(isa, {}), [](int) { return Rgba{0, 0, 0, 1}; }) == 0);
}

}  // namespace
}  // namespace lanegl::test
