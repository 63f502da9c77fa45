#include "cli/batch/views.hpp"

#include "cli/batch/normalization.hpp"

namespace lanegl::cli {
namespace {

// Left to itself, a camera with a target stands far enough back to see all the model, which makes it small. This one
// keeps the distance that it would have from the centre.
Orbit orbitOf(const Scene& scene, const ViewOptions& views, Size size) {
    if (!views.orbit.target) return views.orbit;
    const Orbit centred{.elevation = views.orbit.elevation, .fov = views.orbit.fov};
    const auto cameras = views.sphere > 0 ? scene.sphereOfViews(1, size, centred) : scene.turntable(1, size, centred);
    Orbit orbit = views.orbit;
    orbit.distance = glm::distance(glm::dvec3(toGlm(cameras[0].pose)[3]), Normalization::of(scene.bounds()).centre);
    return orbit;
}

}  // namespace

std::vector<Camera> chooseCameras(const Scene& scene, const ViewOptions& views, Size size) {
    if (views.modelCamera) return {ModelCamera{*views.modelCamera}};
    const Orbit orbit = orbitOf(scene, views, size);
    if (!views.isSet()) return {orbit};
    std::vector<CalibratedCamera> cameras;
    if (views.turntable > 0) cameras = scene.turntable(views.turntable, size, orbit);
    if (views.sphere > 0) cameras = scene.sphereOfViews(views.sphere, size, orbit, views.seed);
    const Normalization toModel =
        views.areCamerasNormalized ? Normalization::of(scene.bounds()).inverse() : Normalization();
    for (const auto& [parameters, ownSize] : views.givenCameras)
        cameras.push_back(calibrationOf(toModel.apply(parameters), ownSize.value_or(size)));
    return {cameras.begin(), cameras.end()};
}

}  // namespace lanegl::cli
