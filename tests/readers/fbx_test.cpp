// The answers come from the FBX SDK's formula for a node: T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1, and then the
// geometric transform for its mesh alone.
#include <fmt/format.h>

#include "formats/readers.hpp"
#include "loaded.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

// A text file whose node 1 shows geometry 2, the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), in material 3.
struct Fbx {
    std::string settings, node, material, objects, links;
    int parent = 0;  // of the node

    static std::string property(std::string_view name, std::string_view type, std::string_view value) {
        return fmt::format("P: \"{}\", \"{}\", \"\", \"A\",{}\n", name, type, value);
    }
    static std::string vector(std::string_view name, std::string_view value) {
        return property(name, "Vector3D", value);
    }
    static std::string array(std::string_view name, std::string_view values) {
        return fmt::format("{}: *{} {{\na: {}\n}}\n", name, std::ranges::count(values, ',') + 1, values);
    }

    void add(std::string_view type, int id, std::string_view name, std::string_view kind, std::string_view properties,
             std::string_view body = "") {
        objects += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\nProperties70: {{\n{4}}}\n{5}}}\n", type, id, name,
                               kind, properties, body);
    }
    void link(int from, int to) { links += fmt::format("C: \"OO\",{},{}\n", from, to); }
    void link(int from, int to, std::string_view name) {
        links += fmt::format("C: \"OP\",{},{}, \"{}\"\n", from, to, name);
    }

    // Adds the animation "swing", in which one component of a property goes from 0 to `end` in 2 seconds.
    void animate(int target, std::string_view name, std::string_view component, int end) {
        add("AnimationStack", 20, "swing", "", "");
        add("AnimationLayer", 21, "", "", "");
        add("AnimationCurveNode", 22, "", "", "");
        add("AnimationCurve", 23, "", "", "",
            array("KeyTime", "0,92372316000") + array("KeyValueFloat", fmt::format("0,{}", end)));
        link(21, 20);
        link(22, 21);
        link(22, target, name);
        link(23, 22, component);
    }

    std::string text() const {
        Fbx whole = *this;
        whole.add("Model", 1, "sail", "Mesh", node);
        whole.add("Geometry", 2, "", "Mesh", "",
                  array("Vertices", "0,0,0,1,0,0,0,1,0") + array("PolygonVertexIndex", "0,1,-3") +
                      "LayerElementUV: 0 {\nMappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: "
                      "\"Direct\"\n" +
                      array("UV", "0,0,1,0,0,1") +
                      "}\nLayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\nReferenceInformationType: "
                      "\"IndexToDirect\"\n" +
                      array("Materials", "0") +
                      "}\nLayer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n"
                      "LayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n");
        whole.add("Material", 3, "cloth", "", material, "ShadingModel: \"phong\"\n");
        whole.link(1, parent);
        whole.link(2, 1);
        whole.link(3, 1);
        return fmt::format(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n"
            "GlobalSettings: {{\nProperties70: {{\n{}}}\n}}\nObjects: {{\n{}}}\nConnections: {{\n{}}}\n",
            settings, whole.objects, whole.links);
    }
    PosedScene posed(const LoadOptions& options = {}) const { return load(Folder().write("a.fbx", text()), options); }
};

TEST_CASE("an FBX file has its names, materials and up axis", "[fbx][native]") {
    const Fbx fbx{.settings = Fbx::property("UpAxis", "int", "2"),
                  .node = Fbx::vector("Lcl Translation", "5,0,0"),
                  .material = Fbx::vector("DiffuseColor", "1,0.5,0") +
                              Fbx::property("ShininessExponent", "double", "30") +
                              Fbx::property("Opacity", "double", "0.25")};
    const Model model = readModel(Folder().write("a.FBX", fbx.text()));
    CHECK(model.isZUp);
    CHECK(model.nodes.at(1).name == "sail");
    checkNear(corners(buildScene(model)), {{5, 0, 0}, {6, 0, 0}, {5, 1, 0}});
    const Material& material = model.materials.at(0);
    CHECK(material.name == "cloth");
    checkNear({material.baseColor}, {{1, 0.21404, 0}});
    CHECK(material.baseColor.a == 0.25f);
    CHECK(material.alphaMode == AlphaMode::Blend);
    CHECK(material.roughness == 0.5f);
    CHECK(suffixFor(fbx.text(), "") == ".fbx");
}

