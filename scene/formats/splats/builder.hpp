// What the readers of Gaussian splats share.
#pragma once

#include <functional>

#include "kernels/splat/splat.hpp"
#include "model/building.hpp"
#include "model/splats.hpp"

namespace lanegl::scene::splats {

// From the coefficient of the constant harmonic, which is 1 / sqrt(4 pi).
inline float colorOfCoefficient(float coefficient) { return 0.5f + 0.28209479f * coefficient; }

// The unit quaternion that has these three parts, in order, and between them a positive one at `largest`.
glm::vec4 fromSmallestThree(glm::vec3 smallest, int largest);

template <int size>
void setLane(SplatColumns::Column (&columns)[size_t(size)], int lane, glm::vec<size, float> value) {
    for (int i = 0; i < size; ++i) columns[i][lane] = value[i];
}

class Builder {
public:
    // Puts `count` splats, from the file's splat number `first` on, in the first lanes of the columns.
    using Decode = std::function<void(size_t first, int count, SplatColumns& columns)>;

    Builder(size_t count, SplatEncoding encoding);

    // Several threads may add at once, each its own splats.
    void add(size_t begin, size_t end, const Decode& decode);
    void addAll(const Decode& decode);

    Model finish(Array<glm::vec3> centres, glm::dvec3 origin = glm::dvec3(0)) &&;

    Splats splats;

private:
    SplatEncoding encoding;
    Array<VertexColor> colors;
    const SplatKernels& kernel = kernels<SplatKernels>(selectedIsa());
};

}  // namespace lanegl::scene::splats
