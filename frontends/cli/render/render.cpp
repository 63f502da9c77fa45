#include "cli/render/render.hpp"

#include <algorithm>

#include "cli/model/readers.hpp"
#include "cli/render/painter.hpp"
#include "cli/support/error.hpp"

namespace lanegl::cli {
namespace {

image::Bitmap drawScene(const Scene& scene, const RenderOptions& options) {
    const auto [width, height] = options.size;
    const Camera camera = frameScene(scene, options.viewpoint, double(width) / height);
    Context gl({.width = width, .height = height, .onError = [](GLenum, std::string_view message) {
                    throw Error("{}", message);
                }});
    Programs programs(gl);
    Painter(gl, programs, scene).paint(camera, options.pointSize);

    image::Bitmap drawn(options.size);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, drawn.bytes());
    if (gl.isContextLost()) throw Error("the context was lost while drawing");
    return drawn;
}

}  // namespace

Rendering renderModel(const std::filesystem::path& path, const RenderOptions& options) {
    const Scene scene = buildScene(readModel(path));
    const image::Bitmap drawn = drawScene(scene, options);
    if (std::ranges::all_of(drawn.bytes(), [](uint8_t value) { return value == 0; }))
        throw Error(
            "the picture would be blank: from this side, every face is turned away, transparent or too thin to see");
    return {overBackground(drawn, options.background), scene.warnings};
}

}  // namespace lanegl::cli