TEST_CASE("an FBX file's physical material is used in place of its Phong one", "[fbx][native]") {
    const Fbx fbx{.material = Fbx::property("ShininessExponent", "double", "30") +
                              Fbx::property("3dsMax|Parameters|metalness", "Float", "0.75") +
                              Fbx::property("3dsMax|Parameters|roughness", "Float", "0.125")};
    const Material material = fbx.posed().parts.at(0).material;
    CHECK(material.metallic == 0.75f);
    CHECK(material.roughness == 0.125f);
}

TEST_CASE("an FBX file's textures are found as an OBJ file's are, and only in its folder", "[fbx][native]") {
    const auto naming = [](std::string_view file) {
        Fbx fbx;
        fbx.add("Texture", 4, "", "", "", fmt::format("RelativeFilename: \"{}\"\n", file));
        fbx.link(4, 3, "DiffuseColor");
        return fbx.text();
    };
    const Folder folder;
    const std::string png = pngOf(1, {{1, 2, 3, 255}});
    const std::filesystem::path image = folder.write("in/textures/oak.png", png);
    const PosedScene found = load(folder.write("in/a.fbx", naming(R"(C:\Users\me\Oak.png)")));
    CHECK(textureOf(found, BaseColorSlot).bytes()[2] == 3);
    CHECK(found.files == std::vector{image});
    checkNear(corners(found, "TEXCOORD_0"), {{0, 1, 0}, {1, 1, 0}, {0, 0, 0}});

    folder.write("secret.png", png);
    const PosedScene refused = load(folder.write("in/a.fbx", naming("../secret.png")));
    CHECK(refused.images.empty());
    CHECK(refused.missing.at(0).starts_with("../secret.png (in a.fbx): it lies outside the model's folder"));
}

TEST_CASE("an FBX node's animation keeps the rest of its chain, once", "[fbx][native]") {
    Fbx fbx{.node = Fbx::vector("Lcl Translation", "5,0,0")};
    fbx.animate(1, "Lcl Rotation", "d|Z", 90);
    SECTION("a pre-rotation, as Mixamo's rigs have") {
        fbx.node += Fbx::vector("PreRotation", "90,0,0");
        checkNear(corners(fbx.posed()), {{5, 0, 0}, {6, 0, 0}, {5, 0, 1}});
        checkNear(corners(fbx.posed({.time = 2})), {{5, 0, 0}, {5, 0, 1}, {4, 0, 0}});
    }
    SECTION("a post-rotation") {
        fbx.node += Fbx::vector("PostRotation", "90,0,0");
        checkNear(corners(fbx.posed({.time = 2})), {{5, 0, 0}, {5, 1, 0}, {5, 0, -1}});
    }
    SECTION("a pivot and a geometric transform") {
        fbx.node += Fbx::vector("RotationPivot", "1,0,0") + Fbx::vector("GeometricTranslation", "0,0,7");
        checkNear(corners(fbx.posed({.time = 2})), {{6, -1, 7}, {6, 0, 7}, {5, -1, 7}});
    }
}

