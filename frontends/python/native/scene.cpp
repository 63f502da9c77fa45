#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <lanegl/scene.hpp>
#include <mutex>

#include "bindings.hpp"
#include "cli/support/color.hpp"
#include "frames.hpp"
#include "gil.hpp"

namespace lanegl::python {
namespace {

using namespace scene;
using Path = std::filesystem::path;
using Floats = Array<const float>;
using Bytes = Array<const uint8_t>;
using Pair = std::array<int, 2>;

Size sizeOf(Pair size) { return {size[0], size[1]}; }

template <class Value>
nb::object rowsOf(std::vector<Value> values, size_t columns) {
    const size_t shape[] = {values.size() / columns, columns};
    Value* first = values.data();
    return adopt(std::move(values), first, shape);
}

nb::list strsOf(const std::vector<std::string>& texts) {
    nb::list list;
    for (const std::string& text : texts) list.append(toStr(text));
    return list;
}

// A scene that any number of Python threads may call.
class SharedScene {
public:
    // It may have to wait for another scene's frame, in a context that they share.
    ~SharedScene() {
        const GilRelease release;
        const Scene freed = std::move(scene);
    }

    // The lock is taken and given up without the GIL, so its holder never waits for a thread that waits for it.
    template <class Work>
    auto use(const Work& work) {
        const GilRelease release;
        const std::scoped_lock lock(mutex);
        return work(scene);
    }

private:
    std::mutex mutex;
    Scene scene;
};

template <class Result, class... Arguments>
auto shared(Result (Scene::*method)(Arguments...)) {
    return [method](SharedScene& self, Arguments... arguments) {
        return self.use([&](Scene& scene) { return (scene.*method)(arguments...); });
    };
}

template <class Result, class... Arguments>
auto shared(Result (Scene::*method)(Arguments...) const) {
    return [method](SharedScene& self, Arguments... arguments) {
        return self.use([&](const Scene& scene) { return (scene.*method)(arguments...); });
    };
}

// The warnings and missing files so far. They come back with each call that can add to them, since taking the GIL
// again costs 5 ms beside a busy thread.
struct Notes {
    std::vector<std::string> warnings, missing;

    static Notes of(const Scene& scene) { return {scene.warnings(), scene.missing()}; }
    nb::tuple toTuple() const { return nb::make_tuple(strsOf(warnings), strsOf(missing)); }
};

using Placement = std::optional<Matrix4>;

// Adds and places a model in one step, so that no other thread sees it elsewhere. Asking for notes poses the whole
// scene, so those of arrays, which may be one of thousands of parts, wait for the first frame.
template <class Source, class... Options>
nb::tuple add(SharedScene& self, const Placement& placement, const Source& source, const Options&... options) {
    NodeId model = 0;
    const Notes notes = self.use([&](Scene& scene) {
        model = scene.add(source, options...);
        try {
            if (placement) scene.setTransform(model, *placement);
            return std::is_same_v<Source, MeshArrays> ? Notes() : Notes::of(scene);
        } catch (...) {
            scene.remove(model);
            throw;
        }
    });
    return nb::make_tuple(model, notes.toTuple());
}

nb::tuple addBytes(SharedScene& self, const Placement& placement, const Bytes& contents, const std::string& format,
                   const Path& folder, const LoadOptions& options) {
    return add(self, placement, ModelBytes{std::as_bytes(spanOf(contents)), format, folder}, options);
}

nb::tuple addMesh(SharedScene& self, const Placement& placement, const Floats& positions,
                  const Array<const uint32_t>& faces, const Floats& normals, const Bytes& colors, const Floats& uvs,
                  const Bytes& texture, Pair textureSize, std::optional<Rgba8> color, bool smooth, bool unlit,
                  bool doubleSided, const std::string& name) {
    return add(self, placement,
               MeshArrays{spanOf(positions), spanOf(faces), spanOf(normals), spanOf(colors), spanOf(uvs),
                          spanOf(texture), sizeOf(textureSize), color, smooth, unlit, doubleSided, name});
}

Pass passAt(size_t index) {
    if (index >= std::size(passNames)) throw nb::value_error("there is no such pass");
    return Pass(index);
}

RenderOptions renderOptions(std::optional<Pair> size, const std::vector<size_t>& passes, Rgba8 background,
                            float pointSize, const Look& look, double timeLimit, std::optional<bool> shadow,
                            std::optional<bool> occlusion, bool edges, bool wireframe, int supersample) {
    RenderOptions options{.passes = {},
                          .background = background,
                          .pointSize = pointSize,
                          .look = look,
                          .timeLimit = timeLimit,
                          .shadow = shadow,
                          .occlusion = occlusion,
                          .edges = edges,
                          .wireframe = wireframe,
                          .supersample = supersample};
    if (size) options.size = sizeOf(*size);
    for (const size_t pass : passes) options.passes.add(passAt(pass));
    return options;
}

nb::tuple render(SharedScene& self, const std::vector<Camera>& cameras, RenderOptions options) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds betweenSignalChecks(200);

