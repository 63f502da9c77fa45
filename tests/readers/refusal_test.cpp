// A file that is damaged, absurd or unsafe is refused with its cause.
#include <cmath>

#include "formats/readers.hpp"
#include "model_files/models.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

std::string refusalOf(const std::filesystem::path& model) {
    try {
        renderModel(model, {.size = Size{8, 8}});
    } catch (const std::exception& error) {
        return error.what();
    }
    return "no refusal";
}

void checkRefusal(const std::filesystem::path& model, const std::string& cause) {
    const std::string message = refusalOf(model);
    CAPTURE(message, cause);
    CHECK(message.find(cause) != std::string::npos);
}

// A textured square in model.bin and image.png.
Gltf soundModel() {
    Gltf gltf;
    const std::string coordinates = gltf.uprightCoordinates();
    const std::string square = gltf.square("'TEXCOORD_0':" + coordinates);
    gltf.show(square + ",'material':0,'indices':" + gltf.accessor(bytesOf<uint8_t>({0, 1, 2, 3, 4}), 5121, 1, 4));
    gltf.add("materials", "'emissiveTexture':{'index':0}");
    gltf.add("textures", "'source':0");
    gltf.add("images", "'uri':'image.png'");
    return gltf;
}

struct Damage {
    std::string sound;
    std::string damaged;
    std::string cause;
};

const Damage damages[] = {
    {"'asset':", "'asset'", "not valid JSON"},
    {"'asset':", "'other':", "asset.version is missing"},
    {"'2.0'", "'1.0'", "glTF 1.0 is not supported"},
    {"'2.0'", "'2.1','minVersion':'2.1'", "glTF 2.1 is not supported"},
    {"'asset':", "'extensionsRequired':['A_b\\u001b'],'asset':",
     "requires extensions that are not supported: A_b\\x1b"},
    {"'asset':", "'scene':0,'asset':", "scene is 0, but the number of scenes is 0"},
    {"'asset':", "'scenes':[{}],'asset':", "nothing to draw"},
    {"'asset':", "'scenes':[{'nodes':[0,0]}],'asset':", "nodes[0] has more than one parent, or is in the scene twice"},
    {"model.bin", "absent.bin", "buffers[0] (absent.bin): cannot read: No such file"},
    {"model.bin", ".", "not a regular file"},
    {"model.bin", "../outside.bin", "outside the model's folder: allow a folder that holds it, as with --allow-folder"},
    {"model.bin", "%2E%2E\\\\outside.bin", "outside the model's folder"},
    {"model.bin", "../inside-not/model.bin", "outside the model's folder"},
    {"model.bin", "link.bin", "outside the model's folder"},
    {"model.bin", "model.bin%00.png", "zero byte"},
    {"model.bin", "file:model.bin", "only data URIs and files in the model's folder"},
    {"model.bin", "data:;base64,AA*A", "not valid base64"},
    {"'byteLength':88", "'byteLength':89", "buffers[0] (model.bin) is cut short: it should have 89 bytes, but has 88"},
    {"'byteOffset':80", "'byteOffset':84", "bufferViews[2] needs 89 bytes, but its buffer has 88"},
    {"'byteOffset':80", "'byteOffset':-1", "bufferViews[2].byteOffset must be a whole number"},
    {"'byteOffset':80", "'byteOffset':18446744073709551615", "bufferViews[2].byteOffset must be a whole number"},
    {"'byteLength':48", "'byteLength':48,'byteStride':8", "accessors[1] needs a byteStride of 12 to 252, not 8"},
    {"'byteLength':5", "'byteLength':5,'byteStride':2", "accessors[2] needs 7 bytes"},
    {"'VEC3','count':4", "'VEC3','count':3,'byteOffset':2", "multiples of 4"},
    {"'VEC3','count':4", "'VEC3','count':9007199254740992", "but its buffer view has 48"},
    {"'VEC3','count':4", "'VEC3','count':0", "nothing to draw"},
    {"'VEC3','count':4", "'VEC2','count':4", "POSITION cannot have 2 components"},
    {"'VEC2','count':4", "'VEC2','count':3", "TEXCOORD_0: has 3 elements, but POSITION has 4"},
    {"'bufferView':1,'componentType':5126,'type':'VEC3','count':4", "'componentType':5126,'type':'VEC3','count':1e15",
     "accessors without data"},
    {"'VEC3','count':4",
     "'VEC3','count':4,'sparse':{'count':1,'values':{'bufferView':1},'indices':{'bufferView':2,'byteOffset':4,'"
     "componentType':5121}}",
     "accessors[1].sparse replaces element 4, but there are only 4"},
    {"'SCALAR','count':4", "'SCALAR','count':5", "meshes[0]: index 4 is out of range: there are 4 vertices"},
    {"'SCALAR','count':4", "'SCALAR','count':2", "the picture would be blank"},
    {"5121", "5120", "indices must be single unsigned integers"},
    {"5121", "5124", "accessors[2].componentType must be one of 5120, 5121, 5122, 5123, 5125, 5126"},
    {"'mode':5", "'mode':7", "meshes[0].primitives[0].mode must be one of"},
    {"'mode':5", "'mode':'5'", "mode must be a whole number"},
    {"'POSITION'", "'_OTHER'", "nothing to draw"},
    {"'material':0", "'material':1", "material is 1, but the number of materials is 1"},
    {"'mesh':0", "'mesh':0,'children':[0]", "the nodes form a cycle"},
    {"'mesh':0", "'mesh':0},{'children':[0]},{'children':[0]", "nodes[0] has more than one parent"},
    {"'mesh':0", "'mesh':0,'scale':[1,1]", "nodes[0].scale must have 3 numbers, not 2"},
    {"'mesh':0", "'mesh':0,'scale':[1e300,1,1]},{'children':[0],'scale':[1e300,1,1]", "not a finite number"},
    {"'mesh':0", "'mesh':0,'rotation':[0,1,0,0]", "the picture would be blank"},
    {"'emissiveTexture'", "'alphaMode':'ADD','emissiveTexture'", "alphaMode must be one of OPAQUE, MASK, BLEND"},
};

