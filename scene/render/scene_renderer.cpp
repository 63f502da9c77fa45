#include "render/scene_renderer.hpp"

#include <algorithm>

#include "model/error.hpp"
#include "render/background.hpp"
#include "render/device.hpp"
#include "render/forward_renderer.hpp"
#include "render/lens_warp.hpp"
#include "render/supersampling.hpp"

namespace lanegl::scene {
namespace {

bool hasManyVertices(const PosedScene& scene) {
    size_t vertices = 0;
    for (const Part& part : scene.parts) vertices += part.primitive.elementCount() * part.placements.size();
    return vertices > size_t(1) << 21;
}

// Finer pixels would thin lines, which have only one width.
double finenessFor(const PosedScene& scene) {
    const auto isLines = [](const Part& part) { return listModeOf(part.primitive) == GL_LINES; };
    return std::ranges::any_of(scene.parts, isLines) ? 1 : 2;
}

}  // namespace

class SceneRenderer::Resident {
public:
    explicit Resident(std::shared_ptr<Device> chosen) : device(std::move(chosen)), gl(device->gl) {}

    ~Resident() {
        const std::scoped_lock lock(device->mutex);
        renderer.reset();
    }

    // Nothing if the device has failed since the last frame.
    std::optional<Frame> draw(const std::shared_ptr<const PosedScene>& scene, const View& view,
                              const RenderOptions& options, std::vector<std::string>& missing) {
        const std::scoped_lock lock(device->mutex);
        if (device->hasFailed) return std::nullopt;
        device->hasFailed = true;  // unless nothing throws
        gl.setDeadline(options.timeLimit);
        device->programs.select(options.look);
        if (options.passes.has(Pass::Color) && options.look.environment)
            device->environments.bind(options.look.environment);
        if (!renderer) renderer.emplace(gl, device->programs);
        renderer->show(scene);
        Frame frame{.isBlank = true};
        Passes passes = options.passes;
        if (options.supersample > 1 && passes.has(Pass::Color)) {
            drawPasses(pinholeFor(*scene, view, options, options.supersample), {Pass::Color}, frame, missing);
            passes.remove(Pass::Color);
        }
        if (!passes.isEmpty()) drawPasses(pinholeFor(*scene, view, options, 1), passes, frame, missing);
        gl.setDeadline(std::numeric_limits<double>::infinity());
        device->hasFailed = false;
        return frame;
    }

private:
    // A shot, and the way from its pixels to the frame's.
    struct Pinhole {
        Shot shot;
        const std::optional<LensWarp>& warp;
        int supersample;
    };

    // Sizes the drawing buffer for it too.
    Pinhole pinholeFor(const PosedScene& scene, const View& view, const RenderOptions& options, int supersample) {
        const Size size{view.calibration.size.width * supersample, view.calibration.size.height * supersample};
        std::optional<LensWarp>& warp = warps[supersample > 1];
        if (view.camera.distortion.isNone())
            warp.reset();
        else if (const double fineness = finenessFor(scene); !warp || !warp->suits(view.camera, size, fineness))
            warp.emplace(view.camera, size, fineness);
        const Size drawn = warp ? warp->pinholeSize() : size;
        if (drawn != Size{gl.drawingBufferWidth(), gl.drawingBufferHeight()}) gl.resize(drawn.width, drawn.height);
        const ViewProjection camera = warp ? warp->pinholeOf(view.camera) : view.camera;
        return {shotOf(view, camera, supersample * (warp ? warp->fineness() : 1), options), warp, supersample};
    }

    // The geometry pass goes on in the background while the colours are drawn.
    void drawPasses(const Pinhole& pinhole, Passes passes, Frame& frame, std::vector<std::string>& missing) {
        const Shot& shot = pinhole.shot;
        const Passes stored = GBuffer::passesToStore(passes);
        if (passes.has(Pass::Color)) frame.decodingSeconds += renderer->prepare({Pass::Color}, shot, missing);
        if (!stored.isEmpty()) {
            frame.decodingSeconds += renderer->prepare(stored, shot, missing);
            if (!device->gBuffer || !device->gBuffer->suits(stored)) device->gBuffer.emplace(gl, stored);
            renderer->drawGBuffer(shot, *device->gBuffer);
        }
        if (passes.has(Pass::Color)) finishColor(renderer->drawColor(shot), pinhole, frame);
        if (!stored.isEmpty()) finishGBuffer(passes, pinhole.warp, frame);
    }

    void finishColor(image::Bitmap drawn, const Pinhole& pinhole, Frame& frame) const {
        checkContext();
        if (pinhole.warp) drawn = pinhole.warp->filter(drawn);
        if (pinhole.supersample > 1) drawn = averageDown(drawn, pinhole.supersample);
        frame.isBlank &= !layOverBackground(drawn, pinhole.shot.background) || renderer->drewShadowAlone();
        frame.color = std::move(drawn);
    }

    void finishGBuffer(Passes passes, const std::optional<LensWarp>& warp, Frame& frame) const {
        device->gBuffer->read(frame);
        checkContext();
        if (warp) forEachStoredPass(frame, [&](Pass, auto& image) { warp->pickNearest(image); });
        frame.isBlank &= std::ranges::all_of(frame.depth.values(), [](float depth) { return depth == 0; });
        if (passes.has(Pass::Mask)) frame.mask = maskOf(frame.depth);
        if (!passes.has(Pass::Depth)) frame.depth = {};
    }

    void checkContext() const {
        if (gl.isContextLost()) throw Error("the context was lost while drawing");
    }

    std::shared_ptr<Device> device;
    Context& gl;
    std::optional<ForwardRenderer> renderer;
    std::array<std::optional<LensWarp>, 2> warps;  // for the frame's own size, and for a supersampled one
};

SceneRenderer::SceneRenderer() = default;

SceneRenderer::~SceneRenderer() = default;

Frame SceneRenderer::draw(const std::shared_ptr<const PosedScene>& scene, const View& view,
                          const RenderOptions& options, std::vector<std::string>& missing) {
    for (;; resident.reset()) {
        if (!resident)
            resident = std::make_unique<Resident>(Device::forScene(view.calibration.size, hasManyVertices(*scene)));
        if (std::optional<Frame> frame = resident->draw(scene, view, options, missing)) {
            frame->camera = view.calibration;
            return std::move(*frame);
        }
    }
}

}  // namespace lanegl::scene