    std::vector<Frame> frames;
    Notes notes;
    while (frames.size() < cameras.size()) {
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        notes = self.use([&](Scene& scene) {
            const auto pause = Clock::now() + betweenSignalChecks;
            do {
                options.camera = cameras[frames.size()];
                frames.push_back(scene.render(options));
            } while (frames.size() < cameras.size() && Clock::now() < pause);
            return Notes::of(scene);
        });
    }

    nb::list results;
    for (Frame& frame : frames)
        results.append(nb::make_tuple(takeArrays(frame), CalibratedCamera(frame.camera), frame.isBlank));
    return nb::make_tuple(results, notes.toTuple());
}

nb::list nodes(SharedScene& self) {
    nb::list list;
    for (const Node& node : shared (&Scene::nodes)(self))
        list.append(nb::make_tuple(node.id, node.parent, toStr(node.name), node.hasMesh));
    return list;
}

// In the order of SceneInfo's members.
nb::tuple info(SharedScene& self) {
    const SceneInfo all = shared(&Scene::info)(self);
    nb::list textures, animations, cameras;
    for (const auto& [name, size] : all.textures) textures.append(nb::make_tuple(toStr(name), size.width, size.height));
    for (const auto& [name, seconds] : all.animations) animations.append(nb::make_tuple(toStr(name), seconds));
    for (const auto& [name, orthographic] : all.cameras) cameras.append(nb::make_tuple(toStr(name), orthographic));
    return nb::make_tuple(std::array{all.triangles, all.lines, all.points, all.splats, all.vertices},
                          strsOf(all.materials), textures, animations, cameras, strsOf(all.variants));
}

nb::object samplePoints(SharedScene& self, size_t count) {
    std::vector<double> values;
    for (const auto& [position, normal] : shared (&Scene::samplePoints)(self, count)) {
        values.insert(values.end(), position.begin(), position.end());
        values.insert(values.end(), normal.begin(), normal.end());
    }
    return rowsOf(std::move(values), 6);
}

void bindSceneClass(nb::module_& module) {
    const nb::arg needed;
    const auto optional = nb::arg().none();
    nb::class_<LoadOptions>(module, "LoadOptions")
        .def(nb::init<std::optional<double>, std::optional<std::string>, std::optional<std::string>, std::vector<Path>,
                      std::optional<double>, std::optional<Rgba8>>(),
             optional, optional, optional, needed, optional, optional);
    const nb::class_<RenderOptions> opaque(module, "RenderOptions");
    module.def("render_options", renderOptions, optional, needed, needed, needed, needed, needed, optional, optional,
               needed, needed, needed);
    nb::class_<SharedScene>(module, "Scene")
        .def(nb::init<>())
        .def("add_file", add<Path, LoadOptions>, optional, needed, needed)
        .def("add_bytes", addBytes, optional, needed, needed, needed, needed)
        .def("add_mesh", addMesh, optional, needed, optional, optional, optional, optional, optional, needed, optional,
             needed, needed, needed, needed)
        .def("remove", shared(&Scene::remove))
        .def("info", info)
        .def("nodes", nodes)
        .def("find", shared(&Scene::find))
        .def("transform", shared(&Scene::transform))
        .def("set_transform", shared(&Scene::setTransform))
        .def("set_visible", shared(&Scene::setVisible))
        .def("vertices", [](SharedScene& self, NodeId node) { return rowsOf(shared(&Scene::vertices)(self, node), 3); })
        .def(
            "set_vertices",
            [](SharedScene& self, NodeId node, const Floats& positions, const Floats& normals) {
                shared (&Scene::setVertices)(self, node, spanOf(positions), spanOf(normals));
            },
            needed, needed, optional)
        .def("set_time", shared(&Scene::setTime))
        .def("duration", shared(&Scene::duration))
        .def("hold_framing",
             [](SharedScene& self, const std::vector<double>& times) { shared (&Scene::holdFraming)(self, times); })
        .def("up_axis", [](SharedScene& self) { return int(shared(&Scene::upAxis)(self)); })
        .def("set_up_axis", [](SharedScene& self, int axis) { shared (&Scene::setUpAxis)(self, UpAxis(axis)); })
        .def("bounds",
             [](SharedScene& self) {
                 const Bounds bounds = shared(&Scene::bounds)(self);
                 return std::array{bounds.min, bounds.max};
             })
        .def("sample_points", samplePoints)
        .def("turntable",
             [](SharedScene& self, int count, Pair size, const Orbit& start) {
                 return shared(&Scene::turntable)(self, count, sizeOf(size), start);
             })
        .def("sphere_of_views",
             [](SharedScene& self, int count, Pair size, const Orbit& lens, uint64_t seed) {
                 return shared(&Scene::sphereOfViews)(self, count, sizeOf(size), lens, seed);
             })
        .def("render", render)
        .def("notes", [](SharedScene& self) { return self.use(Notes::of).toTuple(); })
        .def("named_files", shared(&Scene::namedFiles));
}

Convention conventionOf(bool isOpenCV) { return isOpenCV ? Convention::OpenCV : Convention::OpenGL; }

CalibratedCamera calibratedCamera(Pair size, std::array<double, 4> intrinsics, const Matrix4& pose, bool isOpenCV,
                                  std::array<double, 9> distortion, bool orthographic, double nearest,
                                  double farthest) {
    const auto [fx, fy, cx, cy] = intrinsics;
    const auto [k1, k2, p1, p2, k3, k4, k5, k6, r8] = distortion;
    const Distortion lens{k1, k2, p1, p2, k3, k4, k5, k6, r8};
    return {sizeOf(size), fx, fy, cx, cy, pose, conventionOf(isOpenCV), lens, orthographic, nearest, farthest};
}

// The arguments of calibratedCamera().
nb::tuple fieldsOf(const CalibratedCamera& camera) {
    const auto [k1, k2, p1, p2, k3, k4, k5, k6, r8] = camera.distortion;
    return nb::make_tuple(Pair{camera.size.width, camera.size.height},
                          std::array{camera.fx, camera.fy, camera.cx, camera.cy}, camera.pose,
                          camera.convention == Convention::OpenCV, std::array{k1, k2, p1, p2, k3, k4, k5, k6, r8},
                          camera.orthographic, camera.nearest, camera.farthest);
}

void bindCameras(nb::module_& module) {
    const nb::arg needed;
    const auto optional = nb::arg().none();
    nb::class_<Orbit>(module, "Orbit")
        .def(nb::init<double, double, double, bool, std::optional<double>, std::optional<Vector3>, double>(), needed,
             needed, needed, needed, optional, optional, needed);
    nb::class_<LookAt>(module, "LookAt")
        .def(nb::init<Vector3, Vector3, std::optional<Vector3>, double, bool>(), needed, needed, optional, needed,
             needed);
    nb::class_<ModelCamera>(module, "ModelCamera").def(nb::init<std::string>());
    nb::class_<CalibratedCamera>(module, "CalibratedCamera")
        .def("fields", fieldsOf)
        .def("converted",
             [](const CalibratedCamera& camera, bool isOpenCV) { return camera.in(conventionOf(isOpenCV)); });
    module.def("calibrated_camera", calibratedCamera);
}

Look makeLook(const std::optional<Path>& environment, bool fixedStudio, const std::optional<ShaderFile>& vertexShader,
              const std::optional<ShaderFile>& fragmentShader, double exposure, double environmentRotation) {
    const GilRelease release;
    return {.environment = environment ? loadPanorama(*environment) : nullptr,
            .fixedStudio = fixedStudio,
            .vertexShader = vertexShader,
            .fragmentShader = fragmentShader,
            .exposure = exposure,
            .environmentRotation = environmentRotation};
}

void bindLook(nb::module_& module) {
    const auto optional = nb::arg().none();
    nb::class_<ShaderFile>(module, "ShaderFile").def(nb::init<std::string, std::string>());
    const nb::class_<Look> opaque(module, "Look");
    module.def("make_look", makeLook, optional, nb::arg(), optional, optional, nb::arg(), nb::arg());
    module.def("parse_color", cli::parseColor);
    module.attr("default_background") = defaultBackground;
}

void bindFrames(nb::module_& module) {
    module.attr("pass_names") = std::vector(std::begin(passNames), std::end(passNames));
    module.def("encode_pass", [](nb::handle array, Pair size, size_t pass, std::string_view format, int quality) {
        const Frame frame = frameOf(array, sizeOf(size), passAt(pass));
        const std::vector<std::byte> file = withoutGil([&] { return frame.encode(format, Pass(pass), quality); });
        return nb::bytes(file.data(), file.size());
    });
    module.def("save_pass", [](nb::handle array, Pair size, size_t pass, const Path& path, int quality) {
        const Frame frame = frameOf(array, sizeOf(size), passAt(pass));
        withoutGil([&] { frame.save(path, Pass(pass), quality); });
    });
}

// Each lives within one call of the package, so no two threads share it.
void bindAnimation(nb::module_& module) {
    nb::class_<AnimatedWebp>(module, "AnimatedWebp")
        .def(nb::init<double, int>())
        .def("add",
             [](AnimatedWebp& self, nb::handle colors, Pair size) {
                 const Frame frame = frameOf(colors, sizeOf(size), Pass::Color);
                 withoutGil([&] { self.add(frame); });
             })
        .def("encode",
             [](AnimatedWebp& self) {
                 const std::vector<std::byte> file = withoutGil([&] { return self.encode(); });
                 return nb::bytes(file.data(), file.size());
             })
        .def("save", [](AnimatedWebp& self, const Path& path) { withoutGil([&] { self.save(path); }); });
}

}  // namespace

void bindScene(nb::module_& module) {
    bindCameras(module);
    bindLook(module);
    bindFrames(module);
    bindAnimation(module);
    bindSceneClass(module);
}

}  // namespace lanegl::python