TEST_CASE("an FBX skin follows its bones, and the vertices with none follow the node", "[fbx][native]") {
    Fbx fbx{.node = Fbx::vector("Lcl Translation", "0,0,3")};
    fbx.add("Model", 5, "bone", "LimbNode", "");
    fbx.add("Deformer", 6, "", "Skin", "");
    fbx.add("Deformer", 7, "", "Cluster", "",
            Fbx::array("Indexes", "1") + Fbx::array("Weights", "1") +
                Fbx::array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,3,1") +
                Fbx::array("TransformLink", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"));
    for (const auto& [from, to] : {std::pair{5, 0}, {6, 2}, {7, 6}, {5, 7}}) fbx.link(from, to);
    fbx.animate(5, "Lcl Translation", "d|X", 8);
    checkNear(corners(fbx.posed({.time = 0.5})), {{0, 0, 3}, {3, 0, 3}, {0, 1, 3}});

    const Folder folder;
    const std::filesystem::path file = folder.write("a.fbx", fbx.text());
    const std::vector<Clip> clips = readModel(file).clips;
    REQUIRE(clips.size() == 1);
    CHECK(clips[0].seconds == 2);
    CHECK(refusal(file, {.animation = "run"}) == "there is no animation \"run\", only 0 \"swing\"");
    Scene scene;
    scene.add(file);
    scene.setTime(2);
    CHECK(scene.bounds().max == Vector3{9, 1, 3});
}

TEST_CASE("a joint of Maya's is moved by its parent's scale, but not stretched", "[fbx][native]") {
    Fbx fbx{.node = Fbx::vector("Lcl Translation", "5,0,0") + Fbx::property("InheritType", "enum", "2"), .parent = 5};
    fbx.add("Model", 5, "arm", "LimbNode", Fbx::vector("Lcl Scaling", "2,3,1"));
    fbx.link(5, 0);
    fbx.animate(5, "Lcl Scaling", "d|X", 4);
    checkNear(corners(fbx.posed()), {{10, 0, 0}, {11, 0, 0}, {10, 1, 0}});
    checkNear(corners(fbx.posed({.time = 2})), {{20, 0, 0}, {21, 0, 0}, {20, 1, 0}});
}

TEST_CASE("an FBX blend shape is animated", "[fbx][native]") {
    Fbx fbx;
    fbx.add("Deformer", 5, "", "BlendShape", "");
    fbx.add("Deformer", 6, "", "BlendShapeChannel", Fbx::property("DeformPercent", "Number", "0"));
    fbx.add("Geometry", 7, "", "Shape", "",
            Fbx::array("Indexes", "2") + Fbx::array("Vertices", "0,0,4") + Fbx::array("Normals", "0,0,0"));
    for (const auto& [from, to] : {std::pair{5, 2}, {6, 5}, {7, 6}}) fbx.link(from, to);
    fbx.animate(6, "DeformPercent", "d|DeformPercent", 100);
    checkNear(corners(fbx.posed()), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    checkNear(corners(fbx.posed({.time = 0.5})), {{0, 0, 0}, {1, 0, 0}, {0, 1, 1}});
}

TEST_CASE("an FBX camera looks along its node's x axis", "[fbx][native]") {
    Fbx fbx;
    fbx.add("Model", 5, "front", "Camera", Fbx::vector("Lcl Translation", "1,2,3"));
    fbx.add("NodeAttribute", 6, "", "Camera",
            Fbx::property("FieldOfView", "FieldOfView", "90") + Fbx::property("AspectWidth", "double", "200") +
                Fbx::property("AspectHeight", "double", "100"));
    fbx.link(5, 0);
    fbx.link(6, 5);
    const auto [lens, placement] = fbx.posed().cameras.at(0);
    CHECK(lens.name == "front");
    CHECK(std::abs(lens.halfHeight - 0.5) < 1e-6);
    checkNear({placement[3], -placement[2], placement[1]}, {{1, 2, 3}, {1, 0, 0}, {0, 1, 0}});
}

TEST_CASE("a damaged FBX mesh is left out with a warning", "[fbx][native]") {
    Fbx fbx;
    CHECK(fbx.posed().warnings.empty());
    fbx.add("Model", 5, "torn", "Mesh", "");
    fbx.add("Geometry", 6, "", "Mesh", "",
            Fbx::array("Vertices", "0,0,0,1,0,0,0,1,0") + Fbx::array("PolygonVertexIndex", "0,99,-3"));
    fbx.link(5, 0);
    fbx.link(6, 5);
    const PosedScene scene = fbx.posed();
    CHECK(scene.parts.size() == 1);
    REQUIRE(scene.warnings.size() == 1);
    CHECK(scene.warnings[0].starts_with("an object that assimp cannot read is left out: "));
    CHECK(scene.warnings[0].ends_with("index out of range"));
}

TEST_CASE("FBX files that are old or cut short are refused", "[fbx][native]") {
    const std::string text = Fbx().text();
    CHECK(refusal("a.fbx", replaced(text, "7400", "6100")).starts_with("FBX files before version 7.1"));
    CHECK(refusal("a.fbx", text.substr(0, text.size() / 2)).starts_with("the file is damaged"));
    // assimp would read this, if it were let.
    CHECK(refusal("a.fbx", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n").starts_with("the file is damaged"));
}

}  // namespace
}  // namespace lanegl::scene::test
