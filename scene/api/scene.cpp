#include <lanegl/scene.hpp>
#include <list>
#include <ranges>

#include "api/description.hpp"
#include "api/loaded_model.hpp"
#include "api/option_checks.hpp"
#include "formats/arrays.hpp"
#include "formats/files.hpp"
#include "formats/readers.hpp"
#include "model/animation.hpp"
#include "model/splats.hpp"
#include "pose/conversions.hpp"
#include "pose/envelope.hpp"
#include "pose/surface_points.hpp"
#include "pose/views.hpp"
#include "render/panorama_file.hpp"
#include "render/scene_renderer.hpp"

namespace lanegl::scene {
namespace {

constexpr int mostViews = 1'000'000;

void checkViews(int count, Size size, const Orbit& orbit) {
    requireRange("the number of views", count, 1, mostViews);
    requireSize(size, "the picture");
    checkOrbit(orbit);
}

std::vector<CalibratedCamera> calibrationsOf(const std::vector<CameraParameters>& cameras, Size size) {
    std::vector<CalibratedCamera> result;
    result.reserve(cameras.size());
    for (const CameraParameters& camera : cameras) result.push_back(calibrationOf(camera, size));
    return result;
}

bool stylesSplats(const RenderOptions& options, const PosedScene& scene) {
    return (options.edges || options.wireframe || options.look.vertexShader || options.look.fragmentShader) &&
           std::ranges::any_of(scene.parts, [](const Part& part) { return part.primitive.splats != nullptr; });
}

// Of the poses that holdFraming() was given.
struct HeldFraming {
    BoundingBox bounds;
    std::vector<glm::dvec3> envelope;
};

}  // namespace

struct Scene::State {
    NodeId add(LoadedModel model) {
        const PosedScene& first = *model.posed();
        if (!model.hasMeshesAndAnimations()) requireParts(first);  // or another pose may show them
        model.bounds().size();                                     // what cannot be framed is refused now
        if (!up) up = customaryUp(first);
        nextNode = model.root() + 1;
        models.push_back(std::move(model));
        hold({});
        return nextNode - 1;
    }

    NodeId add(std::unique_ptr<Source> source, std::string name) {
        checkOptions(source->options);
        return add(LoadedModel(std::move(source), std::move(name), nextNode));
    }

    LoadedModel& owner(NodeId node) {
        const auto found = std::ranges::find_if(models, [&](const LoadedModel& model) { return model.has(node); });
        require(found != models.end(), "the scene has no node {}", node);
        return *found;
    }

    LoadedModel& changing(NodeId node) {
        merged.reset();
        return owner(node);
    }

    void hold(HeldFraming framing) {
        held = std::move(framing);
        merged.reset();
    }

    const std::shared_ptr<const PosedScene>& posed() {
        if (merged) return merged;
        std::shared_ptr<const PosedScene> result = models.size() == 1 ? models.front().posed() : merge();
        for (LoadedModel& model : models) gatherMessages(*model.posed());
        gatherMessages(*result);
        bounds = result->parts.empty() && held.envelope.empty() ? boundsOf(*result) : held.bounds;
        for (LoadedModel& model : models)
            if (!model.posed()->parts.empty()) bounds.enclose(model.bounds());
        return merged = std::move(result);
    }

    Subject subject() { return {*posed(), up.value_or(UpAxis::Y), bounds, held.envelope}; }

    std::shared_ptr<const PosedScene> merge() {
        const auto all = std::make_shared<PosedScene>();
        for (LoadedModel& model : models) append(*all, *model.posed());
        return all;
    }

    void gatherMessages(const PosedScene& scene) {
        for (const std::string& message : scene.warnings) warn(warnings, message);
        for (const std::string& message : scene.missing) warn(missing, message);
    }

