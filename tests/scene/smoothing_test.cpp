// LoadOptions::smoothAngle and color, and the welding below them.
#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <map>
#include <numbers>
#include <random>

#include "api/loaded_model.hpp"
#include "model/accessors.hpp"
#include "model/welding.hpp"
#include "model_files/models.hpp"
#include "pose/elements.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

using glm::vec3;
using Soup = std::vector<vec3>;
using std::numbers::pi;

TEST_CASE("welding finds the first of each position", "[smoothing]") {
    std::mt19937 random(1);
    Soup positions(GENERATE(0, 1, 500, 200'000));
    for (vec3& position : positions)
        for (int axis = 0; axis < 3; ++axis) position[axis] = float(random() % 20) * (random() % 2 ? 0.1f : -0.1f);
    std::map<std::array<float, 3>, uint32_t> firsts;
    Array<uint32_t> expected;
    for (const vec3 p : positions)
        expected.push_back(firsts.try_emplace({p.x, p.y, p.z}, expected.size()).first->second);
    CHECK(std::ranges::equal(weldPositions(positions), expected));
}

PosedScene posed(const std::filesystem::path& path, const LoadOptions& options) {
    return *LoadedModel(std::make_unique<Source>(path, options), "model", 1).posed();
}

// At each corner of each part.
std::vector<vec3> cornersOf(const PosedScene& scene, const std::string& attribute) {
    std::vector<vec3> values;
    for (const Part& part : scene.parts)
        for (const glm::vec4& value : decodeVectors(scene.buffers, part.primitive.attributes.at(attribute),
                                                    listIndices(scene.buffers, part.primitive)))
            values.emplace_back(value);
    return values;
}

std::string floatsOf(Gltf& gltf, const Soup& soup) { return gltf.accessor(bytesOf(soup), 5126, 3, soup.size()); }

// Each soup is a primitive of one mesh.
std::vector<vec3> smoothed(const std::vector<Soup>& soups, double angle) {
    Gltf gltf;
    std::string primitives;
    for (const Soup& soup : soups)
        primitives +=
            fmt::format("{}{{'attributes':{{'POSITION':{}}}}}", primitives.empty() ? "" : ",", floatsOf(gltf, soup));
    gltf.add("nodes", "'mesh':" + gltf.add("meshes", "'primitives':[" + primitives + "]"));
    return cornersOf(posed(gltf.save(Folder()), {.smoothAngle = angle}), "NORMAL");
}

template <class NormalAt>
void checkNormals(const std::vector<vec3>& normals, size_t count, NormalAt expectedAt, float margin = 1e-3f) {
    REQUIRE(normals.size() == count);
    size_t wrong = 0;
    for (size_t i = 0; i < count; ++i) wrong += !(glm::distance(normals[i], vec3(expectedAt(i))) <= margin);
    CHECK(wrong == 0);
}

vec3 faceNormal(const Soup& soup, size_t corner) {
    const vec3* at = &soup[corner / 3 * 3];
    return glm::normalize(glm::cross(glm::dvec3(at[1] - at[0]), glm::dvec3(at[2] - at[0])));
}

vec3 onCircle(int step, int steps) { return {std::cos(2 * pi * step / steps), std::sin(2 * pi * step / steps), 0}; }

void addWall(Soup& soup, vec3 from, vec3 to, float height) {
    const vec3 up(0, 0, height);
    soup.insert(soup.end(), {from, to, to + up, from, to + up, from + up});
}

// Its last side ends at sin(2 pi), which is not quite 0.
Soup tube(int sides) {
    Soup soup;
    for (int i = 0; i < sides; ++i) addWall(soup, onCircle(i, sides), onCircle(i + 1, sides), 50);
    return soup;
}

vec3 outwards(vec3 position) { return {position.x, position.y, 0}; }

TEST_CASE("a cylinder of long triangles is round, and its cap stays flat", "[smoothing]") {
    Soup soup = tube(12);
    const size_t wall = soup.size();
    for (int i = 1; i < 11; ++i) soup.insert(soup.end(), {onCircle(0, 12), onCircle(i + 1, 12), onCircle(i, 12)});
    checkNormals(smoothed({soup}, 31), soup.size(),
                 [&](size_t i) { return i < wall ? outwards(soup[i]) : vec3(0, 0, -1); });
    for (const double angle : {29, 30})
        checkNormals(smoothed({soup}, angle), soup.size(), [&](size_t i) { return faceNormal(soup, i); });
}

TEST_CASE("the primitives of a mesh are smoothed as one surface", "[smoothing]") {
    const Soup soup = tube(12);
    checkNormals(smoothed({{soup.begin(), soup.begin() + 21}, {soup.begin() + 21, soup.end()}}, 40), soup.size(),
                 [&](size_t i) { return outwards(soup[i]); });
}

TEST_CASE("angles are measured after the stretch that all the copies of a mesh share", "[smoothing]") {
    Soup soup;  // a pyramid so low that its faces meet at 11 degrees
    for (int i = 0; i < 4; ++i) soup.insert(soup.end(), {{0, 0, 0.1}, onCircle(i, 4), onCircle(i + 1, 4)});
    const auto normalsUnder = [&](const std::vector<std::string>& scales, double angle) {
        Gltf gltf;
        const std::string mesh =
            gltf.add("meshes", "'primitives':[{'attributes':{'POSITION':" + floatsOf(gltf, soup) + "}}]");
        for (const std::string& scale : scales) gltf.add("nodes", fmt::format("'mesh':{},'scale':[{}]", mesh, scale));
        return cornersOf(posed(gltf.save(Folder()), {.smoothAngle = angle}), "NORMAL");
    };
    checkNormals(normalsUnder({"-1,1,50", "2,2,100"}, 30), soup.size(), [&](size_t i) { return faceNormal(soup, i); });
    // Halfway between two faces, the stretch changes no normal.
    const std::vector<vec3> smooth = smoothed({soup}, 120);
    checkNormals(normalsUnder({"1,1,50"}, 120), soup.size(), [&](size_t i) { return smooth[i]; });
    CHECK(normalsUnder({"1,1,50", "1,1,1"}, 30) == smoothed({soup}, 30));
}

TEST_CASE("a wall stays flat up to its fillet, even where its triangles are slivers", "[smoothing]") {
    Soup soup;
    addWall(soup, {1, -9, 0}, {1, -0.01, 0}, 5);
    addWall(soup, {1, -0.01, 0}, onCircle(0, 16), 5);
    for (int i = 0; i < 4; ++i) addWall(soup, onCircle(i, 16), onCircle(i + 1, 16), 5);
    addWall(soup, onCircle(4, 16), {-9, 1, 0}, 5);
    checkNormals(smoothed({soup}, 30), soup.size(),
                 [&](size_t i) { return glm::normalize(glm::max(outwards(soup[i]), 0.0f)); });
}

TEST_CASE("the two sides of a sheet, and triangles without area, do not spoil its normals", "[smoothing]") {
    Soup soup = tube(12);
    const size_t outside = soup.size();
    for (size_t i = outside; i-- > 0;) soup.push_back(soup[i]);
    soup.insert(soup.end(), {soup[0], soup[1], soup[1]});
    checkNormals(smoothed({soup}, 180), soup.size(), [&](size_t i) {
        return outwards(soup[i]) * (i < outside ? 1.0f : i < 2 * outside ? -1.0f : 0.0f);
    });
}

TEST_CASE("a point that many faces share is smooth on a shallow cone, and sharp on a steep one", "[smoothing]") {
    constexpr int sides = 100'000;
    const float height = GENERATE(0.1f, 3.0f);
    Soup soup;
    for (int i = 0; i < sides; ++i)
        soup.insert(soup.end(), {{0, 0, height}, onCircle(i, sides), onCircle(i + 1, sides)});
    checkNormals(
        smoothed({soup}, 30), soup.size(),
        [&](size_t i) { return i % 3 == 0 && height < 1 ? vec3(0, 0, 1) : faceNormal(soup, i); }, 0.01f);
}

TEST_CASE("smoothing keeps the other attributes of strips, and of primitives that share vertices", "[smoothing]") {
    Soup positions;
    std::vector<uint8_t> colors;
    for (int i = 0; i < 20; ++i) {
        const int step = i / 2;
        positions.emplace_back(step, i % 2, step % 3 == 0);
        colors.insert(colors.end(), {uint8_t(i), uint8_t(3 * i), 7, 0});
    }
    Gltf gltf;
    const std::string view = gltf.view(bytesOf(colors), "'byteStride':4");
    const std::string attributes =
        "'attributes':{'POSITION':" + floatsOf(gltf, positions) + ",'COLOR_0':" +
        gltf.add("accessors",
                 "'bufferView':" + view + ",'componentType':5121,'normalized':true,'count':20,'type':'VEC3'") +
        "}";
    gltf.show(attributes + ",'mode':5");
    gltf.show(attributes + ",'indices':" + gltf.accessor({17, 4, 9, 9, 4, 12}, 5121, 1, 6));
    gltf.show(attributes + ",'mode':3");
    const Folder folder;
    const PosedScene plain = posed(gltf.save(folder), {}), smooth = posed(gltf.save(folder), {.smoothAngle = 60});
    for (const char* attribute : {"POSITION", "COLOR_0"})
        CHECK(cornersOf(smooth, attribute) == cornersOf(plain, attribute));
    CHECK_FALSE(smooth.parts[2].primitive.attributes.contains("NORMAL"));
}

TEST_CASE("new normals follow morph targets and skins", "[smoothing]") {
    const Soup soup = tube(24);
    Soup flare;  // into a cone at 45 degrees
    for (const vec3 position : soup) flare.push_back(outwards(position) * position.z);
    std::vector<float> weights;
    for (size_t i = 0; i < soup.size(); ++i) weights.insert(weights.end(), {1, 0, 0, 0});
    Gltf gltf;
    const std::string joint = gltf.add("nodes", "'translation':[1,2,3]");
    gltf.show("'attributes':{'POSITION':" + floatsOf(gltf, soup) + ",'WEIGHTS_0':" + gltf.floats(4, weights) +
                  ",'JOINTS_0':" + gltf.accessor(std::string(4 * soup.size(), 0), 5121, 4, soup.size()) +
                  "},'targets':[{'POSITION':" + floatsOf(gltf, flare) + "}]",
              "'weights':[1],'skin':" + gltf.add("skins", "'joints':[" + joint + "]"));
    const Folder folder;
    const PosedScene plain = posed(gltf.save(folder), {}), smooth = posed(gltf.save(folder), {.smoothAngle = 30});
    CHECK(cornersOf(smooth, "POSITION") == cornersOf(plain, "POSITION"));
    CHECK(smooth.parts[0].placements == plain.parts[0].placements);
    checkNormals(
        cornersOf(smooth, "NORMAL"), soup.size(),
        [&](size_t i) { return glm::normalize(outwards(soup[i]) - vec3(0, 0, 1)); }, 0.1f);
}

const RenderOptions headOn{.size = Size{16, 16},
                           .camera = Orbit{.azimuth = 0, .elevation = 0},
                           .passes = {Pass::Color, Pass::Albedo, Pass::Normal},
                           .background = {0, 0, 0, 0}};

// A square with leaning normals, red vertices, a texture that is not there, and an animation.
Gltf decorated() {
    Gltf gltf;
    const std::string texture = gltf.add("textures", "'source':" + gltf.add("images", "'uri':'absent.png'"));
    gltf.show(gltf.square("'NORMAL':" + floatsOf(gltf, Soup(4, {0.6, 0, 0.8})) + ",'COLOR_0':" +
                          floatsOf(gltf, Soup(4, {1, 0, 0})) + ",'TEXCOORD_0':" + gltf.uprightCoordinates()) +
              ",'material':" + gltf.unlit("'baseColorTexture':{'index':" + texture + "}"));
    gltf.add("animations", "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],'samplers':[{'input':" +
                               gltf.floats(1, {0, 1}) + ",'output':" + gltf.floats(3, {0, 0, 0, 1, 0, 0}) + "}]");
    return gltf;
}

TEST_CASE("a colour and an angle replace the model's own, also once it is animated", "[smoothing]") {
    const Folder folder;
    Scene scene(decorated().save(folder), {.smoothAngle = GENERATE(0.0, 30.0), .color = Rgba8{20, 120, 220, 255}});
    for (const bool isAnimated : {false, true}) {
        if (isAnimated) scene.setTime(0.5);
        const Frame frame = scene.render(headOn);
        CHECK(pixelAt(frame.albedo, 8, 8) == Rgba8{20, 120, 220, 255});
        CHECK(frame.normal.values()[3 * (8 * 16 + 8) + 2] == Approx(1));
        CHECK(scene.missing().empty());
        CHECK(scene.namedFiles().empty());
    }
}

TEST_CASE("a colour with alpha is translucent, and points take it too", "[smoothing]") {
    const Folder folder;
    Scene scene(decorated().save(folder), {.color = Rgba8{20, 120, 220, 100}});
    CHECK(pixelAt(scene.render(headOn).color, 8, 8)[3] == 100);
    Gltf points;
    points.show("'mode':0,'attributes':{'POSITION':" + floatsOf(points, {{-1, -1, 0}, {0, 0, 0}, {1, 1, 0}}) + "}");
    CHECK(pixelAt(Scene(points.save(folder), {.color = Rgba8{9, 99, 199, 255}}).render(headOn).albedo, 8, 8) ==
          Rgba8{9, 99, 199, 255});
}

TEST_CASE("a wrong angle, and too much to smooth, are refused", "[smoothing]") {
    const Folder folder;
    for (const double angle : {-1.0, 181.0, double(NAN)})
        CHECK_THROWS_AS(Scene(decorated().save(folder), {.smoothAngle = angle}), std::invalid_argument);
    Gltf gltf;
    const std::string strip = "'mode':5,'attributes':{'POSITION':" + floatsOf(gltf, Soup(100'000, vec3(0))) + "}";
    for (int i = 0; i < 1000; ++i) gltf.show(strip);
    CHECK_THROWS_WITH(Scene(gltf.save(folder), {.smoothAngle = 30}), Catch::Contains("triangles to smooth"));
}

}  // namespace
}  // namespace lanegl::scene::test