TEST_CASE("one fault in a sound model is refused, and named", "[refusal]") {
    const Folder folder;
    const Gltf gltf = soundModel();
    const std::string png = bytesOf(image::encodePng(bitmapOf(1, {{1, 2, 3, 4}})));
    for (const char* name : {"inside/model.bin", "outside.bin", "inside-not/model.bin"})
        folder.write(name, gltf.binary);
    folder.write("inside/image.png", png);
    std::filesystem::create_symlink("../outside.bin", folder.path / "inside/link.bin");
    const std::string sound = gltf.json("'uri':'model.bin'");
    REQUIRE(refusalOf(folder.write("inside/model.gltf", sound)) == "no refusal");

    for (Damage damage : damages) {
        for (std::string* text : {&damage.sound, &damage.damaged}) std::ranges::replace(*text, '\'', '"');
        const std::string json =
            std::string(sound).replace(sound.find(damage.sound), damage.sound.size(), damage.damaged);
        checkRefusal(folder.write("inside/model.gltf", json), damage.cause);
    }
    const std::string absolute = folder.path / "outside.bin";
    checkRefusal(folder.write("inside/model.gltf", gltf.json("'uri':'" + absolute + "'")),
                 "outside the model's folder");
}

TEST_CASE("a GLB file that is cut short anywhere is refused", "[refusal]") {
    const Folder folder;
    Gltf gltf;
    gltf.show(gltf.square());
    const std::string whole = gltf.glb();
    for (size_t length = 4; length < whole.size(); ++length)
        checkRefusal(folder.write("model.glb", whole.substr(0, length)), "the GLB file is cut short");
    checkRefusal(folder.write("model.glb", ""), "the file is empty");
    checkRefusal(folder.write("model.glb", std::string(whole).replace(4, 1, "\1")), "GLB version 1 is not supported");
    checkRefusal(folder.write("model.txt", whole.substr(1)), "the name must end in one of .gltf .glb");
}

TEST_CASE("vertex data that cannot be drawn is refused", "[refusal]") {
    const Folder folder;
    Gltf gltf;
    SECTION("a position that is not a number") {
        gltf.show("'attributes':{'POSITION':" + gltf.floats(3, {0, 0, 0, 1, 0, 0, 0, NAN, 0}) + "}");
        checkRefusal(gltf.save(folder), "not a finite number");
    }
    SECTION("the index that restarts a primitive") {
        const std::string positions = gltf.floats(3, std::vector<float>(3 * 256));
        gltf.show("'attributes':{'POSITION':" + positions + "},'indices':" + gltf.accessor("\1\2\xFF", 5121, 1, 3));
        checkRefusal(gltf.save(folder), "index 255 is reserved");
    }
    SECTION("a joint that the skin lacks") {
        const std::string ones = gltf.floats(4, std::vector<float>(16, 1));
        gltf.show(gltf.square("'JOINTS_0':" + ones + ",'WEIGHTS_0':" + ones),
                  "'skin':" + gltf.add("skins", "'joints':[0]"));
        checkRefusal(gltf.save(folder), "vertex 0 follows joint 1, but the skin has 1");
    }
    SECTION("more vertices than could be drawn in reasonable time") {
        gltf.show("'attributes':{'POSITION':" +
                  gltf.add("accessors", "'componentType':5120,'type':'VEC3','count':3e6") + "}");
        for (int copy = 0; copy < 1500; ++copy) gltf.add("nodes", "'mesh':0");
        checkRefusal(gltf.save(folder), "more than 4294967296 vertices to draw");
    }
}

TEST_CASE("a very deep hierarchy does not overflow the stack", "[refusal]") {
    Gltf gltf;
    gltf.show(gltf.square());
    for (int child = 0; child < 100000; ++child) gltf.add("nodes", "'children':[" + std::to_string(child) + "]");
    CHECK(refusalOf(gltf.save(Folder())) == "no refusal");
}

}  // namespace
}  // namespace lanegl::scene::test