    std::list<LoadedModel> models;
    NodeId nextNode = 1;
    std::optional<UpAxis> up;
    std::shared_ptr<const PosedScene> merged;  // null after a change
    BoundingBox bounds;
    HeldFraming held;
    std::vector<std::string> warnings, missing;
    std::vector<std::string> unreadable;  // which only a frame finds out
    SceneRenderer renderer;
};

Scene::Scene() : state(std::make_unique<State>()) {}
Scene::Scene(const std::filesystem::path& path, const LoadOptions& options) : Scene() { add(path, options); }
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

NodeId Scene::add(const std::filesystem::path& path, const LoadOptions& options) {
    return state->add(std::make_unique<Source>(path, options), path.filename());
}

NodeId Scene::add(const ModelBytes& file, const LoadOptions& options) {
    const SharedBytes contents(std::vector(file.contents.begin(), file.contents.end()));
    const std::string name = "model" + suffixFor(contents.text(), file.format);
    return state->add(std::make_unique<Source>(file.folder / name, options, contents), name);
}

NodeId Scene::add(const MeshArrays& mesh) { return state->add(LoadedModel(modelOf(mesh), mesh.name, state->nextNode)); }

void Scene::remove(NodeId model) {
    require(state->changing(model).root() == model, "node {} is only a part of a model: hide it instead", model);
    state->models.remove_if([&](const LoadedModel& loaded) { return loaded.root() == model; });
    state->hold({});
    // Those of the other models are gathered again.
    state->warnings.clear();
    state->missing.clear();
}

SceneInfo Scene::info() const {
    state->merged.reset();  // a model may read more of its file
    SceneInfo info;
    for (LoadedModel& model : state->models) describe(model, info);
    return info;
}

std::vector<Node> Scene::nodes() const {
    std::vector<Node> all;
    for (const LoadedModel& model : state->models) model.listNodes(all);
    return all;
}

NodeId Scene::find(std::string_view name) const {
    const std::vector<Node> all = nodes();
    const auto found = std::ranges::find(all, name, &Node::name);
    require(found != all.end(), "the scene has no node named \"{}\"", printable(name));
    return found->id;
}

Matrix4 Scene::transform(NodeId node) const { return fromGlm(state->owner(node).transform(node)); }

void Scene::setTransform(NodeId node, const Matrix4& transform) {
    state->changing(node).setTransform(node, checkedTransform(transform, "a transform"));
}

void Scene::setVisible(NodeId node, bool isVisible) { state->changing(node).setVisible(node, isVisible); }

std::vector<float> Scene::vertices(NodeId node) const { return state->owner(node).vertices(node); }

void Scene::setVertices(NodeId node, std::span<const float> positions, std::span<const float> normals) {
    state->changing(node).setVertices(node, positions, normals);
}

void Scene::setTime(double seconds) {
    checkTime(seconds);
    state->merged.reset();
    for (LoadedModel& model : state->models) model.loadAnimation();
    for (LoadedModel& model : state->models) model.setTime(seconds);
}

double Scene::duration() const {
    state->merged.reset();
    double seconds = 0;
    for (LoadedModel& model : state->models) {
        model.loadAnimation();
        for (const Channel& channel : model.contents().animation.channels)
            seconds = std::max(seconds, lastTimeIn(model.contents().buffers, channel.input));
    }
    return seconds;
}

// The envelope's grid needs the bounds first, so each pose is made twice, and none is kept.
void Scene::holdFraming(std::span<const double> times) {
    std::ranges::for_each(times, checkTime);
    state->hold({});
    if (times.empty()) return;
    BoundingBox bounds;
    for (const double time : times) {
        setTime(time);
        if (!state->posed()->parts.empty()) bounds.enclose(state->bounds);
    }
    if (bounds.low.x > bounds.high.x) return setTime(times[0]);  // no pose shows anything
    Envelope envelope(bounds);
    for (const double time : std::views::reverse(times)) {
        setTime(time);
        envelope.add(*state->posed());
    }
    state->hold({bounds, envelope.points()});
}

UpAxis Scene::upAxis() const { return state->up.value_or(UpAxis::Y); }

void Scene::setUpAxis(UpAxis axis) {
    require(axis >= UpAxis::X && axis <= UpAxis::MinusZ, "there is no such axis");
    state->up = axis;
}

Bounds Scene::bounds() const {
    const BoundingBox box = state->subject().bounds;
    return {fromGlm(box.low), fromGlm(box.high)};
}

std::vector<SurfacePoint> Scene::samplePoints(size_t count) const { return sampleSurface(*state->posed(), count); }

std::vector<CalibratedCamera> Scene::turntable(int count, Size size, const Orbit& start) const {
    checkViews(count, size, start);
    return calibrationsOf(scene::turntable(state->subject(), start, size.aspect(), count), size);
}

std::vector<CalibratedCamera> Scene::sphereOfViews(int count, Size size, const Orbit& lens, uint64_t seed) const {
    checkViews(count, size, lens);
    return calibrationsOf(scene::sphereOfViews(state->subject(), lens, size.aspect(), count, seed), size);
}

Frame Scene::render(const RenderOptions& options) {
    const View view = viewOf(state->subject(), options.camera, options.size);
    checkOptions(options, view.calibration.size);
    if (stylesSplats(options, *state->posed())) warn(state->warnings, splatStyleWarning);
    return state->renderer.draw(state->posed(), view, options, state->unreadable);
}

std::vector<std::string> Scene::warnings() const {
    state->posed();
    return state->warnings;
}

std::vector<std::string> Scene::missing() const {
    state->posed();
    std::vector<std::string> all = state->missing;
    for (const std::string& message : state->unreadable) warn(all, message);
    return all;
}

std::vector<std::filesystem::path> Scene::namedFiles() const {
    std::vector<std::filesystem::path> files;
    for (LoadedModel& model : state->models) std::ranges::copy(model.posed()->files, std::back_inserter(files));
    return files;
}

std::shared_ptr<const Panorama> loadPanorama(const std::filesystem::path& path) {
    return concerning(path.native(), [&] { return std::make_shared<Panorama>(decodePanorama(readFile(path))); });
}

}  // namespace lanegl::scene
