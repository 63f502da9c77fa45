// Each codec's own encoder makes the data.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include <cstring>
#include <random>
#include <set>

#include "formats/gltf/meshopt.hpp"
#include "image/encoders.hpp"
#include "loaded.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

const std::vector<glm::vec3> positions = {{0, 0, 0}, {1.5, 0, 0}, {0, -1, 2}};
const Vectors triangle(positions.begin(), positions.end());

// Adds a view whose own buffer does not exist, and an accessor for all of it.
std::string addMeshopt(Gltf& gltf, const std::string& name, const std::string& data, const std::string& members,
                       const std::string& accessor) {
    const std::string place =
        fmt::format("'buffer':0,'byteOffset':{},'byteLength':{}", gltf.binary.size(), data.size());
    gltf.binary += data + std::string(-data.size() % 4, '\0');
    const std::string view = gltf.add(
        "bufferViews", "'buffer':1,'byteLength':99,'extensions':{'" + name + "':{" + place + "," + members + "}}");
    return gltf.add("accessors", "'bufferView':" + view + ",'count':3," + accessor);
}

template <class Encode>
std::string encoded(Encode encode) {
    std::vector<unsigned char> bytes(4096);
    bytes.resize(encode(bytes.data(), bytes.size()));
    return bytesOf(bytes);
}

Gltf meshoptModel(const std::string& vertexMembers, const std::string& indexMode,
                  const std::string& name = "EXT_meshopt_compression") {
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    // Each word is an exponent of -1 in its top byte, over a signed mantissa.
    const std::vector<uint32_t> words = {0, 0, 0, 0xFF000003, 0, 0, 0, 0xFFFFFFFE, 0xFF000004};
    const unsigned indices[] = {0, 1, 2};
    const std::string vertexData = encoded(
        [&](unsigned char* out, size_t room) { return meshopt_encodeVertexBuffer(out, room, words.data(), 3, 12); });
    const std::string indexData = encoded([&](unsigned char* out, size_t room) {
        return indexMode == "TRIANGLES" ? meshopt_encodeIndexBuffer(out, room, indices, 3)
                                        : meshopt_encodeIndexSequence(out, room, indices, 3);
    });
    Gltf gltf;
    gltf.topLevel += ",'extensionsRequired':['" + name + "']";
    const std::string vertices = addMeshopt(gltf, name, vertexData, "'mode':'ATTRIBUTES'," + vertexMembers,
                                            "'componentType':5126,'type':'VEC3'");
    gltf.show("'attributes':{'POSITION':" + vertices + "},'indices':" +
              addMeshopt(gltf, name, indexData, "'count':3,'byteStride':2,'mode':'" + indexMode + "'",
                         "'componentType':5123,'type':'SCALAR'"));
    return gltf;
}

TEST_CASE("meshopt views are decoded and filtered") {
    const Gltf gltf = meshoptModel("'count':3,'byteStride':12,'filter':'EXPONENTIAL'", GENERATE("TRIANGLES", "INDICES"),
                                   GENERATE("EXT_meshopt_compression", "KHR_meshopt_compression"));
    checkNear(corners(load(gltf.save(Folder()))), triangle, 0);
}

template <class Element>
std::vector<Element> filtered(const std::string& filter, std::vector<Element> elements, int version = 0) {
    meshopt_encodeVertexVersion(version);
    std::vector<std::byte> data(meshopt_encodeVertexBufferBound(elements.size(), sizeof(Element)));
    data.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(data.data()), data.size(), elements.data(),
                                           elements.size(), sizeof(Element)));
    const Json extension =
        Json::parse(fmt::format(R"({{"mode":"ATTRIBUTES","filter":"{}","count":{},"byteStride":{},"byteLength":{}}})",
                                filter, elements.size(), sizeof(Element), data.size()));
    const SharedBytes decoded = gltf::decodeMeshopt(extension, SharedBytes(std::move(data)));
    std::memcpy(elements.data(), decoded.data(), decoded.size());
    return elements;
}

TEMPLATE_TEST_CASE("meshopt's octahedral filter rounds to the nearest, with no estimate", "", int8_t, int16_t) {
    std::vector<glm::vec<4, TestType>> stored;
    for (int u = -127; u <= 127; ++u)
        for (int v = -127; v <= 127; ++v) stored.emplace_back(u, v, 127, v);
    const auto decoded = filtered("OCTAHEDRAL", stored);
    double worst = 0;
    for (size_t i = 0; i < stored.size(); ++i) {
        const glm::dvec2 square = glm::dvec2(stored[i]) / 127.0;
        const double z = 1 - std::abs(square.x) - std::abs(square.y);
        const glm::dvec2 unfolded = z >= 0 ? square : square + z * glm::sign(square);
        const glm::dvec4 exact(glm::normalize(glm::dvec3(unfolded, z)) * double(std::numeric_limits<TestType>::max()),
                               stored[i].w);
        for (int axis = 0; axis < 4; ++axis) worst = std::max(worst, std::abs(decoded[i][axis] - exact[axis]));
    }
    CHECK(worst < 0.505);
}

