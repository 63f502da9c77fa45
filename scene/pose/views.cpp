#include "pose/views.hpp"

#include <algorithm>
#include <charconv>

#include "pose/conversions.hpp"

namespace lanegl::scene {
namespace {

void checkFov(double fov) { require(fov > 0 && fov < 180, "fov must be between 0 and 180 degrees, not {}", fov); }

const PlacedCamera& findCamera(const std::vector<PlacedCamera>& cameras, const std::string& choice) {
    const auto named =
        std::ranges::find(cameras, choice, [](const PlacedCamera& camera) { return camera.intrinsics.name; });
    if (named != cameras.end()) return *named;
    size_t index = cameras.size();
    const char* end = choice.data() + choice.size();
    if (std::from_chars(choice.data(), end, index).ptr == end && index < cameras.size()) return cameras[index];
    std::string known;
    for (size_t i = 0; i < cameras.size(); ++i)
        known += fmt::format("{}{} \"{}\"", i == 0 ? "" : ", ", i, cameras[i].intrinsics.name);
    throw Error("there is no camera \"{}\": the model has {}", choice, known.empty() ? "none" : known);
}

class ViewMaker {
public:
    ViewMaker(const Subject& subject, Size size) : subject(subject), size(size) {}

    View operator()(const Orbit& orbit) const {
        checkOrbit(orbit);
        if (orbit.distance || orbit.target || (subject.scene.parts.empty() && subject.envelope.empty()))
            return through(aroundTarget(subject, orbit, size.aspect()));
        const ViewProjection camera = frameScene(subject, orbit, size.aspect());
        return {camera, calibrationOf(parametersOf(camera, size.aspect()), size), subject.up, subject.bounds};
    }

    View operator()(const LookAt& look) const {
        checkFov(look.fov);
        const glm::dmat3 axes = glm::transpose(uprightOf(subject.up));
        const glm::dvec3 eye = toGlm(look.eye), backwards = eye - toGlm(look.target);
        const double distance = glm::length(backwards);
        require(std::isnormal(distance), "the eye and the target must be finite, and in different places");
        const glm::dvec3 z = backwards / distance;
        glm::dvec3 up = look.up ? toGlm(*look.up) : axes[1];
        const auto isUsable = [&] { return glm::length(glm::cross(up, z)) > 1e-9 * glm::length(up); };
        // From straight above or below, it is turned as an orbit without azimuth is.
        if (!look.up && !isUsable()) up = -glm::dot(z, up) * axes[2];
        require(isUsable(), "up must be finite, and not along the line of sight");
        const glm::dmat4 pose(glm::dvec4(0), glm::dvec4(up, 0), glm::dvec4(z, 0), glm::dvec4(eye, 1));
        return through(withFov(rigid(pose), look.fov, look.orthographic, distance, size.aspect()));
    }

    // The camera keeps its height of view, unless that would crop its sides.
    View operator()(const ModelCamera& choice) const {
        const auto& [lens, placement] = findCamera(subject.scene.cameras, choice.name);
        const double aspect = size.aspect();
        const double focal = 0.5 / aspect / (lens.halfHeight * std::max(lens.aspect.value_or(aspect) / aspect, 1.0));
        if (!std::isnormal(focal)) throw Error("the camera's view has no height");
        return through({.pose = rigid(placement),
                        .focal = glm::dvec2(focal),
                        .orthographic = lens.orthographic,
                        .nearest = lens.nearest,
                        .farthest = lens.farthest});
    }

    View operator()(CalibratedCamera camera) const {
        requireSize(camera.size, "the camera's picture");
        require(areFinite(std::array{camera.fx, camera.fy, camera.cx, camera.cy}) && camera.fx > 0 && camera.fy > 0,
                "fx, fy, cx and cy must be finite, and the first two above 0");
        require(areFinite(std::bit_cast<std::array<double, 9>>(camera.distortion)), "the distortion must be finite");
        require(!camera.orthographic || camera.distortion.isNone(), "an orthographic camera has no distortion");
        require(camera.nearest < camera.farthest, "the nearest depth must be less than the farthest");
        const glm::dmat4 pose = checkedTransform(camera.pose, "the pose");
        require(glm::determinant(pose) > 0, "the pose must be neither flat nor mirrored");
        camera.pose = fromGlm(rigid(pose));
        View view = through(parametersOf(camera));
        view.calibration = size == camera.size ? camera : view.calibration.in(camera.convention);
        return view;
    }

private:
    View through(const CameraParameters& parameters) const {
        const ViewProjection camera = cameraFor(parameters, subject.bounds, size.aspect());
        require(areFinite(std::bit_cast<std::array<double, 16>>(camera.projection * camera.view)),
                "the camera's lens or place is too extreme to draw with");
        return {camera, calibrationOf(parameters, size), subject.up, subject.bounds};
    }

    const Subject& subject;
    Size size;
};

}  // namespace

void checkOrbit(const Orbit& orbit) {
    checkFov(orbit.fov);
    require(areFinite(std::array{orbit.azimuth, orbit.elevation}), "azimuth and elevation must be finite");
    require(!orbit.distance || (*orbit.distance > 0 && std::isfinite(*orbit.distance)), "distance must be above 0");
    require(!orbit.target || areFinite(*orbit.target), "the target must be finite");
    require(orbit.zoom >= leastZoom && orbit.zoom <= mostZoom, "zoom must be from {} to {}, not {}", leastZoom,
            mostZoom, orbit.zoom);
}

View viewOf(const Subject& subject, const Camera& camera, std::optional<Size> size) {
    if (size) requireSize(*size, "the picture");
    const auto* calibrated = std::get_if<CalibratedCamera>(&camera);
    return std::visit(ViewMaker(subject, size.value_or(calibrated ? calibrated->size : defaultSize)), camera);
}

}  // namespace lanegl::scene
