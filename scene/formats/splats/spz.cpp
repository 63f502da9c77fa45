// The encodings are those of the README and the reference library at github.com/nianticlabs/spz.
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <numbers>

#include "formats/splats/builder.hpp"
#include "formats/splats/splats.hpp"
#include "formats/splats/spz_container.hpp"

namespace lanegl::scene::splats {
namespace {

glm::vec3 threeBytes(const uint8_t* bytes) { return {bytes[0], bytes[1], bytes[2]}; }

glm::vec3 halfFloatCentre(const uint8_t* bytes) {
    glm::u16vec3 halves;
    std::memcpy(&halves, bytes, sizeof halves);
    return glm::unpackHalf(halves);
}

// Signed numbers of 24 bits.
glm::vec3 fixedPointCentre(const uint8_t* bytes) {
    const auto number = [](const uint8_t* three) { return three[0] + 256 * three[1] + 65536 * int8_t(three[2]); };
    return {number(bytes), number(bytes + 3), number(bytes + 6)};
}

// This and the next give x, y, z, w.
glm::vec4 firstThreeRotation(const uint8_t* bytes) { return fromSmallestThree(threeBytes(bytes) / 127.5f - 1.0f, 3); }

glm::vec4 smallestThreeRotation(const uint8_t* bytes) {
    uint32_t word;
    std::memcpy(&word, bytes, sizeof word);
    const auto part = [&](int shift) { return int(word >> shift & 511) * (1 - int(word >> (shift + 8) & 2)); };
    constexpr float step = 1 / (511 * std::numbers::sqrt2_v<float>);
    return fromSmallestThree(glm::vec3(part(20), part(10), part(0)) * step, int(word >> 30));
}

// To the usual right, up and back. The bits of the number less one say: x points right; the vertical axis points up;
// the third points forwards, or back if the next is set; y and z have changed places.
glm::dmat4 fromCoordinateSystem(uint32_t number) {
    const auto sign = [&](int bit) { return ((number - 1) >> bit & 1) != 0 ? 1.0 : -1.0; };
    const glm::dvec3 x(sign(0), 0, 0), vertical(0, sign(1), 0), third(0, 0, sign(2) * sign(3));
    return sign(3) > 0 ? glm::dmat3(x, third, vertical) : glm::dmat3(x, vertical, third);
}

}  // namespace

Model readSpz(Source& source) {
    const SpzFile file = openSpz(source.contents());
    const SpzHeader& header = file.header;
    Builder builder(header.count, {.degree = header.degree});
    builder.splats.up = UpAxis::Y;
    builder.splats.isAntialiased = (header.flags & SpzHeader::IsAntialiased) != 0;
    Array<glm::vec3> centres(header.count);
    const float step = std::ldexp(1.0f, -header.fractionalBits);
    builder.addAll([&](size_t first, int count, SplatColumns& columns) {
        for (int lane = 0; lane < count; ++lane) {
            const auto in = [&](SpzFile::Stream stream) { return file.at(stream, first + lane); };
            const uint8_t* const centre = in(SpzFile::Centres);
            centres[first + lane] = header.version == 1 ? halfFloatCentre(centre) : fixedPointCentre(centre) * step;
            columns.opacity[lane] = float(*in(SpzFile::Opacities)) / 255;
            for (int i = 0; i < 3; ++i)
                columns.color[i][lane] = colorOfCoefficient((float(in(SpzFile::Colors)[i]) / 255 - 0.5f) / 0.15f);
            setLane(columns.scale, lane, threeBytes(in(SpzFile::Scales)) / 16.0f - 10.0f);
            const glm::vec4 q =
                (header.version < 3 ? firstThreeRotation : smallestThreeRotation)(in(SpzFile::Rotations));
            setLane(columns.rotation, lane, glm::vec4(q.w, q.x, q.y, q.z));
        }
        const uint8_t* const harmonics = file.at(SpzFile::Harmonics, first);
        const int values = harmonicValues(header.degree);
        for (int value = 0; value < values; ++value)
            for (int lane = 0; lane < count; ++lane)
                columns.harmonics[value][lane] = float(harmonics[lane * values + value] - 128) / 128;
    });
    Model model = std::move(builder).finish(std::move(centres));
    if (file.coordinateSystem != 0) model.nodes[0].transform = fromCoordinateSystem(file.coordinateSystem);
    return model;
}

}  // namespace lanegl::scene::splats