TEST_CASE("meshopt's quaternion filter is within a step of its library's") {
    std::mt19937 random(1);
    const auto next = [&] { return int16_t(int(random() % 3001) - 1500); };
    std::vector<std::array<int16_t, 4>> expected(1000);
    for (auto& element : expected) element = {next(), next(), next(), int16_t(2044 + random() % 4)};
    const auto decoded = filtered("QUATERNION", expected);
    meshopt_decodeFilterQuat(expected.data(), expected.size(), sizeof(expected[0]));
    int worst = 0;
    for (size_t i = 0; i < expected.size(); ++i)
        for (int axis = 0; axis < 4; ++axis) worst = std::max(worst, std::abs(decoded[i][axis] - expected[i][axis]));
    CHECK(worst <= 1);
}

TEMPLATE_TEST_CASE("meshopt's colour filter follows the specification, for every number of bits", "", uint8_t,
                   uint16_t) {
    std::mt19937 random(1);
    std::vector<glm::vec<4, TestType>> stored;
    std::vector<glm::dvec4> exact;
    for (int bits = 2; bits <= std::numeric_limits<TestType>::digits; ++bits) {
        const int range = (1 << bits) - 1;
        for (int i = 0; i < 500; ++i) {
            const auto next = [&] { return int(random() % (range + 1)); };
            const int y = next(), co = next() - range / 2, cg = next() - range / 2, alpha = next() / 2;
            const glm::dvec4 color(y + co - cg, y + cg, y - co - cg, 2 * alpha + alpha % 2);
            if (color != glm::clamp(color, 0.0, double(range))) continue;
            stored.emplace_back(y, co, cg, alpha | 1 << (bits - 1));
            exact.push_back(color * double(std::numeric_limits<TestType>::max()) / double(range));
        }
    }
    REQUIRE(stored.size() > 500);
    const auto decoded = filtered("COLOR", stored);
    double worst = 0;
    for (size_t i = 0; i < stored.size(); ++i)
        for (int c = 0; c < 4; ++c) worst = std::max(worst, std::abs(decoded[i][c] - exact[i][c]));
    CHECK(worst < 0.505);
}

#if MESHOPTIMIZER_VERSION >= 1000
TEST_CASE("meshopt's version 1 gives back every byte, even at its best ratio") {
    const uint32_t noise = GENERATE(1, 7, 1000, 1'000'000'000);
    std::mt19937 random(1);
    std::vector<std::array<uint32_t, 3>> elements(100'000);
    for (auto& element : elements) element = {uint32_t(random() % noise), 5, uint32_t(random() % noise) << 11};
    CHECK((filtered("NONE", elements, 1) == elements));
}
#else
TEST_CASE("meshopt's version 1 is refused by a build that cannot decode it") {
    Gltf gltf = meshoptModel("'count':3,'byteStride':12", "INDICES", "KHR_meshopt_compression");
    gltf.binary[0] = '\xA1';
    CHECK(refusal(gltf.save(Folder())).ends_with("built with a meshoptimizer older than 1.0"));
}
#endif

TEST_CASE("meshopt parameters that the decoder would trust are checked") {
    const auto [members, cause] = GENERATE(table<std::string, std::string>({
        {"'count':3,'byteStride':10", "byteStride must be a multiple of 4 from 4 to 256"},
        {"'count':3,'byteStride':12,'filter':'QUATERNION'", "byteStride must be a multiple of 8 from 8 to 8"},
        {"'count':3,'byteStride':12,'filter':'COLOR'", "byteStride must be a multiple of 4 from 4 to 8"},
        {"'count':300000000,'byteStride':12", "count is more than"},
        {"'count':3,'byteStride':16", "has damaged data"},
    }));
    const std::string message = refusal(meshoptModel(members, "INDICES").save(Folder()));
    CAPTURE(message);
    CHECK(message.find(cause) != std::string::npos);
}

std::string dracoTriangle() {
    const uint8_t colors[3][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 51}};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(color, draco::FaceIndex(0), colors[0], colors[1], colors[2]);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), &positions[0], &positions[1], &positions[2]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);  // keeps the order
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 16);
    draco::EncoderBuffer buffer;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

Gltf dracoModel(const std::string& data, const std::string& ids) {
    Gltf gltf;
    gltf.topLevel += ",'extensionsRequired':['KHR_draco_mesh_compression']";
    gltf.add("accessors", "'componentType':5126,'type':'VEC3','count':3");
    gltf.add("accessors", "'componentType':5121,'type':'VEC3','count':3,'normalized':true");
    const std::string plain = gltf.floats(2, {1, 2, 3, 4, 5, 6});
    gltf.show("'attributes':{'POSITION':0,'COLOR_0':1,'TEXCOORD_0':" + plain +
              "},'extensions':{'KHR_draco_mesh_compression':{'bufferView':" + gltf.view(data) + ",'attributes':{" +
              ids + "}}}");
    return gltf;
}

