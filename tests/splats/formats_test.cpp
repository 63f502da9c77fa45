// Each file is made of random bits, and the test works out from the format's description which Gaussians they mean.
#include <fmt/core.h>
#include <libdeflate.h>
#include <zstd.h>

#include <glm/gtc/packing.hpp>
#include <numbers>
#include <random>

#include "captures.hpp"

namespace lanegl::scene::test {
namespace {

class Bits {
public:
    uint32_t below(uint32_t end) { return uint32_t(random() % end); }
    glm::uvec3 three(uint32_t low, uint32_t end) {
        return glm::uvec3{below(end - low), below(end - low), below(end - low)} + low;
    }

private:
    std::mt19937 random{5};
};

template <class... Values>
std::string bytes(Values... values) {
    return (bytesOf(std::vector{values}) + ...);
}

// The unit quaternion's parts in the file's order.
std::vector<double> withLargest(glm::dvec3 others, uint32_t place) {
    std::vector parts{others.x, others.y, others.z};
    parts.insert(parts.begin() + place, std::sqrt(1 - glm::dot(others, others)));
    return parts;
}

std::string failureOf(const std::string& file, const std::string& format) {
    try {
        sceneOf(file, format);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "none";
}

TEST_CASE("a PLY's properties may come in any order and encoding, among others", "[splats]") {
    const Capture capture = randomCapture(700, 3);  // over a block of the file
    Properties properties = propertiesOf(capture);
    properties.emplace_back("nx", std::vector(capture.size(), 0.0));
    std::ranges::shuffle(properties, std::mt19937(3));
    Scene scene =
        sceneOf(plyOf(properties, GENERATE(PlyStyle::Floats, PlyStyle::BigEndianDoubles, PlyStyle::Text)), "ply");
    checkPicture(scene, capture);
    CHECK(scene.warnings().empty());
    CHECK(scene.upAxis() == UpAxis::MinusY);
}

TEST_CASE("a PLY with two scales has discs", "[splats]") {
    Capture capture = randomCapture(100, 0);
    Properties properties = propertiesOf(capture);
    std::erase_if(properties, [](const auto& property) { return property.first == "scale_2"; });
    for (Gaussian& gaussian : capture) gaussian.scale.z = 0;
    Scene scene = sceneOf(plyOf(properties), "ply");
    checkPicture(scene, capture);
}

TEST_CASE("a PLY that lacks a property says so", "[splats]") {
    const auto without = [](std::string_view name) {
        Properties properties = propertiesOf(randomCapture(10, 1));
        std::erase_if(properties, [&](const auto& property) { return property.first == name; });
        return plyOf(properties);
    };
    CHECK(failureOf(without("f_rest_7"), "ply") == "there is no f_rest_7, which harmonics of degree 1 need");
    CHECK(sceneOf(without("rot_3"), "ply").warnings().at(0).find("a rotation") != std::string::npos);
}

TEST_CASE("a .splat file", "[splats]") {
    Capture capture = randomCapture(150, 0);
    Bits bits;
    std::string file;
    for (Gaussian& gaussian : capture) {
        const glm::u8vec4 color{bits.three(0, 256), bits.below(256)}, rotation{bits.three(0, 256), bits.below(256)};
        file += bytes(glm::vec3(gaussian.centre), glm::vec3(gaussian.scale), color, rotation);
        gaussian.color = glm::dvec3(color) / 255.0;
        gaussian.opacity = color.a / 255.0;
        const glm::dvec4 parts = (glm::dvec4(rotation) - 128.0) / 128.0;
        gaussian.rotation = glm::dquat(parts[0], parts[1], parts[2], parts[3]);
    }
    Scene scene = sceneOf(file, "splat");
    checkPicture(scene, capture);
    CHECK(scene.upAxis() == UpAxis::MinusY);
    CHECK(failureOf(file.substr(1), "splat").starts_with("the file is cut short"));
}

// Of two chunks.
struct CompressedPly {
    CompressedPly(int degree, bool hasColorRanges) : hasColorRanges(hasColorRanges), harmonics(degree * (degree + 2)) {
        for (const auto& ranges : chunks) {
            for (size_t i = 0; i < (hasColorRanges ? 6 : 4); ++i) chunkData += bytes(glm::vec3(ranges[i]));
            for (int i = 0; i < 256 && capture.size() < 300; ++i) add(ranges);
        }
    }

    void add(const glm::dvec3 (&ranges)[6]) {
        const auto word = [](glm::uvec3 parts) { return parts.x << 21 | parts.y << 11 | parts.z; };
        const auto fields = [&] { return glm::uvec3{bits.below(2048), bits.below(1024), bits.below(2048)}; };
        const glm::uvec3 centre = fields(), scale = fields(), turn = bits.three(150, 870), color = bits.three(0, 256);
        const uint32_t largest = bits.below(4), opacity = bits.below(256);
        vertexData += bytes(word(centre), largest << 30 | turn.x << 20 | turn.y << 10 | turn.z, word(scale),
                            color.r << 24 | color.g << 16 | color.b << 8 | opacity);
        const glm::dvec3 most(2047, 1023, 2047), tint = glm::dvec3(color) / 255.0;
        const std::vector<double> q = withLargest((glm::dvec3(turn) / 1023.0 - 0.5) * std::numbers::sqrt2, largest);
        capture.push_back({glm::mix(ranges[0], ranges[1], glm::dvec3(centre) / most),
                           glm::exp(glm::mix(ranges[2], ranges[3], glm::dvec3(scale) / most)),
                           glm::dquat(q[0], q[1], q[2], q[3]), opacity / 255.0,
                           hasColorRanges ? glm::mix(ranges[4], ranges[5], tint) : tint,
                           std::vector<glm::dvec3>(harmonics)});
        for (int i = 0; i < 3 * harmonics; ++i) {
            const auto byte = uint8_t(118 + bits.below(20));
            harmonicData += bytes(byte);
            capture.back().harmonics[i % harmonics][i / harmonics] = ((byte + 0.5) / 256 - 0.5) * 8;
        }
    }

    std::string file(int chunkCount = 2) const {
        std::string header = fmt::format("ply\nformat binary_little_endian 1.0\nelement chunk {}\n", chunkCount);
        const auto addRange = [&](std::string_view prefix, std::string_view letters) {
            for (const std::string_view end : {"min", "max"})
                for (const char letter : letters)
                    header += fmt::format("property float {}_{}{}\n", end, prefix, letter);
        };
        addRange("", "xyz");
        addRange("scale_", "xyz");
        addRange("", hasColorRanges ? "rgb" : "");
        header += "element vertex 300\n";
        for (const auto* name : {"position", "rotation", "scale", "color"})
            header += fmt::format("property uint packed_{}\n", name);
        if (harmonics > 0) header += "element sh 300\n";
        for (int i = 0; i < 3 * harmonics; ++i) header += fmt::format("property uchar f_rest_{}\n", i);
        return header + "end_header\n" + chunkData + vertexData + harmonicData;
    }

    // The least and the most of the centres, the scales and the colours.
    static constexpr glm::dvec3 chunks[2][6] = {
        {{-2, -1, -2}, {0.5, 2, 1}, {-4, -3, -5}, {-1, -2, 0}, {0.25, 0, -0.25}, {1, 0.5, 1.25}},
        {{0, -2, -1}, {2, 1, 2}, {-3, -3, -2}, {0, -1, -1}, {0, 0.5, 0}, {0.5, 1, 0.75}}};
    bool hasColorRanges;
    int harmonics;
    Bits bits;
    Capture capture;
    std::string chunkData, vertexData, harmonicData;
};

TEST_CASE("a compressed PLY, with and without ranges of colour and harmonics", "[splats]") {
    const CompressedPly ply(GENERATE(0, 1, 3), GENERATE(false, true));
    Scene scene = sceneOf(ply.file(), "ply");
    checkPicture(scene, ply.capture);
    CHECK(scene.warnings().empty());
    CHECK(failureOf(ply.file(1), "ply") == "300 compressed splats need 2 of element chunk");
}

struct Spz {
    Spz(uint32_t version, uint8_t degree, size_t count = 140) : version(version), degree(degree) {
        while (capture.size() < count) add();
    }

    void add() {
        const glm::ivec3 centre = glm::ivec3(bits.three(0, 4096)) - 2048;
        const glm::u8vec3 color = bits.three(50, 200), scale = bits.three(90, 160);
        const auto opacity = uint8_t(bits.below(256));
        for (int i = 0; i < 3; ++i)
            streams[0] +=
                version == 1 ? bytes(glm::packHalf1x16(float(centre[i]) / 1024)) : bytes(centre[i]).substr(0, 3);
        streams[1] += bytes(opacity);
        streams[2] += bytes(color);
        streams[3] += bytes(scale);
        const std::vector<double> q = addRotation();
        capture.push_back({glm::dvec3(centre) / 1024.0, glm::exp(glm::dvec3(scale) / 16.0 - 10.0),
                           glm::dquat(q[3], q[0], q[1], q[2]), opacity / 255.0,
                           0.5 + constantHarmonic * (glm::dvec3(color) / 255.0 - 0.5) / 0.15});
        for (int i = 0; i < degree * (degree + 2); ++i) {
            const glm::u8vec3 coefficient = bits.three(100, 156);
            streams[5] += bytes(coefficient);
            capture.back().harmonics.push_back((glm::dvec3(coefficient) - 128.0) / 128.0);
        }
    }

    std::vector<double> addRotation() {
        if (version < 3) {
            const glm::u8vec3 parts = bits.three(60, 196);
            streams[4] += bytes(parts);
            return withLargest(glm::dvec3(parts) / 127.5 - 1.0, 3);
        }
        const glm::uvec3 sizes = bits.three(0, 360), signs = bits.three(0, 2), fields = signs * 512U + sizes;
        const uint32_t largest = bits.below(4);
        streams[4] += bytes(largest << 30 | fields.x << 20 | fields.y << 10 | fields.z);
        return withLargest(glm::dvec3(sizes) * (1.0 - 2.0 * glm::dvec3(signs)) / 511.0 / std::numbers::sqrt2, largest);
    }

    std::string file(uint8_t flags = 0, const std::string& extensions = "") const {
        const uint8_t streamCount = degree > 0 ? 6 : 5;
        const std::string header = bytes(0x5053474eU, version, uint32_t(capture.size()), degree, uint8_t(10), flags);
        std::string data, table;
        for (const std::string& stream : std::span(streams).first(streamCount)) {
            const std::string stored = version < 4 ? stream : zstdOf(stream);
            data += stored;
            table += bytes(uint64_t(stored.size()), uint64_t(stream.size()));
        }
        if (version < 4) return gzipOf(header + '\0' + data + extensions);
        return header + bytes(streamCount, uint32_t(32 + extensions.size()), glm::uvec3(0)) + extensions + table + data;
    }

    static std::string zstdOf(const std::string& data) {
        std::string out(ZSTD_compressBound(data.size()), 0);
        return out.substr(0, ZSTD_compress(out.data(), out.size(), data.data(), data.size(), 1));
    }

    static std::string gzipOf(const std::string& data) {
        libdeflate_compressor* const compressor = libdeflate_alloc_compressor(1);
        std::string out(libdeflate_gzip_compress_bound(compressor, data.size()), 0);
        out.resize(libdeflate_gzip_compress(compressor, data.data(), data.size(), out.data(), out.size()));
        libdeflate_free_compressor(compressor);
        return out;
    }

    uint32_t version;
    uint8_t degree;
    Bits bits;
    Capture capture;
    std::array<std::string, 6> streams;
};

TEST_CASE("each version of SPZ", "[splats]") {
    const Spz spz(GENERATE(1, 2, 3, 4), GENERATE(0, 3, 4));
    CAPTURE(spz.version, int(spz.degree));
    Scene scene = sceneOf(spz.file(), "spz");
    checkPicture(scene, spz.capture);
    CHECK(scene.upAxis() == UpAxis::Y);
}

TEST_CASE("an SPZ that was trained with antialiasing is drawn with it", "[splats]") {
    const Spz spz(2, 0);
    Scene scene = sceneOf(spz.file(1), "spz");
    checkPicture(scene, spz.capture, {.isAntialiased = true});
}

TEST_CASE("an SPZ that names its coordinate system is turned to right, up and back", "[splats]") {
    const Spz spz(GENERATE(3, 4), 1);
    const glm::dvec3 right(1, 0, 0), up(0, 1, 0), back(0, 0, 1);
    const std::pair<uint32_t, glm::dmat3> systems[] = {{4, {right, up, back}},
                                                       {6, {right, -up, -back}},
                                                       {7, {-right, up, -back}},
                                                       {12, {right, -back, up}},
                                                       {13, {-right, back, -up}}};
    for (const auto& [number, axes] : systems) {
        CAPTURE(number);
        const std::string unknown = bytes(0x12340001U, 3U) + "abc";
        Scene scene = sceneOf(spz.file(2, unknown + bytes(0xADBE0003U, 4U, number)), "spz");
        checkPicture(scene, spz.capture, {.placement = axes});
    }
}

TEST_CASE("an SPZ that is cut short, too new or too large is refused", "[splats]") {
    const std::string file = Spz(GENERATE(2, 4), 1, 3).file();
    for (size_t length = 0; length < file.size(); ++length) CHECK(failureOf(file.substr(0, length), "spz") != "none");
    CHECK(failureOf(Spz(4, 0, 0).file(), "spz") == "the file has no splats");
    CHECK(failureOf(Spz(5, 0).file(), "spz") == "SPZ version 5 is not read, only versions 1 to 4");
    CHECK(failureOf(Spz(4, 5).file(), "spz") == "the harmonics have degree 5, and the highest is 4");
    CHECK(failureOf(Spz(4, 0).file().replace(8, 4, bytes(1U << 30)), "spz") ==
          "the model has more than 33554432 Gaussian splats");
    CHECK(failureOf(Spz(4, 0).file().replace(8, 4, bytes(141U)), "spz").starts_with("the Zstandard data is damaged"));
}

TEST_CASE("a small SPZ may not unpack to a vast one", "[splats]") {
    const std::string gzip = Spz(2, 0).file();
    CHECK(failureOf(gzip.substr(0, gzip.size() - 4) + bytes(1U << 27), "spz") ==
          fmt::format("the gzip data is cut short, or unpacks to more than {} bytes", (64 << 20) + 100 * gzip.size()));
    CHECK(failureOf(Spz(4, 0).file().replace(8, 4, bytes(1U << 23)), "spz")
              .starts_with("the Zstandard data unpacks to more than"));
}

TEST_CASE("text or noise of the right size is no .splat", "[splats]") {
    std::string page = "<!DOCTYPE html>\n<title>Not found</title>\n", noise;
    page.resize(320, ' ');
    CHECK(failureOf(page, "splat") == "the file is no .splat: it starts with text");
    for (Bits bits; noise.size() < 3200;) noise += char(bits.below(256));
    CHECK(failureOf(noise, "splat") == "the file is damaged, or no .splat: its splats have negative sizes");
}

}  // namespace
}  // namespace lanegl::scene::test
