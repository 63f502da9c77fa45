#include "render/shot.hpp"

namespace lanegl::scene {
namespace {

Effects effectsOf(const RenderOptions& options) {
    const Look& look = options.look;
    const bool isDataset = options.passes != Passes{Pass::Color} || look.fixedStudio ||
                           std::holds_alternative<CalibratedCamera>(options.camera);
    const bool isPicture = !isDataset && !look.vertexShader && !look.fragmentShader;
    const bool isStaged = isPicture && options.background[3] == 255;
    const bool isBuiltIn = !look.fragmentShader;
    const bool isOccluded = isBuiltIn && options.occlusion.value_or(isStaged);
    return {.shadow = options.shadow.value_or(isStaged),
            .shadowFadesAtBorder = !isDataset || isOccluded,
            .occlusion = isOccluded,
            .depthShading = isBuiltIn && options.occlusion.value_or(isPicture),
            .edges = options.edges,
            .wireframe = options.wireframe};
}

}  // namespace

Shot shotOf(const View& view, const ViewProjection& pinhole, double magnification, const RenderOptions& options) {
    // Edges keep their weight in large pictures.
    const double lineWidth = std::max(std::sqrt(double(view.calibration.size.pixels())) / 800, 1.2);
    return {.camera = pinhole,
            .convention = view.calibration.convention,
            .upright = uprightOf(view.up),
            .bounds = view.bounds,
            .background = options.background,
            .supersample = options.supersample,
            .pointSize = options.pointSize * float(magnification),
            .lineWidth = float(lineWidth * magnification),
            .exposure = float(options.look.exposure),
            .environmentRotation = options.look.environmentRotation,
            .effects = effectsOf(options)};
}

}  // namespace lanegl::scene
