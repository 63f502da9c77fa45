// `lanegl render` as a user runs it.
#include <sys/wait.h>

#include <cstdlib>

#include "formats/files.hpp"
#include "model_files/models.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::cli::test {
namespace {

using namespace scene;
using namespace scene::test;
namespace fs = std::filesystem;

// A folder with model.glb, a red square.
struct Command : Folder {
    Command() {
        Gltf gltf;
        gltf.show(gltf.square() + ",'material':" + gltf.unlit("'baseColorFactor':[1,0,0,1]"));
        gltf.save(*this);
    }

    // Runs in the folder, and returns the exit status.
    int render(const std::string& arguments) {
        const lanegl::test::ScopedVariable folder("FOLDER", path.string());
        const lanegl::test::ScopedVariable program("PROGRAM", LANEGL_COMMAND);
        // NOLINTNEXTLINE(bugprone-command-processor): the cases are command lines, as users type them.
        const int status = std::system((R"(cd "$FOLDER" && "$PROGRAM" render )" + arguments + " 2>messages").c_str());
        messages = readFile(path / "messages").text();
        fs::remove(path / "messages");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    long fileCount() const { return std::distance(fs::directory_iterator(path), {}); }

    std::string messages;
};

TEST_CASE_METHOD(Command, "render writes the picture that its options ask for, and says nothing", "[command]") {
    REQUIRE(
        render("model.glb -o out.png --size 60x20 --background '#0000ff' --azimuth 0 --elevation -10 --ortho --up Y") ==
        0);
    CHECK(messages.empty());
    CHECK(fileCount() == 2);
    const image::Bitmap picture = image::decode(readFile(path / "out.png").span());
    REQUIRE(picture.size().width == 60);
    REQUIRE(picture.size().height == 20);
    CHECK(pixelAt(picture, 30, 10) == Rgba8{255, 0, 0, 255});
    CHECK(pixelAt(picture, 15, 10) == Rgba8{0, 0, 255, 255});
}

TEST_CASE_METHOD(Command, "a failure names the file and the cause, and changes no file", "[command]") {
    CHECK(render("absent.glb -o out.png") == 1);
    CHECK(messages == "lanegl: absent.glb: cannot read: No such file or directory\n");
    CHECK(render("model.glb -o absent/out.png") == 1);
    CHECK(messages == "lanegl: absent/out.png: cannot write: No such file or directory\n");
    CHECK(fileCount() == 1);

    write("out.png", "earlier");
    CHECK(render("model.glb -o out.png --azimuth 180") == 1);
    CHECK(readFile(path / "out.png").text() == "earlier");
}

TEST_CASE_METHOD(Command, "a panorama and shaders are read from their files, whose faults are named", "[command]") {
    write("grey.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x80");
    write("windows.glsl", "\xEF\xBB\xBF#version 300 es\r\n\r\nvoid main() { missing; }\r\n");
    CHECK(render("model.glb -o a.png --env grey.hdr") == 0);
    CHECK(render("model.glb -o a.png --env model.glb") == 1);
    CHECK(messages == "lanegl: model.glb: not a Radiance picture (.hdr) or an OpenEXR one (.exr)\n");
    for (const std::string stage : {"vertex", "fragment"}) {
        CHECK(render("model.glb -o a.png --" + stage + "-shader windows.glsl") == 1);
        CHECK(messages.starts_with("lanegl: model.glb: windows.glsl:3: 'missing'"));
    }
}

TEST_CASE_METHOD(Command, "a bad option is named", "[command]") {
    for (const std::string option : {"--size 0x5",
                                     "--size 5x",
                                     "--size 99999",
                                     "--size 5x5x5",
                                     "--background mauve",
                                     "--fov nan",
                                     "--fov 180",
                                     "--azimuth left",
                                     "--elevation 91",
                                     "--up w",
                                     "--ortho --fov 20",
                                     "--point-size 0",
                                     "--up +-y",
                                     "--zoom 0",
                                     "--zoom inf",
                                     "--target 1,2",
                                     "--target 1,2,nan",
                                     "--target 1,2,3,",
                                     "--supersample 9",
                                     "--supersample 2 --size 8193",
                                     "--exposure -1",
                                     "--smooth 181",
                                     "--color mauve",
                                     "--frames 0",
                                     "--fps 0",
                                     "--duration 0",
                                     "--frames 2 --turntable 2",
                                     "--format rgb"}) {
        CAPTURE(option);
        CHECK(render("model.glb -o out.png " + option) == 2);
        CHECK(messages.find(option.substr(0, option.find(' '))) != std::string::npos);
    }
    CHECK(render("model.glb -o model.glb") == 2);
    CHECK(fileCount() == 1);
}

TEST_CASE_METHOD(Command, "writing to a link changes the file behind it", "[command]") {
    fs::create_symlink(write("real.png", "earlier"), path / "link.png");
    REQUIRE(render("model.glb -o link.png --size 8") == 0);
    CHECK(fs::is_symlink(path / "link.png"));
    CHECK(image::measure(readFile(path / "real.png").span()).pixels() == 64);
}

}  // namespace
}  // namespace lanegl::cli::test
