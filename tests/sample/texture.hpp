// A texture for tests, and a scalar sampler written from OpenGL ES 3.0, sections 3.8.9 to 3.8.15.
#pragma once

#include <optional>

#include "kernels/sample/sampler.hpp"
#include "texel/oracle.hpp"

namespace lanegl::test {

using Point = std::array<double, 3>;
using Size = std::array<int, 3>;

// The arguments of one call.
struct Batch {
    Lookup lookup{};
    std::array<Row, sampleRowCount> rows{};

    float at(int row, int lane) const { return std::bit_cast<float>(rows[row].lanes[lane]); }
    void set(int row, int lane, double value) { rows[row].lanes[lane] = std::bit_cast<uint32_t>(float(value)); }
};

using Results = std::array<Row, 4>;

class Texture {
public:
    // Has every level, with random texels and all bits set around them.
    Texture(GLenum target, GLenum name, Size size, std::mt19937& random);

    std::byte* texel(int level, int face, int x, int y, int z) const;
    // Calls visit(texel, level, x, y) for every texel.
    template <class Function>
    void forEachTexel(Function visit) const {
        for (int level = 0; level < sampler.levelCount; ++level) {
            const TextureLevel& at = sampler.levels[level];
            for (int face = 0; face < faceCount(); ++face)
                for (int z = 0; z < at.depth; ++z)
                    for (int i = 0; i < at.width * at.height; ++i)
                        visit(texel(level, face, i % at.width, i / at.width, z), level, i % at.width, i / at.width);
        }
    }

    int faceCount() const { return sampler.target == GL_TEXTURE_CUBE_MAP ? 6 : 1; }
    int resultRows() const { return sampler.state.compareMode == GL_NONE ? 4 : 1; }

    // That is the only border that `expected` knows.
    void setBorderToFirstTexel();

    Results run(Isa isa, const Batch& batch, int count = batchLanes) const;
    // The whole batch, with a call for each vector.
    Results runByVectors(Isa isa, const Batch& batch) const;

    // Empty if the lane is so near a jump in the result that rounding may put it on either side.
    std::optional<Rgba> expected(const Batch& batch, int lane) const;

    const SpecFormat& format;
    Sampler sampler;

private:
    std::vector<std::vector<std::byte>> images;
};

}  // namespace lanegl::test
