#include <fmt/format.h>

#include "formats/readers.hpp"
#include "loaded.hpp"
#include "support/catch.hpp"
#include "zip_files.hpp"

namespace lanegl::scene::test {
namespace {

// A square of two triangles, each with its attributes.
std::string squareObject(std::string_view object, std::string_view first = "", std::string_view second = "") {
    return fmt::format(R"(<object {}><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
        <vertex x="1" y="1" z="0"/><vertex x="0" y="1" z="0"/></vertices><triangles>
        <triangle v1="0" v2="1" v3="2" {}/><triangle v1="0" v2="2" v3="3" {}/></triangles></mesh></object>)",
                       object, first, second);
}

std::string partOf(std::string_view resources, std::string_view build = R"(<item objectid="1"/>)") {
    return fmt::format("<model><resources>{}</resources><build>{}</build></model>", resources, build);
}

std::string packageOf(const std::string& root, std::map<std::string, std::string> files = {}, bool isZip64 = false) {
    files["3D/root.model"] = root;
    files["Metadata/thumbnail.png"] = pngOf(1, {{0, 0, 0, 255}});
    files["_rels/.rels"] = R"(<Relationships><Relationship Id="r" Target="/3D/root.model"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";
    return zipOf(files, isZip64);
}

TEST_CASE("a slicer's 3MF file has its objects in several parts, and its modifiers are not drawn", "[3mf][native]") {
    const bool isZip64 = GENERATE(false, true);
    const std::string root = partOf(R"(<object id="1" name="pair"><components>
        <component p:path="/3D/Objects/a.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 2"/>
        <component p:path="/3D/Objects/a.model" objectid="2"/></components></object>)",
                                    R"(<item objectid="1" transform="1 0 0 0 1 0 0 0 1 10 0 0"/>)");
    const std::string file =
        packageOf(root,
                  {{"3D/Objects/a.model", partOf(squareObject(R"(id="1")") + squareObject(R"(id="2")"), "")},
                   {"Metadata/model_settings.config",
                    R"(<config><object><part id="2" subtype="modifier_part"/></object></config>)"}},
                  isZip64);
    const Model model = readModel(Folder().write("a" + suffixFor(file, ""), file));
    CHECK(model.isZUp);
    CHECK(model.nodes.at(1).name == "pair");
    checkNear(corners(buildScene(model)), {{10, 0, 2}, {10, 1, 2}, {9, 1, 2}, {10, 0, 2}, {9, 1, 2}, {9, 0, 2}});
}

TEST_CASE("each triangle of a 3MF object has its own property", "[3mf][native]") {
    const std::string properties = R"(<basematerials id="2"><base name="a" displaycolor="#000000"/>
        <base name="jelly" displaycolor="#FF000033"/></basematerials>
        <m:colorgroup id="3"><m:color color="#00FF00"/><m:color color="#0000ffFF"/></m:colorgroup>
        <m:texture2d id="4" path="/3D/a.png"/>
        <m:texture2dgroup id="5" texid="4"><m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0.25"/></m:texture2dgroup>)";
    const auto painted = [&](std::string_view first, std::string_view second) {
        return load("a.3mf", packageOf(partOf(properties + squareObject(R"(id="1" pid="2" pindex="1")", first, second)),
                                       {{"3D/a.png", pngOf(1, {{1, 2, 3, 255}})}}));
    };
    PosedScene colored = painted(R"(pid="3" p1="0" p2="1" p3="0")", "");
    REQUIRE(colored.parts.size() == 2);
    CHECK(colored.parts[1].material.name == "jelly");
    CHECK(colored.parts[1].material.baseColor == glm::vec4(1, 0, 0, 0.2f));
    colored.parts.pop_back();
    checkNear(corners(colored, "COLOR_0"), {{0, 1, 0}, {0, 0, 1}, {0, 1, 0}});

    const PosedScene textured = painted(R"(pid="5" p1="0" p2="1" p3="0")", R"(pid="5" p1="1")");
    CHECK(textureOf(textured, BaseColorSlot).bytes()[2] == 3);
    checkNear(corners(textured, "TEXCOORD_0"),
              {{0, 1, 0}, {1, 0.75, 0}, {0, 1, 0}, {1, 0.75, 0}, {1, 0.75, 0}, {1, 0.75, 0}});
}

