// Pictures whose pixels the glTF 2.0 specification fixes.
#include <algorithm>
#include <cmath>
#include <future>

#include "model_files/models.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::scene::test {
namespace {

constexpr Rgba8 red{255, 0, 0, 255};
constexpr Rgba8 green{0, 255, 0, 255};
constexpr Rgba8 blue{0, 0, 255, 255};
constexpr Rgba8 white{255, 255, 255, 255};
constexpr Rgba8 clear{0, 0, 0, 0};

// Seen from the front, the square from -1 to 1 covers pixels 2 to 37.
Picture draw(const Gltf& gltf, double azimuth = 0) {
    const Orbit orbit{.azimuth = azimuth, .elevation = 0, .orthographic = true};
    return renderModel(gltf.save(Folder()),
                       {.size = Size{40, 40}, .camera = orbit, .background = clear, .occlusion = false})
        .picture;
}

Rgba8 centreOf(const Gltf& gltf, double azimuth = 0) { return pixelAt(draw(gltf, azimuth), 20, 20); }

// Top left, top right, bottom left, bottom right.
using Quarters = std::vector<Rgba8>;
Quarters quartersOf(const Gltf& gltf) {
    const Picture picture = draw(gltf);
    return {pixelAt(picture, 10, 10), pixelAt(picture, 29, 10), pixelAt(picture, 10, 29), pixelAt(picture, 29, 29)};
}

void checkNear(Rgba8 actual, Rgba8 expected) {
    for (int c = 0; c < 4; ++c) CHECK(int(actual[c]) == Approx(expected[c]).margin(1));
}

uint8_t srgb(double linear) { return uint8_t(std::lround(255 * (1.055 * std::pow(linear, 1 / 2.4) - 0.055))); }

std::string colored(Gltf& gltf, const std::string& color, const std::string& members = "") {
    return ",'material':" + gltf.unlit("'baseColorFactor':[" + color + "]", members);
}

void showTextured(Gltf& gltf, const std::string& texture, const std::string& use = "",
                  const std::string& members = "") {
    const std::string material = gltf.unlit("'baseColorTexture':{'index':" + texture + use + "}", members);
    gltf.show(gltf.square("'TEXCOORD_0':" + gltf.uprightCoordinates()) + ",'material':" + material);
}

std::string fourTimes(Gltf& gltf, const std::vector<float>& element) {
    std::vector<float> values;
    for (int vertex = 0; vertex < 4; ++vertex) values.insert(values.end(), element.begin(), element.end());
    return gltf.floats(int(element.size()), values);
}

const std::string matte = "'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.5,0.5,1],'metallicFactor':0}";

// The colour of a square with these attributes and this material.
Rgba8 lit(Gltf& gltf, const std::string& attributes, const std::string& material, const std::string& node = "") {
    gltf.show(gltf.square(attributes) + ",'material':" + gltf.add("materials", material), node);
    return centreOf(gltf);
}

Rgba8 matteWithNormal(const std::vector<float>& normal) {
    Gltf gltf;
    return lit(gltf, "'NORMAL':" + fourTimes(gltf, normal), matte);
}

TEST_CASE("base colour is the product of factor, decoded texture and vertex colour", "[picture]") {
    Gltf gltf;
    const std::string colors =
        gltf.accessor(bytesOf(std::vector<Rgba8>(4, {255, 255, 51, 255})), 5121, 4, 4, "'normalized':true");
    const std::string texture = gltf.texture(1, {{255, 188, 255, 0}});
    const std::string material =
        gltf.unlit("'baseColorFactor':[0.25,0.5,1,0.1],'baseColorTexture':{'index':" + texture + "}");
    gltf.show(gltf.square("'COLOR_0':" + colors + ",'TEXCOORD_0':" + gltf.uprightCoordinates()) +
              ",'material':" + material);
    checkNear(centreOf(gltf), {srgb(0.25), srgb(0.5 * 0.503), srgb(0.2), 255});
}

TEST_CASE("textures are placed by their coordinates, transform and wrap mode", "[picture]") {
    const auto shown = [](const std::string& transform, const std::string& wrap = "10497") {
        Gltf gltf;
        showTextured(gltf, gltf.texture(2, {red, green, blue, white}, "'magFilter':9728,'wrapS':" + wrap),
                     ",'extensions':{'KHR_texture_transform':{" + transform + "}}");
        return quartersOf(gltf);
    };
    CHECK(shown("") == Quarters{red, green, blue, white});
    CHECK(shown("'offset':[0,0.5],'scale':[1,0.5]") == Quarters{blue, white, blue, white});
    CHECK(shown("'offset':[0,1],'rotation':1.5707963") == Quarters{blue, red, white, green});
    CHECK(shown("'offset':[1,0]") == Quarters{red, green, blue, white});
    CHECK(shown("'offset':[1,0]", "33071") == Quarters{green, green, white, white});
    CHECK(shown("'offset':[1,0]", "33648") == Quarters{green, red, white, blue});
}

TEST_CASE("a texture may use another set of coordinates", "[picture]") {
    Gltf gltf;
    const std::string material =
        gltf.unlit("'baseColorTexture':{'texCoord':1,'index':" + gltf.texture(2, {red, green}) + "}");
    const std::string first = gltf.uprightCoordinates();
    gltf.show(gltf.square("'TEXCOORD_0':" + first + ",'TEXCOORD_1':" + fourTimes(gltf, {0.75, 0})) +
              ",'material':" + material);
    CHECK(quartersOf(gltf) == Quarters(4, green));
}

TEST_CASE("a mask keeps the texels that reach its cutoff", "[picture]") {
    Gltf gltf;
    showTextured(gltf, gltf.texture(2, {{255, 0, 0, 63}, {255, 0, 0, 65}}), "",
                 "'alphaMode':'MASK','alphaCutoff':0.25");
    CHECK(quartersOf(gltf) == Quarters{clear, red, clear, red});
}

TEST_CASE("blended surfaces go over what is behind them, whatever their order in the file", "[picture]") {
    Gltf gltf;
    gltf.show(gltf.square() + colored(gltf, "1,0,0,0.6", "'alphaMode':'BLEND'"), "'translation':[0,0,2]");
    gltf.show(gltf.square() + colored(gltf, "0,1,0,0.5", "'alphaMode':'BLEND'"), "'translation':[0,0,1]");
    gltf.show(gltf.square() + colored(gltf, "0,0,1,1"));
    gltf.show(gltf.square() + colored(gltf, "1,1,1,1", "'alphaMode':'BLEND'"), "'translation':[0,0,-1]");
    checkNear(centreOf(gltf), {153, 51, 51, 255});
}

TEST_CASE("a back face shows only if it is double-sided, and a mirror does not change which is the back", "[picture]") {
    const std::string node = GENERATE("", "'scale':[-1,1,1]");
    const bool doubleSided = GENERATE(false, true);
    Gltf gltf;
    gltf.show(gltf.square() + colored(gltf, "1,0,0,1", doubleSided ? "'doubleSided':true" : ""), node);
    CHECK(centreOf(gltf) == red);
    if (doubleSided)
        CHECK(centreOf(gltf, 180) == red);
    else
        CHECK_THROWS(centreOf(gltf, 180));
}

TEST_CASE("each primitive mode joins the same four corners its own way", "[picture]") {
    // Whether these are drawn: the corner (-1, -1), the bottom, right and left edges, and inside the two triangles.
    const auto drawn = [](int mode) {
        Gltf gltf;
        const std::string corners = gltf.floats(3, {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
        gltf.show("'attributes':{'POSITION':" + corners + "},'mode':" + std::to_string(mode) +
                  colored(gltf, "1,1,1,1"));
        const Picture picture = draw(gltf);
        std::string marks;
        for (const auto& [x, y] : {std::pair{2, 37}, {20, 37}, {37, 20}, {2, 20}, {30, 20}, {20, 10}})
            marks += pixelAt(picture, x, y)[3] > 0 ? 'x' : '.';
        return marks;
    };
    CHECK(drawn(0) == "x.....");
    CHECK(drawn(1) == "xx....");
    CHECK(drawn(2) == "xxxx..");
    CHECK(drawn(3) == "xxx...");
    CHECK(drawn(4) == "xxx.x.");
    CHECK(drawn(5) == "xxx.x.");  // the strip's second triangle faces away
    CHECK(drawn(6) == "xxxxxx");
}

TEST_CASE("a slanted edge is antialiased, and keeps its colour on a transparent background", "[picture]") {
    Gltf gltf;
    gltf.show(gltf.square() + colored(gltf, "1,0,0,1"), "'rotation':[0,0,0.1,0.995]");
    const Picture picture = draw(gltf);
    int partlyCovered = 0;
    for (int i = 0; i < 40 * 40; ++i) {
        const Rgba8 pixel = pixelAt(picture, i % 40, i / 40);
        if (pixel[3] > 0) REQUIRE(pixel == Rgba8{255, 0, 0, pixel[3]});
        partlyCovered += pixel[3] > 0 && pixel[3] < 255;
    }
    CHECK(partlyCovered > 60);
}

TEST_CASE("light comes from above, and a surface without normals is flat", "[picture]") {
    CHECK(matteWithNormal({0, 0.6f, 0.8f})[1] > matteWithNormal({0, -0.6f, 0.8f})[1] + 20);
    Gltf gltf;
    checkNear(lit(gltf, "", matte), matteWithNormal({0, 0, 1}));
}

TEST_CASE("normals follow stretched and mirrored nodes, and turn round on a back face", "[picture]") {
    Gltf gltf;
    const std::string normals = "'NORMAL':" + fourTimes(gltf, {0.6f, 0, 0.8f});
    SECTION("stretched") { checkNear(lit(gltf, normals, matte, "'scale':[1,1,4]"), matteWithNormal({0.6f, 0, 0.2f})); }
    SECTION("mirrored") { checkNear(lit(gltf, normals, matte, "'scale':[-1,1,1]"), matteWithNormal({-0.6f, 0, 0.8f})); }
    SECTION("from behind") {
        checkNear(lit(gltf, normals, matte + ",'doubleSided':true", "'rotation':[0,1,0,0]"),
                  matteWithNormal({0.6f, 0, 0.8f}));
    }
}

TEST_CASE("in a normal map red is right and green is up, with or without stored tangents", "[picture]") {
    const bool hasTangents = GENERATE(false, true);
    const float side = GENERATE(1.0f, -1.0f);
    Gltf gltf;
    std::string attributes = "'TEXCOORD_0':" + gltf.uprightCoordinates();
    attributes += ",'NORMAL':" + fourTimes(gltf, {0, 0, 1});
    if (hasTangents) attributes += ",'TANGENT':" + fourTimes(gltf, {1, 0, 0, 1});
    const std::string map = ",'normalTexture':{'scale':0.5,'index':" + gltf.texture(1, {{255, 204, 204, 255}}) + "}";
    checkNear(lit(gltf, attributes, matte + map, side < 0 ? "'scale':[-1,1,1]" : ""),
              matteWithNormal({0.5f * side, 0.3f, 0.6f}));
}

TEST_CASE("a map of roughness in green and metal in blue acts like the factors", "[picture]") {
    Gltf mapped;
    const std::string map = mapped.texture(1, {{0, 102, 204, 255}});
    Gltf plain;
    checkNear(lit(mapped, "'TEXCOORD_0':" + mapped.uprightCoordinates(),
                  "'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':" + map + "}}"),
              lit(plain, "", "'pbrMetallicRoughness':{'roughnessFactor':0.4,'metallicFactor':0.8}"));
}

TEST_CASE("a fully occluded surface shows its emission alone, as Khronos PBR Neutral maps it", "[picture]") {
    Gltf gltf;
    const std::string map = "{'index':" + gltf.texture(1, {{0, 255, 188, 255}}) + "}";
    const std::string material = "'occlusionTexture':" + map + ",'emissiveTexture':" + map +
                                 ",'emissiveFactor':[1,0.25,0.125]," +
                                 "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2}}";
    checkNear(lit(gltf, "'TEXCOORD_0':" + gltf.uprightCoordinates(), material),
              {0, srgb(0.5), srgb(0.25 * 0.503), 255});
}

TEST_CASE("points and lines without normals show their base colour plus their emission", "[picture]") {
    const std::string mode = GENERATE("0", "1");
    const bool isUnlit = GENERATE(false, true);
    Gltf gltf;
    const std::string material = gltf.add(
        "materials",
        "'pbrMetallicRoughness':{'baseColorFactor':[0.25,0,0,1]},'emissiveFactor':[0.25,1,1],"
        "'emissiveTexture':{'index':" +
            gltf.texture(1, {{255, 255, 0, 255}}) + "}" + (isUnlit ? ",'extensions':{'KHR_materials_unlit':{}}" : ""));
    gltf.show("'attributes':{'POSITION':" + gltf.floats(3, {0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 0.5, 0}) +
              ",'TEXCOORD_0':" + gltf.uprightCoordinates() + "},'mode':" + mode + ",'material':" + material);
    Rgba8 centre = centreOf(gltf);
    centre[3] = 255;  // a line covers half of the pixel
    checkNear(centre, isUnlit ? Rgba8{srgb(0.25), 0, 0, 255} : Rgba8{srgb(0.5), 255, 0, 255});
}

TEST_CASE("the demo is the same picture on any number of threads", "[picture]") {
    const auto demo = [](const char* threads) {
        const lanegl::test::ScopedVariable variable("LANEGL_THREADS", threads);
        // A new thread makes a new context, which reads the variable.
        return std::async(std::launch::async, [] { return renderModel(LANEGL_DEMO, {.size = Size{160, 120}}); }).get();
    };
    const Rendering alone = demo("1");
    const Rendering shared = demo("8");
    CHECK(alone.warnings.empty());
    CHECK(std::ranges::equal(alone.picture.values(), shared.picture.values()));
}

}  // namespace
}  // namespace lanegl::scene::test
