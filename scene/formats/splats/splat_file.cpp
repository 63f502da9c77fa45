#include <algorithm>
#include <cctype>
#include <cstring>

#include "formats/splats/builder.hpp"
#include "formats/splats/splats.hpp"

namespace lanegl::scene::splats {
namespace {

// The file is nothing but these.
struct Record {
    glm::vec3 centre, scale;
    glm::u8vec4 color;     // and opacity
    glm::u8vec4 rotation;  // w, x, y, z, with 0 at 128
};
static_assert(sizeof(Record) == 32);

Record recordAt(const SharedBytes& bytes, size_t index) {
    Record record;
    std::memcpy(&record, bytes.data() + index * sizeof record, sizeof record);
    return record;
}

// There is no signature, and one in 32 of all other files has a size that fits.
void checkStart(const SharedBytes& start) {
    const auto isText = [](unsigned char byte) { return (byte >= ' ' && byte <= '~') || std::isspace(byte); };
    if (std::ranges::all_of(start.text().substr(0, 2 * sizeof(Record)), isText))
        throw Error("the file is no .splat: it starts with text");
    const size_t records = start.size() / sizeof(Record);
    size_t negative = 0;
    for (size_t i = 0; i < records; ++i) negative += glm::any(glm::lessThan(recordAt(start, i).scale, glm::vec3(0)));
    if (negative > records / 2) throw Error("the file is damaged, or no .splat: its splats have negative sizes");
}

}  // namespace

Model readSplat(Source& source) {
    const InputFile file = source.open();
    if (file.size() % sizeof(Record) != 0)
        throw Error("the file is cut short, or no .splat: its {} bytes are not a multiple of {}", file.size(),
                    sizeof(Record));
    const size_t total = file.size() / sizeof(Record);
    checkStart(file.read(0, 256 * sizeof(Record)));
    Builder builder(total, {.hasLogScales = false});
    Array<glm::vec3> centres(total);
    const SharedBytes bytes = file.read(0, file.size());
    builder.addAll([&](size_t first, int count, SplatColumns& columns) {
        for (int lane = 0; lane < count; ++lane) {
            const Record record = recordAt(bytes, first + lane);
            centres[first + lane] = record.centre;
            setLane(columns.scale, lane, record.scale);
            setLane(columns.rotation, lane, glm::vec4(record.rotation) - 128.0f);
            setLane(columns.color, lane, glm::vec3(record.color) / 255.0f);
            columns.opacity[lane] = float(record.color.a) / 255;
        }
    });
    return std::move(builder).finish(std::move(centres));
}

}  // namespace lanegl::scene::splats
