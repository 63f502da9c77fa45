// render_model MODEL PICTURE: saves a picture, and says what is in the middle of it.
#include <cstdio>
#include <lanegl/scene.hpp>

int main(int argc, char** argv) {
    using namespace lanegl::scene;
    if (argc != 3) return 2;
    Scene scene(argv[1]);
    const Frame frame = scene.render({.size = Size{640, 480},
                                      .camera = Orbit{.azimuth = 30, .elevation = 20},
                                      .passes = {Pass::Color, Pass::Depth, Pass::Id},
                                      .shadow = true,  // with other passes, these two are off by default
                                      .occlusion = true});
    frame.save(argv[2]);
    std::printf("node %u is %.2f units away\n", frame.id(320, 240), frame.depth(320, 240));
}
