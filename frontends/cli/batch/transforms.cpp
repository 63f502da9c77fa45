#include "cli/batch/transforms.hpp"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>
#include <numbers>

#include "cli/batch/file_names.hpp"
#include "cli/support/json_writer.hpp"
#include "formats/json.hpp"
#include "formats/strings.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace {

// Other tools write these files too, and may mean something else by "version".
constexpr std::string_view versionKey = "lanegl_version";
constexpr uint64_t version = 1;

constexpr std::string_view perspectiveModel = "OPENCV";  // the one that every tool knows
constexpr std::string_view orthographicModel = "ORTHOPHOTO";
// Each is the first with some of its numbers left out.
constexpr std::string_view perspectiveModels[] = {perspectiveModel, "PINHOLE", "SIMPLE_PINHOLE", "RADIAL",
                                                  "SIMPLE_RADIAL"};

// In the order of "distortion_params".
constexpr std::pair<std::string_view, double Distortion::*> coefficients[] = {
    {"k1", &Distortion::k1}, {"k2", &Distortion::k2}, {"k3", &Distortion::k3},
    {"k4", &Distortion::r8}, {"p1", &Distortion::p1}, {"p2", &Distortion::p2}};

// Lays the coefficients that an object has over those given. As in nerfstudio, the list counts before single ones.
Distortion withDistortionOf(const Json& object, Distortion distortion) {
    for (const auto& [key, member] : coefficients) distortion.*member = object[key].number(distortion.*member);
    const Json list = object["distortion_params"];
    const std::vector<Json> items = list.items();
    if (items.size() == std::size(coefficients)) {
        for (size_t i = 0; i < items.size(); ++i) distortion.*coefficients[i].second = items[i].number();
    } else if (std::ranges::any_of(items, [](const Json& item) { return item.number() != 0; })) {
        list.fail("must have 6 numbers: k1, k2, k3, k4, p1 and p2");
    }
    return distortion;
}

double positive(const Json& value) {
    if (value.number() <= 0) value.fail("must be above 0");
    return value.number();
}

// A frame's own members, and behind them those at the top of the file.
class FrameReader {
public:
    FrameReader(Json file, Json frame) : file(std::move(file)), frame(std::move(frame)) {}

    CameraParameters parameters() const {
        refuseOtherLenses();
        return {.pose = pose(),
                .focal = focal(),
                .principal = {offset("cx", "w"), -offset("cy", "h")},
                .orthographic = isOrthographic(),
                .distortion = distortion()};
    }

    std::optional<image::Size> size() const {
        if (!at("w") || !at("h")) return std::nullopt;
        const auto side = [](const Json& value) {
            if (value.whole() < 1 || value.whole() > image::maxSide)
                value.fail(fmt::format("must be from 1 to {}", image::maxSide));
            return int(value.whole());
        };
        return image::Size{side(at("w")), side(at("h"))};
    }

private:
    Json at(std::string_view key) const { return frame[key] ? frame[key] : file[key]; }

    bool isOrthographic() const { return at("camera_model").text("") == orthographicModel; }

    // Instant NGP names its lenses by flags.
    void refuseOtherLenses() const {
        const std::string_view model = at("camera_model").text(perspectiveModel);
        if (!isOrthographic() && std::ranges::count(perspectiveModels, model) == 0)
            at("camera_model")
                .fail(fmt::format("is {}, which cannot be drawn: it must be {} or {}", printable(model),
                                  fmt::join(perspectiveModels, ", "), orthographicModel));
        for (const char* key : {"is_fisheye", "latlong", "equirectangular"})
            if (at(key).boolean(false)) at(key).fail("must be false: such a lens cannot be drawn");
        for (const char* key : {"k5", "k6", "ftheta_p1"})
            if (at(key).number(0) != 0) at(key).fail("must be 0: such a distortion cannot be drawn");
    }

