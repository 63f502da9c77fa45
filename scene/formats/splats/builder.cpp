#include "formats/splats/builder.hpp"

#include <cstring>

#include "model/parallel.hpp"

namespace lanegl::scene::splats {

glm::vec4 fromSmallestThree(glm::vec3 smallest, int largest) {
    glm::vec4 parts;
    for (int i = 0; i < 3; ++i) parts[i + int(i >= largest)] = smallest[i];
    parts[largest] = std::sqrt(std::max(1 - glm::dot(smallest, smallest), 0.0f));
    return parts;
}

Builder::Builder(size_t count, SplatEncoding encoding) : splats{.degree = encoding.degree}, encoding(encoding) {
    splatLimit.check(count);
    if (count == 0) throw Error("the file has no splats");
    colors.resize(count);
    const int rows = splatRows(encoding.degree);
    splats.rows.resize(divideRoundingUp(count, batchLanes) * rows);
    // Threads that add neighbouring splats would each have the same huge page cleared.
    constexpr size_t pageRows = 4096 / sizeof(Row), taskRows = (8 << 20) / sizeof(Row);
    forRanges(splats.rows.size(), taskRows, [&](size_t begin, size_t end) {
        for (size_t row = begin; row < end; row += pageRows) splats.rows[row].lanes[0] = 0;
    });
    std::fill(splats.rows.end() - rows, splats.rows.end(), Row{});
}

void Builder::add(size_t begin, size_t end, const Decode& decode) {
    SplatColumns columns{};
    Row packed[splatRows(maxSplatDegree)];
    const int rows = splatRows(encoding.degree);
    while (begin < end) {
        const size_t lane = begin % batchLanes, count = std::min(end - begin, batchLanes - lane);
        decode(begin, int(count), columns);
        kernel.pack(columns, encoding, packed);
        Row* const batch = &splats.rows[begin / batchLanes * rows];
        for (int row = 0; row < rows; ++row)
            std::memcpy(batch[row].lanes + lane, packed[row].lanes, count * sizeof(uint32_t));
        for (size_t i = 0; i < count; ++i)
            colors[begin + i] = vertexColor({columns.color[0][i], columns.color[1][i], columns.color[2][i]});
        begin += count;
    }
}

void Builder::addAll(const Decode& decode) {
    forRanges(colors.size(), 1 << 14, [&](size_t begin, size_t end) { add(begin, end, decode); });
}

Model Builder::finish(Array<glm::vec3> centres, glm::dvec3 origin) && {
    Model model = modelAt(origin);
    addPointCloud(model,
                  {{"POSITION", store(model, std::move(centres))}, {"COLOR_0", store(model, std::move(colors))}});
    model.meshes[0].primitives[0].splats = std::make_shared<const Splats>(std::move(splats));
    return model;
}

}  // namespace lanegl::scene::splats
