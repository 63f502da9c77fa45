// A splat is four words of small fractions, of ranges that each chunk of 256 splats has for itself.
#include <numbers>

#include "formats/ply/columns.hpp"
#include "formats/ply/gaussians.hpp"
#include "formats/ply/records.hpp"
#include "formats/splats/builder.hpp"

namespace lanegl::scene::ply {
namespace {

constexpr int chunkSplats = 256;

constexpr Names<4> wordNames[] = {{"packed_position", "packed_rotation", "packed_scale", "packed_color"}};
constexpr Names<6> centreRangeNames[] = {{"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"}};
constexpr Names<6> scaleRangeNames[] = {
    {"min_scale_x", "min_scale_y", "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z"}};
constexpr Names<6> colorRangeNames[] = {{"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"}};

struct Range {
    glm::vec3 low{0}, high{1};

    glm::vec3 at(glm::vec3 fractions) const { return glm::mix(low, high, fractions); }
};

struct Chunk {
    Range centre, scale, color;
};

struct Words {
    uint32_t centre, rotation, scale, color;
};

// A text file may hold any number.
template <class Whole>
Whole wholeNumber(double value) {
    return value > 0 ? Whole(std::min<double>(value, std::numeric_limits<Whole>::max())) : 0;
}

float fraction(uint32_t word, int shift, int bits) {
    const uint32_t most = (1U << bits) - 1;
    return float(word >> shift & most) / float(most);
}

glm::vec3 fractions(uint32_t word) { return {fraction(word, 21, 11), fraction(word, 11, 10), fraction(word, 0, 11)}; }

glm::vec4 rotationOf(uint32_t word) {
    const glm::vec3 parts(fraction(word, 20, 10), fraction(word, 10, 10), fraction(word, 0, 10));
    return splats::fromSmallestThree((parts - 0.5f) * std::numbers::sqrt2_v<float>, int(word >> 30));
}

// The middle of one of 256 steps from -4 to 4, but the first and the last stand for those ends.
constexpr auto coefficients = [] {
    std::array<float, 256> table{};
    for (size_t i = 0; i < table.size(); ++i) table[i] = (float(i) + 0.5f) / 32 - 4;
    table.front() = -4;
    table.back() = 4;
    return table;
}();

std::vector<Chunk> readChunks(Records& records, const Element& element) {
    const Columns centre(element, centreRangeNames), scale(element, scaleRangeNames), color(element, colorRangeNames);
    if (!centre || !scale) throw Error("the chunks need min_x, max_x, min_scale_x, max_scale_x and their like");
    std::vector<Chunk> chunks(element.count);
    records.readInPlace(element, [&](const Table& table) {
        for (size_t i = 0; i < table.records; ++i) {
            const auto rangeIn = [&](const Columns<6>& columns) {
                const auto at = [&](size_t column) { return columns.values(table, column)[i]; };
                return columns ? Range{{at(0), at(1), at(2)}, {at(3), at(4), at(5)}} : Range();
            };
            chunks[table.first + i] = {rangeIn(centre), rangeIn(scale), rangeIn(color)};
        }
    });
    return chunks;
}

Array<Words> readWords(Records& records, const Element& element) {
    const Columns columns(element, wordNames);
    Array<Words> words(element.count);
    records.readInPlace(element, [&](const Table& table) {
        const auto asWords = [](auto... values) { return Words{wholeNumber<uint32_t>(values)...}; };
        std::ranges::copy(columns.map(table, asWords), &words[table.first]);
    });
    return words;
}

// One coefficient of every splat, and then the next.
Array<uint8_t> readHarmonics(Records& records, const Element& element, std::span<const size_t> places) {
    Array<uint8_t> bytes(element.count * places.size());
    records.readInPlace(element, [&](const Table& table) {
        for (size_t i = 0; i < places.size(); ++i)
            std::ranges::transform(table.values[places[i]], &bytes[i * element.count + table.first],
                                   [](double value) { return wholeNumber<uint8_t>(value); });
    });
    return bytes;
}

Model unpack(std::span<const Chunk> chunks, std::span<const Words> all, int degree, std::span<const uint8_t> bytes) {
    splats::Builder builder(all.size(), {.degree = degree});
    Array<glm::vec3> centres(all.size());
    builder.addAll([&](size_t first, int count, SplatColumns& columns) {
        for (int lane = 0; lane < count; ++lane) {
            const Words& words = all[first + lane];
            const Chunk& chunk = chunks[(first + lane) / chunkSplats];
            const auto byte = [&](int index) { return fraction(words.color, 8 * index, 8); };
            centres[first + lane] = chunk.centre.at(fractions(words.centre));
            splats::setLane(columns.scale, lane, chunk.scale.at(fractions(words.scale)));
            splats::setLane(columns.rotation, lane, rotationOf(words.rotation));
            splats::setLane(columns.color, lane, chunk.color.at({byte(3), byte(2), byte(1)}));
            columns.opacity[lane] = byte(0);
        }
        for (int i = 0; i < harmonicValues(degree); ++i)
            std::ranges::transform(bytes.subspan(i * all.size() + first, count), columns.harmonics[i],
                                   [](uint8_t byte) { return coefficients[byte]; });
    });
    return std::move(builder).finish(std::move(centres));
}

}  // namespace

std::optional<Model> readPackedGaussians(BlockReader& blocks, const Header& header) {
    const Element* const vertexElement = header.find("vertex");
    if (!vertexElement || !Columns(*vertexElement, wordNames)) return std::nullopt;
    const Element* const chunkElement = header.find("chunk");
    const Element* const harmonicElement = header.find("sh");
    const size_t count = vertexElement->count, chunkCount = divideRoundingUp(count, chunkSplats);
    splatLimit.check(count);
    if (!chunkElement || chunkElement->count < chunkCount)
        throw Error("{} compressed splats need {} of element chunk", count, chunkCount);
    if (harmonicElement && harmonicElement->count != count)
        throw Error("there are {} splats, but {} of element sh", count, harmonicElement->count);
    const HarmonicProperties harmonics(harmonicElement ? *harmonicElement : Element());

    Records records(blocks, header);
    std::vector<Chunk> chunks;
    Array<Words> words;
    Array<uint8_t> bytes;
    for (const Element& element : header.elements) {
        if (&element == chunkElement)
            chunks = readChunks(records, element);
        else if (&element == vertexElement)
            words = readWords(records, element);
        else if (&element == harmonicElement)
            bytes = readHarmonics(records, element, harmonics.places);
        else
            records.skip(element);
    }
    Model model = unpack(chunks, words, harmonics.degree, bytes);
    records.finish(model.warnings);
    return model;
}

}  // namespace lanegl::scene::ply
