#include "render/scene_renderer.hpp"

#include <algorithm>

#include "model/error.hpp"
#include "render/background.hpp"
#include "render/device.hpp"
#include "render/forward_renderer.hpp"
#include "render/lens_warp.hpp"
#include "render/splats/splat_renderer.hpp"
#include "render/supersampling.hpp"

namespace lanegl::scene {
namespace {

bool isSplats(const Part& part) { return part.primitive.splats != nullptr; }

bool hasManyVertices(const PosedScene& scene) {
    size_t vertices = 0;
    for (const Part& part : scene.parts)
        if (!isSplats(part)) vertices += part.primitive.elementCount() * part.placements.size();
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
        const Job job{*scene, Deadline(options.timeLimit), missing};
        device->programs.select(options.look);
        if (options.passes.has(Pass::Color) && options.look.environment)
            device->environments.bind(options.look.environment);
        if (!renderer) renderer.emplace(gl, device->programs);
        renderer->show(scene);
        Frame frame{.isBlank = true};
        Passes passes = options.passes;
        if (options.supersample > 1 && passes.has(Pass::Color)) {
            drawPasses(job, pinholeFor(*scene, view, options, options.supersample), {Pass::Color}, frame);
            passes.remove(Pass::Color);
        }
        if (!passes.isEmpty()) drawPasses(job, pinholeFor(*scene, view, options, 1), passes, frame);
        gl.setDeadline(std::numeric_limits<double>::infinity());
        device->hasFailed = false;
        return frame;
    }

private:
    struct Job {
        const PosedScene& scene;
        Deadline deadline;
        std::vector<std::string>& missing;
    };

    // A shot, and the way from its pixels to the frame's.
    struct Pinhole {
        Shot shot;
        Size size;
        const std::optional<LensWarp>& warp;
        int supersample;
    };

    Pinhole pinholeFor(const PosedScene& scene, const View& view, const RenderOptions& options, int supersample) {
        const Size size{view.calibration.size.width * supersample, view.calibration.size.height * supersample};
        std::optional<LensWarp>& warp = warps[supersample > 1];
        if (view.camera.distortion.isNone())
            warp.reset();
        else if (const double fineness = finenessFor(scene); !warp || !warp->suits(view.camera, size, fineness))
            warp.emplace(view.camera, size, fineness);
        const ViewProjection camera = warp ? warp->pinholeOf(view.camera) : view.camera;
        return {shotOf(view, camera, supersample * (warp ? warp->fineness() : 1), options),
                warp ? warp->pinholeSize() : size, warp, supersample};
    }

    void drawPasses(const Job& job, const Pinhole& pinhole, Passes passes, Frame& frame) {
        const bool hasSplats = std::ranges::any_of(job.scene.parts, isSplats);
        const Passes stored = GBuffer::passesToStore(passes);
        image::Bitmap color;
        if (!hasSplats || !std::ranges::all_of(job.scene.parts, isSplats)) {
            Passes needed = passes;
            if (hasSplats) needed.add(Pass::Depth);
            color = drawMeshes(job, pinhole, needed, frame);
        }
        if (hasSplats) {
            const SplatRenderer splats(job.scene, pinhole.shot, pinhole.size, job.deadline);
            if (passes.has(Pass::Color)) splats.drawColor(color, frame.depth);
            if (!stored.isEmpty()) splats.drawSurfaces(stored, frame);
        }
        if (color) finishColor(std::move(color), !hasSplats && renderer->drewShadowAlone(), pinhole, frame);
        if (!stored.isEmpty()) finishGBuffer(passes, pinhole.warp, frame);
        if (!passes.has(Pass::Depth)) frame.depth = {};
    }

    // All but the splats. Returns the colour, and puts the other passes in the frame. Their drawing goes on in the
    // background while the colour's begins.
    image::Bitmap drawMeshes(const Job& job, const Pinhole& pinhole, Passes passes, Frame& frame) {
        const Shot& shot = pinhole.shot;
        const Size size = pinhole.size;
        if (size != Size{gl.drawingBufferWidth(), gl.drawingBufferHeight()}) gl.resize(size.width, size.height);
        const Passes stored = GBuffer::passesToStore(passes);
        if (passes.has(Pass::Color)) frame.decodingSeconds += renderer->prepare({Pass::Color}, shot, job.missing);
        if (!stored.isEmpty()) {
            frame.decodingSeconds += renderer->prepare(stored, shot, job.missing);
            if (!device->gBuffer || !device->gBuffer->suits(stored)) device->gBuffer.emplace(gl, stored);
            renderer->drawGBuffer(shot, *device->gBuffer);
        }
        image::Bitmap color = passes.has(Pass::Color) ? renderer->drawColor(shot) : image::Bitmap();
        if (!stored.isEmpty()) device->gBuffer->read(frame);
        if (gl.isContextLost()) throw Error("the context was lost while drawing");
        return color;
    }

    static void finishColor(image::Bitmap drawn, bool isShadowAlone, const Pinhole& pinhole, Frame& frame) {
        if (pinhole.warp) drawn = pinhole.warp->filter(drawn);
        if (pinhole.supersample > 1) drawn = averageDown(drawn, pinhole.supersample);
        frame.isBlank &= !layOverBackground(drawn, pinhole.shot.background) || isShadowAlone;
        frame.color = std::move(drawn);
    }

    static void finishGBuffer(Passes passes, const std::optional<LensWarp>& warp, Frame& frame) {
        if (warp) forEachStoredPass(frame, [&](Pass, auto& image) { warp->pickNearest(image); });
        frame.isBlank &= std::ranges::all_of(frame.depth.values(), [](float depth) { return depth == 0; });
        if (passes.has(Pass::Mask)) frame.mask = maskOf(frame.depth);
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
