#include <sys/wait.h>

#include <csignal>

#include "formats/readers.hpp"
#include "loaded.hpp"
#include "support/catch.hpp"
#include "zip_files.hpp"

namespace lanegl::scene::test {
namespace {

const std::string document = R"(<?xml version="1.0"?>
<COLLADA version="1.4.1"><asset><unit meter="0.01"/><up_axis> Z_UP </up_axis></asset>
<library_images><image id="i"><init_from> old%20oak.png </init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong>
  <diffuse><color> 1 0 0 1 </color></diffuse></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="paint"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
  <source id="s"><float_array id="a" count="9">0 0 0 1<!-- a remark --> 0 0 0 1 0</float_array><technique_common>
    <accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
  </technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
  <triangles count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/>
    <input semantic="TEXCOORD" source="#s" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w">
  <node id="n" name="the sail"><translate sid="t">5 0 0</translate><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

const Vectors triangle{{5, 0, 0}, {6, 0, 0}, {5, 1, 0}};

TEST_CASE("a Collada file keeps its own coordinates, names and up axis", "[collada][native]") {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : document) utf16 += {letter, '\0'};
    const std::string file = GENERATE_COPY(as<std::string>{}, document, utf16, zipOf({{"in/a.dae", document}}));
    const Model model = readModel(Folder().write("a" + suffixFor(file, ""), file));
    CHECK(model.isZUp);
    CHECK(model.nodes.at(1).name == "the sail");
    CHECK(model.materials.at(0).name == "paint");
    CHECK(model.materials[0].baseColor == glm::vec4(1, 0, 0, 1));
    checkNear(corners(buildScene(model)), triangle);
}

TEST_CASE("a ZAE file has its own textures", "[collada][native]") {
    const std::string textured = replaced(document, "<color> 1 0 0 1 </color>", R"(<texture texture="i"/>)");
    const PosedScene scene = load("a.zae", zipOf({{"manifest.xml", "<dae_root>./in/b.dae#w</dae_root>"},
                                                  {"a.dae", "not this one"},
                                                  {"in/b.dae", textured},
                                                  {"in/old oak.png", pngOf(1, {{1, 2, 3, 255}})}}));
    CHECK(textureOf(scene, BaseColorSlot).bytes()[2] == 3);
    CHECK(scene.files.empty());
    CHECK(load("a.dae", textured).missing ==
          Messages{"old oak.png (in a.dae): cannot read: No such file or directory"});
}

TEST_CASE("Collada 1.5 names its images in another way", "[collada][native]") {
    std::string file = replaced(replaced(document, "1.4.1", "1.5.0"), " old%20oak.png ", "<ref>a.png</ref>");
    file = replaced(file, "<color> 1 0 0 1 </color>", R"(<texture texture="p"/>)");
    file =
        replaced(file, "<profile_COMMON>",
                 R"(<profile_COMMON><newparam sid="p"><sampler2D><instance_image url="#i"/></sampler2D></newparam>)");
    const Folder folder;
    folder.write("a.png", pngOf(1, {{1, 2, 3, 255}}));
    CHECK(textureOf(load(folder.write("a.dae", file)), BaseColorSlot).bytes()[2] == 3);
}

TEST_CASE("a Collada morph is drawn as the shape that it starts from", "[collada][native]") {
    const std::string morph =
        R"(<library_controllers><controller id="c"><morph source="#g"/></controller></library_controllers>)";
    const PosedScene scene =
        load("a.dae", replaced(replaced(document, "<scene>", morph + "<scene>"), R"(<instance_geometry url="#g"/>)",
                               R"(<instance_controller url="#c"/>)"));
    checkNear(corners(scene), triangle);
    CHECK(scene.warnings == Messages{"morph targets are left out"});
}

TEST_CASE("a Collada accessor reaches no further than its array", "[collada][native]") {
    const auto fileWith = [](const std::string& attributes) {
        return replaced(document, R"(count="3" stride="3")", attributes);
    };
    checkNear(corners(load("a.dae", fileWith(R"(count="9" stride="3")"))), triangle);
    const std::string file = fileWith(GENERATE(R"(count="3" stride="4")", R"(count="3" stride="3" offset="1")",
                                               R"(count="3" stride="3" offset="40")"));
    CHECK(refusal("a.dae", file)
              .starts_with("the file is damaged, or uses something that assimp cannot read: Invalid data index"));
}

// Its one joint lifts what it carries by 7. Each vertex has one pair of a joint and a weight.
std::string skinnedBy(const std::string& pairs) {
    const std::string skin = R"(<library_controllers><controller id="c"><skin source="#g">
      <source id="j"><Name_array id="ja" count="1">bone</Name_array><technique_common>
        <accessor source="#ja" count="1"><param type="name"/></accessor></technique_common></source>
      <source id="b"><float_array id="ba" count="16">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common>
        <accessor source="#ba" count="1" stride="16"><param type="float4x4"/></accessor></technique_common></source>
      <source id="k"><float_array id="ka" count="1">1</float_array><technique_common>
        <accessor source="#ka" count="1"><param type="float"/></accessor></technique_common></source>
      <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
      <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
        <input semantic="WEIGHT" source="#k" offset="1"/><vcount>1 1 1</vcount><v>PAIRS</v></vertex_weights>
    </skin></controller></library_controllers>)";
    const std::string bone = R"(<node id="bone" sid="bone" type="JOINT"><translate>0 0 7</translate></node>)";
    return replaced(replaced(document, "<scene>", replaced(skin, "PAIRS", pairs) + "<scene>"),
                    R"(<instance_geometry url="#g"/>)", R"(<instance_controller url="#c"/>)" + bone);
}

TEST_CASE("a Collada skin may name the bind shape, but no joint or weight that it lacks", "[collada][native]") {
    checkNear(corners(load("a.dae", skinnedBy("0 0 -1 0 0 0"))), {{5, 0, 7}, {6, 0, 0}, {5, 1, 7}});
    CHECK(refusal("a.dae", skinnedBy("0 0 1 0 0 0")).ends_with("a skin names joint 1 of 1, with weight 0 of 1"));
    CHECK(refusal("a.dae", skinnedBy("0 0 0 9 0 0")).ends_with("a skin names joint 0 of 1, with weight 9 of 1"));
    CHECK(refusal("a.dae", skinnedBy("0 0 0 0")).ends_with("a skin has too few indices"));
}

// One number of the node's translation goes from 0 to 8 in 4 seconds.
std::string animationOf(const std::string& axis) {
    const std::string source = R"(<source id="@"><float_array id="@a" count="2">0 END</float_array><technique_common>
        <accessor source="#@a" count="2" stride="1"><param type="float"/></accessor></technique_common></source>)";
    return replaced(
        R"(<animation id="@">)" + replaced(replaced(source, "@", "@in"), "END", "4") +
            replaced(replaced(source, "@", "@out"), "END", "8") +
            R"(<sampler id="@s"><input semantic="INPUT" source="#@in"/><input semantic="OUTPUT" source="#@out"/>
                           </sampler><channel source="#@s" target="n/t.@"/></animation>)",
        "@", axis);
}

TEST_CASE("Collada's animations play together, unless clips choose among them", "[collada][native]") {
    const Folder folder;
    const auto fileWith = [&](const std::string& clips) {
        const std::string library =
            "<library_animations>" + animationOf("Y") + animationOf("Z") + "</library_animations>";
        return folder.write("a.dae", replaced(document, "<scene>", library + clips + "<scene>"));
    };
    checkNear({corners(load(fileWith(""), {.time = 1}))[0]}, {{5, 2, 2}});
    const std::filesystem::path clipped = fileWith(R"(<library_animation_clips>
        <animation_clip name="slide"><instance_animation url="#Y"/></animation_clip>
        <animation_clip id="rise" start="2" end="4"><instance_animation url="#Y"/><instance_animation url="#Z"/>
        </animation_clip></library_animation_clips>)");
    checkNear({corners(load(clipped, {.time = 1}))[0]}, {{5, 2, 0}});
    checkNear({corners(load(clipped, {.time = 1, .animation = "rise"}))[0]}, {{5, 6, 6}});
    CHECK(readModel(clipped).clips.at(1).seconds == 2);
}

TEST_CASE("damaged Collada is refused with its line", "[collada][native]") {
    CHECK(refusal("a.dae", document.substr(0, document.find("<p>")))
              .starts_with("line 13: the XML is damaged or cut short"));
    CHECK(refusal("a.dae", replaced(document, "0 1 2<", "0 1.5 2<")) == "line 13: a list of indices holds \".\"");
    CHECK(refusal("a.dae", replaced(document, "<COLLADA ", "<!DOCTYPE a [<!ENTITY b 'c'>]><COLLADA ")) ==
          "line 2: XML that declares entities is not read");
    CHECK(refusal("a.dae", "<html/>") == "it is not Collada, but XML of \"html\"");
}

TEST_CASE("a file that brings the importer down is only an error, and leaves no process", "[collada][native]") {
    const std::string endless = replaced(document, "</node>", R"(<instance_node url="#n"/></node>)");
    CHECK(refusal("a.dae", endless).starts_with("the file is damaged"));
    CHECK(refusal("a.dae", replaced(document, R"(count="9")", R"(count="2000000000")"))
              .starts_with("the file is damaged or too large: importing it needs more than"));
    checkNear(corners(load("a.dae", document)), triangle);
    CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
}

TEST_CASE("a host may ignore the end of its children", "[collada][native]") {
    const auto handler = std::signal(SIGCHLD, SIG_IGN);
    const std::string outcome = refusal("a.dae", document);
    std::signal(SIGCHLD, handler);
    CHECK(outcome == "accepted, with 1 parts");
}

}  // namespace
}  // namespace lanegl::scene::test