TEST_CASE("a Draco primitive is decoded, beside attributes that are not compressed") {
    const std::string data = dracoTriangle();
    const PosedScene scene = load(dracoModel(data, "'POSITION':1,'COLOR_0':0").save(Folder()));
    checkNear(corners(scene), triangle);
    checkNear(corners(scene, "COLOR_0"), {{1, 0, 0}, {0, 1, 0}, {0, 0, 0.2}});
    checkNear(corners(scene, "TEXCOORD_0"), {{1, 2, 0}, {3, 4, 0}, {5, 6, 0}});

    CHECK(refusal(dracoModel(data, "'POSITION':7").save(Folder()))
              .ends_with("names no attribute of the compressed data"));
    const std::string cut = refusal(dracoModel(data.substr(0, data.size() / 2), "'POSITION':1").save(Folder()));
    CHECK(cut.starts_with("meshes[0].primitives[0].extensions.KHR_draco_mesh_compression has damaged data"));
}

Gltf dracoPositions(const draco::EncoderBuffer& buffer) {
    Gltf gltf;
    gltf.show("'attributes':{'POSITION':" + gltf.add("accessors", "") +
              "},'extensions':{'KHR_draco_mesh_compression':{'attributes':{'POSITION':0},'bufferView':" +
              gltf.view({buffer.data(), buffer.size()}) + "}}");
    return gltf;
}

TEST_CASE("Draco's positions are rounded after the product and after the sum, on any processor") {
    const glm::vec3 origin(-0.3f, 0.7f, -1.1f);
    constexpr float range = 1.7f, step = range / 1023;
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(100);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    std::set<std::array<double, 3>> expected, actual;
    for (int face = 0; face < 100; ++face) {
        std::array<glm::vec3, 3> points;
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 point = glm::vec3(10 * face + corner, 7 * face, face + corner / 2) * step + origin;
            points[corner] = point;
            expected.insert({point.x, point.y, point.z});
        }
        builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), &points[0], &points[1], &points[2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(GENERATE(draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING));
    encoder.SetAttributeExplicitQuantization(draco::GeometryAttribute::POSITION, 10, 3, &origin.x, range);
    draco::EncoderBuffer buffer;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());

    for (const glm::dvec3& point : corners(load(dracoPositions(buffer).save(Folder()))))
        actual.insert({point.x, point.y, point.z});
    CHECK((actual == expected));
}

// Its data is as small as any real mesh's can be.
TEST_CASE("a flat grid is not taken for a Draco bomb, as a mesh or as points") {
    const bool hasFaces = GENERATE(true, false);
    const uint32_t side = hasFaces ? 1024 : 32;
    draco::Mesh mesh;
    mesh.set_num_points(side * side);
    draco::GeometryAttribute format;
    format.Init(draco::GeometryAttribute::POSITION, nullptr, 3, draco::DT_FLOAT32, false, sizeof(glm::vec3), 0);
    draco::PointAttribute& points = *mesh.attribute(mesh.AddAttribute(format, true, side * side));
    for (uint32_t i = 0; i < side * side; ++i) {
        const glm::vec3 point(i % side, i / side, 0);
        points.SetAttributeValue(draco::AttributeValueIndex(i), &point);
        const draco::PointIndex corner(i);
        if (point.x == 0 || point.y == 0) continue;
        mesh.AddFace({corner, corner - 1, corner - side});
        mesh.AddFace({corner - side, corner - 1, corner - side - 1});
    }
    draco::Encoder encoder;
    encoder.SetAttributeExplicitQuantization(draco::GeometryAttribute::POSITION, 10, 3, &positions[0].x, 1023);
    encoder.SetSpeedOptions(3, 3);  // the default of Draco's own program
    draco::EncoderBuffer buffer;
    REQUIRE(
        (hasFaces ? encoder.EncodeMeshToBuffer(mesh, &buffer) : encoder.EncodePointCloudToBuffer(mesh, &buffer)).ok());
    CAPTURE(buffer.size());

    CHECK(load(dracoPositions(buffer).save(Folder())).parts.at(0).primitive.elementCount() ==
          (hasFaces ? 6 * (side - 1) * (side - 1) : side * side));
}

TEST_CASE("a WebP texture is taken before its fallback") {
    const std::vector<std::byte> file = image::encodeWebp(bitmapOf(2, {{1, 2, 3, 255}, {40, 50, 60, 70}}), 100);
    Gltf gltf;
    gltf.add("images", "'uri':'absent.png'");
    gltf.add("images", "'bufferView':" + gltf.view(bytesOf(file)));
    gltf.add("textures", "'source':0,'extensions':{'EXT_texture_webp':{'source':1}}");
    gltf.unlit("'baseColorTexture':{'index':0}");
    gltf.show(gltf.square("'TEXCOORD_0':" + gltf.uprightCoordinates()) + ",'material':0");
    CHECK(pixelAt(textureOf(load(gltf.save(Folder())), BaseColorSlot), 1, 0) == Rgba8{40, 50, 60, 70});
    CHECK_THROWS(image::decode(std::span(file).first(file.size() / 2)));
}

}  // namespace
}  // namespace lanegl::scene::test