    Distortion distortion() const {
        const Distortion result = withDistortionOf(frame, withDistortionOf(file, {}));
        if (isOrthographic() && !result.isNone()) at("camera_model").fail("is ORTHOPHOTO, which has no distortion");
        return result;
    }

    glm::dvec2 focal() const {
        if (at("fl_x") || isOrthographic())
            return glm::dvec2(positive(at("fl_x")), positive(at(at("fl_y") ? "fl_y" : "fl_x"))) / positive(at("w"));
        const Json angle = at("camera_angle_x");
        if (positive(angle) >= std::numbers::pi) angle.fail("must be in radians, and below pi");
        return glm::dvec2(0.5 / std::tan(angle.number() / 2));
    }

    double offset(std::string_view centre, std::string_view side) const {
        return at(centre) ? (at(centre).number() - positive(at(side)) / 2) / positive(at("w")) : 0;
    }

    glm::dmat4 pose() const {
        const Json matrix = frame["transform_matrix"];
        const std::vector<Json> rows = matrix.items();
        if (rows.size() != 3 && rows.size() != 4) matrix.fail("must have 3 or 4 rows");
        glm::dmat4 transposed(1);
        for (size_t row = 0; row < rows.size(); ++row) rows[row].numbers(std::span(&transposed[int(row)].x, 4));
        if (transposed[3] != glm::dvec4(0, 0, 0, 1)) matrix.fail("must be given by rows, the last being 0, 0, 0, 1");
        if (!(glm::determinant(transposed) > 0)) matrix.fail("must be neither flat nor mirrored");
        return rigid(glm::transpose(transposed));
    }

    Json file;
    Json frame;
};

// JSON has no other kind of number.
void checkFinite(const CameraParameters& parameters, image::Size size) {
    const glm::dvec4 intrinsics = glm::dvec4(parameters.focal, parameters.principal) * double(size.width);
    if (!std::isfinite(glm::dot(glm::dvec4(1), intrinsics + parameters.pose * glm::dvec4(1))))
        throw Error("a camera's lens or place is too extreme to write down");
}

void addModel(JsonObject& object, const CameraParameters& parameters) {
    object.addString("camera_model", parameters.orthographic ? orthographicModel : perspectiveModel);
}

void addIntrinsics(JsonObject& object, const CameraParameters& parameters, image::Size size) {
    const CalibratedCamera camera = calibrationOf(parameters, size);
    addModel(object, parameters);
    object.add("w", size.width).add("h", size.height).add("fl_x", camera.fx).add("fl_y", camera.fy);
    object.add("cx", camera.cx).add("cy", camera.cy);
    if (parameters.orthographic) return;
    object.add("camera_angle_x", 2 * std::atan(size.width / (2 * camera.fx)));
    object.add("camera_angle_y", 2 * std::atan(size.height / (2 * camera.fy)));
    if (parameters.distortion.isNone()) return;
    for (const auto& [key, member] : coefficients) object.add(key, parameters.distortion.*member);
}

std::string formatNodes(std::span<const Node> nodes) {
    std::vector<std::string> items;
    items.reserve(nodes.size());
    for (const Node& node : nodes)
        items.push_back(
            JsonObject().add("id", node.id).add("parent", node.parent).addString("name", asUtf8(node.name)).text());
    return jsonArray(items, ",\n  ");
}

void addFacts(JsonObject& file, const DatasetFacts& facts) {
    if (const auto& normalization = facts.normalization) {
        const glm::dvec3 centre = normalization->centre;
        file.add("normalized", true).add("model_center", jsonArray(std::array{centre.x, centre.y, centre.z}));
        file.add("model_scale", normalization->scale);
    }
    if (facts.hasDepth) {
        file.addString("depth_convention",
                       "z-depth: the distance from the camera's plane, in the units of transform_matrix, and 0 where "
                       "there is nothing. nerfstudio needs --depth-unit-scale-factor 1");
        file.add("depth_unit_scale_factor", 1);
    }
    if (!facts.nodes.empty()) file.add("nodes", formatNodes(facts.nodes));
    if (facts.hasPointCloud) file.addString("ply_file_path", pointCloudName);
}

