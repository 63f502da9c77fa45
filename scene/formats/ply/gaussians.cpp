#include "formats/ply/gaussians.hpp"

#include "formats/ply/columns.hpp"
#include "formats/ply/records.hpp"
#include "formats/splats/builder.hpp"

namespace lanegl::scene::ply {
namespace {

constexpr Names<2> scaleNames[] = {{"scale_0", "scale_1"}};
constexpr Names<1> thicknessNames[] = {{"scale_2"}};  // which the discs of 2D Gaussian splatting lack
constexpr Names<4> rotationNames[] = {{"rot_0", "rot_1", "rot_2", "rot_3"}};
constexpr Names<1> opacityNames[] = {{"opacity"}};

struct GaussianProperties {
    const Element& element;
    Columns<3> centre{element, positionNames}, color{element, splatColorNames};
    Columns<2> scale{element, scaleNames};
    Columns<1> thickness{element, thicknessNames}, opacity{element, opacityNames};
    Columns<4> rotation{element, rotationNames};

    bool areAllThere() const { return centre && color && scale && opacity && rotation; }

    void decode(const Table& table, const HarmonicProperties& harmonics, size_t first, int count,
                SplatColumns& out) const {
        const auto copy = [&](std::span<const double> values, float* column) {
            for (int i = 0; i < count; ++i) column[i] = float(values[first + i]);
        };
        for (int i = 0; i < 2; ++i) copy(scale.values(table, i), out.scale[i]);
        if (thickness)
            copy(thickness.values(table), out.scale[2]);
        else
            std::ranges::fill(out.scale[2], -std::numeric_limits<float>::infinity());
        for (int i = 0; i < 4; ++i) copy(rotation.values(table, i), out.rotation[i]);
        copy(opacity.values(table), out.opacity);
        for (int i = 0; i < 3; ++i) {
            copy(color.values(table, i), out.color[i]);
            std::transform(out.color[i], out.color[i] + count, out.color[i], splats::colorOfCoefficient);
        }
        for (size_t i = 0; i < harmonics.places.size(); ++i) copy(table.values[harmonics.places[i]], out.harmonics[i]);
    }
};

}  // namespace

HarmonicProperties::HarmonicProperties(const Element& element) {
    constexpr size_t most = harmonicValues(maxSplatDegree);
    std::vector<size_t> given;
    while (const std::optional<size_t> place = findProperty(element, fmt::format("f_rest_{}", given.size()))) {
        if (given.size() == most) throw Error("the harmonics have a degree over {}", maxSplatDegree);
        given.push_back(*place);
    }
    while (size_t(harmonicValues(degree)) < given.size()) ++degree;
    if (size_t(harmonicValues(degree)) != given.size())
        throw Error("there is no f_rest_{}, which harmonics of degree {} need", given.size(), degree);
    for (size_t i = 0; i < given.size(); ++i) places.push_back(given[i % 3 * (given.size() / 3) + i / 3]);
}

std::optional<Model> readGaussians(BlockReader& blocks, const Header& header) {
    const Element* const vertices = header.find("vertex");
    const Element* const faces = header.find("face");
    if (!vertices || (faces && faces->count > 0)) return std::nullopt;
    const GaussianProperties properties{*vertices};
    if (!properties.areAllThere()) return std::nullopt;

    const HarmonicProperties harmonics(*vertices);
    splats::Builder builder(vertices->count, {.degree = harmonics.degree, .hasLogitOpacity = true});
    Positions centres;
    centres.offsets.reserve(vertices->count);
    const auto convert = [&](const Table& table) {
        builder.add(table.first, table.first + table.records, [&](size_t first, int count, SplatColumns& columns) {
            properties.decode(table, harmonics, first - table.first, count, columns);
        });
        return properties.centre.map(table, asPoint);
    };
    Records records(blocks, header);
    for (const Element& element : header.elements) {
        if (&element == vertices)
            records.read(element, convert, [&](const Array<glm::dvec3>& points, size_t) { centres.add(points); });
        else
            records.skip(element);
    }
    Model model = std::move(builder).finish(std::move(centres.offsets), centres.origin);
    records.finish(model.warnings);
    return model;
}

}  // namespace lanegl::scene::ply