TEST_CASE("damaged 3MF files are refused", "[3mf][native]") {
    const std::string part = partOf(squareObject(R"(id="1")"));
    const auto refusalOf = [](const std::string& root) { return refusal("a.3mf", packageOf(root)); };
    CHECK(refusalOf(replaced(part, R"(x="1")", R"(x="1,5")")) ==
          "line 1: the x of a vertex is \"1,5\", which is not a number");
    CHECK(refusalOf(replaced(part, R"(v3="3")", R"(v3="4")")) == "index 4 is out of range: there are 4 vertices");
    CHECK(refusalOf(partOf("")) == "line 1: there is no object \"1\"");
    CHECK(refusalOf(partOf(R"(<object id="1"><components><component objectid="1"/></components></object>)")) ==
          "line 1: an object is a component of itself");

    const std::string file = packageOf(part);
    CHECK(refusal("a.3mf", file.substr(0, file.size() - 30)) == "the ZIP file is damaged or cut short");
    CHECK(refusal("a.3mf", replaced(file, R"(v3="3")", R"(v3="1")")) ==
          "\"/3D/root.model\" is damaged or encrypted in the ZIP file");
    const std::string bomb = std::string(file).replace(file.find("PK\1\2") + 24, 4, bytesOf<uint32_t>({1 << 30}));
    CHECK(refusal("a.3mf", bomb).starts_with("the ZIP file unpacks to more than"));
}

const std::string offTriangle = "0 0 0\n1.5 0 0\n0 1 0\n3 0 1 2\n";

TEST_CASE("OFF is read as people write it", "[off][native]") {
    const std::string file =
        GENERATE("OFF\n3 1 0\n" + offTriangle, "OFF3 1 0\n" + offTriangle,
                 "\xEF\xBB\xBF# a\r\nOFF\r\n\r\n3 1\r\n0 0 0 # b\r\n# c\r\n\t1,5 0 0\r\n\r\n0 1 0\r\n3 0\r\n1\r\n2");
    CHECK(suffixFor(file, "") == ".off");
    checkNear(corners(load("a.off", file)), {{0, 0, 0}, {1.5, 0, 0}, {0, 1, 0}});
}

TEST_CASE("an OFF face may have any number of corners, and a colour", "[off][native]") {
    // A comb: a bar 10 by 1, with five teeth that each have an area of 1.
    std::string vertices = "0 -1 0\n10 -1 0\n", face = "13 0 1";
    for (int x = 10; x >= 0; --x) {
        vertices += fmt::format("{} {} 0\n", x, x % 2);
        face += fmt::format(" {}", 12 - x);
    }
    const PosedScene scene =
        load("a.off", fmt::format("OFF\n13 2 0\n{}{} 255 0 0\n3 0 1 2 0 0 255 255\n", vertices, face));
    double area = 0;
    for (const glm::dvec3 twice : areas(corners(scene))) area += std::abs(twice.z) / 2;
    CHECK(area == 15 + 5);
    Vectors colors(33, {1, 0, 0});
    colors.resize(36, {0, 0, 1});
    checkNear(corners(scene, "COLOR_0"), colors);
}

TEST_CASE("COFF without faces is a cloud of coloured points", "[off][native]") {
    const PosedScene scene = load("a.off", "COFF\n2 0 0\n0 0 0 255 0 0 255\n1 1 1 0 255 0\n");
    CHECK(scene.parts.at(0).primitive.mode == GL_POINTS);
    checkNear(corners(scene, "COLOR_0"), {{1, 0, 0}, {0, 1, 0}});
}

TEST_CASE("damaged OFF is refused with its line", "[off][native]") {
    CHECK(refusal("a.off", "OFF\n3 2 0\n" + offTriangle) == "line 7: the file is cut short");
    CHECK(refusal("a.off", "OFF\n4000000000 1 0\n" + offTriangle) == "line 7: the file is cut short");
    CHECK(refusal("a.off", "OFF\n3 1 0\n" + replaced(offTriangle, "1 2", "1 3")) ==
          "line 6: index 3 is out of range: there are 3 vertices");
    CHECK(refusal("a.off", "OFF\n3 0 0\n" + offTriangle).ends_with("a count is wrong"));
}

}  // namespace
}  // namespace lanegl::scene::test