// Cameras that were made from one lens differ by rounding.
bool allHaveIntrinsics(std::span<const DatasetFrame> frames, const CameraParameters& intrinsics, image::Size size) {
    return std::ranges::all_of(frames, [&](const DatasetFrame& frame) {
        const CameraParameters& parameters = frame.parameters;
        const double error = glm::length(parameters.focal / intrinsics.focal - 1.0) +
                             glm::distance(parameters.principal, intrinsics.principal);
        return parameters.orthographic == intrinsics.orthographic && parameters.distortion == intrinsics.distortion &&
               frame.size == size && error < 1e-9;
    });
}

std::string formatPose(const glm::dmat4& pose) {
    std::array<std::string, 4> rows;
    for (int index = 0; index < 4; ++index) {
        const glm::dvec4 row = glm::row(pose, index) + 0.0;  // so that no zero has a sign
        rows[index] = jsonArray(std::array{row.x, row.y, row.z, row.w});
    }
    return jsonArray(rows);
}

}  // namespace

CameraFile parseTransforms(std::string_view text) {
    const Json file = Json::parse(text);
    if (file[versionKey].whole(version) != version) file[versionKey].fail(fmt::format("must be {}", version));
    if (const size_t count = file["frames"].size(); count == 0 || count > maxViews)
        file["frames"].fail(fmt::format("must hold 1 to {} cameras", maxViews));
    CameraFile result{.isNormalized = file["normalized"].boolean(false)};
    for (const Json& frame : file["frames"].items()) {
        const FrameReader reader(file, frame);
        result.givenCameras.push_back({reader.parameters(), reader.size()});
    }
    return result;
}

std::vector<std::string> filesNamedInTransforms(std::string_view text) {
    const Json file = Json::parse(text);
    if (!file[versionKey]) file[versionKey].fail("is missing");
    std::vector<std::string> names;
    if (file["ply_file_path"]) names.emplace_back(file["ply_file_path"].text());
    for (const Json& frame : file["frames"].items())
        for (const auto& [key, value] : frame.members())
            if (key.ends_with("_path")) names.emplace_back(value.text());
    return names;
}

std::string formatTransforms(std::span<const DatasetFrame> frames, const DatasetFrame& usual,
                             const DatasetFacts& facts) {
    // Some tools read the lens only at the top of the file, and some prefer that one to a frame's.
    const bool areIntrinsicsShared = allHaveIntrinsics(frames, usual.parameters, usual.size);
    std::vector<std::string> items;
    for (const DatasetFrame& frame : frames) {
        checkFinite(frame.parameters, frame.size);
        JsonObject item;
        for (const auto& [key, name] : frame.files) item.addString(key, name);
        if (frame.seconds) item.add("seconds", *frame.seconds);
        if (!areIntrinsicsShared) addIntrinsics(item, frame.parameters, frame.size);
        items.push_back(item.add("transform_matrix", formatPose(frame.parameters.pose)).text());
    }
    JsonObject file;
    file.add(versionKey, version);
    const auto hasUsualModel = [&](const DatasetFrame& frame) {
        return frame.parameters.orthographic == usual.parameters.orthographic;
    };
    if (areIntrinsicsShared)
        addIntrinsics(file, usual.parameters, usual.size);
    else if (std::ranges::all_of(frames, hasUsualModel))
        addModel(file, usual.parameters);  // nerfstudio reads no frame's
    addFacts(file, facts);
    return file.add("frames", jsonArray(items, ",\n  ")).text(",\n ") + '\n';
}

bool sharePlainIntrinsics(std::span<const DatasetFrame> frames) {
    return allHaveIntrinsics(frames, {.focal = glm::dvec2(frames[0].parameters.focal.x)}, frames[0].size);
}

}  // namespace lanegl::cli
