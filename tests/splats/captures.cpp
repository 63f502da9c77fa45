#include "captures.hpp"

#include <fmt/core.h>

#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <numbers>
#include <random>

#include "pose/conversions.hpp"

namespace lanegl::scene::test {
namespace {

glm::dvec3 colorAlong(const Gaussian& gaussian, glm::dvec3 direction) {
    const double polar = std::acos(direction.z), azimuth = std::atan2(direction.y, direction.x);
    glm::dvec3 color = gaussian.color;
    for (int l = 1; size_t(l) * l <= gaussian.harmonics.size(); ++l) {
        for (int m = -l; m <= l; ++m) {
            const double around =
                m == 0 ? 1 : std::numbers::sqrt2 * (m < 0 ? std::sin(-m * azimuth) : std::cos(m * azimuth));
            color += gaussian.harmonics[l * (l + 1) + m - 1] * std::sph_legendre(l, std::abs(m), polar) * around;
        }
    }
    return glm::max(color, 0.0);
}

void append(std::string& file, double value, PlyStyle style) {
    if (style == PlyStyle::Text) file += fmt::format("{} ", value);
    if (style == PlyStyle::Floats) file += bytesOf(std::vector{float(value)});
    if (style != PlyStyle::BigEndianDoubles) return;
    const std::string bytes = bytesOf(std::vector{value});
    file.append(bytes.rbegin(), bytes.rend());
}

}  // namespace

Capture randomCapture(size_t count, int degree, unsigned seed) {
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) { return low + (high - low) * double(random()) * 0x1p-32; };
    const auto vector = [&](double low, double high) {
        return glm::dvec3{between(low, high), between(low, high), between(low, high)};
    };
    Capture capture(count);
    for (Gaussian& gaussian : capture) {
        gaussian = {vector(-2, 2), glm::exp(vector(-5, 0)), glm::dquat{between(-1, 1), vector(-1, 1)},
                    between(0.002, 0.999), vector(0, 1)};
        gaussian.rotation = glm::normalize(gaussian.rotation);
        for (int i = 0; i < degree * (degree + 2); ++i) gaussian.harmonics.push_back(vector(-0.3, 0.3));
    }
    return capture;
}

Properties propertiesOf(const Capture& capture) {
    Properties properties;
    const auto add = [&](const std::string& name, auto valueOf) {
        std::ranges::transform(capture, std::back_inserter(properties.emplace_back(name, 0).second), valueOf);
    };
    using G = const Gaussian&;
    const size_t harmonics = capture[0].harmonics.size();
    for (int i = 0; i < 3; ++i) {
        add({"xyz"[i]}, [&](G g) { return g.centre[i]; });
        add(fmt::format("f_dc_{}", i), [&](G g) { return (g.color[i] - 0.5) / constantHarmonic; });
        add(fmt::format("scale_{}", i), [&](G g) { return std::log(g.scale[i]); });
        add(fmt::format("rot_{}", i + 1),
            [&](G g) { return 3 * glm::dvec3(g.rotation.x, g.rotation.y, g.rotation.z)[i]; });
        for (size_t k = 0; k < harmonics; ++k)
            add(fmt::format("f_rest_{}", i * harmonics + k), [&](G g) { return g.harmonics[k][i]; });
    }
    add("rot_0", [](G g) { return 3 * g.rotation.w; });  // training does not keep it of length 1
    add("opacity", [](G g) { return std::log(g.opacity / (1 - g.opacity)); });
    return properties;
}

std::string plyOf(const Properties& properties, PlyStyle style) {
    constexpr std::string_view formats[] = {"binary_little_endian", "binary_big_endian", "ascii"};
    const size_t count = properties[0].second.size();
    std::string file = fmt::format("ply\nformat {} 1.0\nelement vertex {}\n", formats[int(style)], count);
    for (const auto& [name, values] : properties)
        file += fmt::format("property {} {}\n", style == PlyStyle::BigEndianDoubles ? "double" : "float", name);
    file += "end_header\n";
    for (size_t i = 0; i < count; ++i) {
        for (const auto& [name, values] : properties) append(file, values[i], style);
        if (style == PlyStyle::Text) file += '\n';
    }
    return file;
}

NodeId addFile(Scene& scene, std::string_view file, const std::string& format) {
    return scene.add(ModelBytes{std::as_bytes(std::span(file)), format});
}

Scene sceneOf(std::string_view file, const std::string& format) {
    Scene scene;
    addFile(scene, file, format);
    return scene;
}

Oracle::Oracle(const Capture& capture, const Viewing& viewing) {
    const CalibratedCamera& camera = viewing.camera;
    const glm::dmat4 modelView = glm::inverse(toGlm(camera.pose)) * viewing.placement;
    const glm::dvec2 focal(camera.fx, -camera.fy), principal(camera.cx, camera.cy);
    const glm::dvec2 size(camera.size.width, camera.size.height);
    for (const Gaussian& gaussian : capture) {
        const glm::dvec3 point = modelView * glm::dvec4(gaussian.centre, 1);
        const double depth = -point.z;
        if (depth <= camera.nearest || depth > camera.farthest) continue;
        const glm::dvec2 scale = camera.orthographic ? focal : focal / depth;
        const glm::dvec2 centre = principal + scale * glm::dvec2(point);
        const glm::dvec2 lean = (glm::clamp(centre, -0.15 * size, 1.15 * size) - principal) / depth;
        const glm::dmat3x2 jacobian({scale.x, 0}, {0, scale.y}, camera.orthographic ? glm::dvec2(0) : lean);
        glm::dmat3 axes = glm::mat3_cast(glm::normalize(gaussian.rotation));
        for (int i = 0; i < 3; ++i) axes[i] *= gaussian.scale[i];
        const glm::dmat3x2 seen = jacobian * glm::dmat3(modelView) * axes;
        const glm::dmat2 sharp = seen * glm::transpose(seen), filtered = sharp + glm::dmat2(0.3);
        const double fading =
            viewing.isAntialiased ? std::sqrt(glm::determinant(sharp) / glm::determinant(filtered)) : 1;
        const glm::dvec3 ray =
            glm::inverse(glm::dmat3(modelView)) * (camera.orthographic ? glm::dvec3(0, 0, -1) : point);
        footprints.push_back({centre, glm::inverse(filtered), colorAlong(gaussian, glm::normalize(ray)),
                              gaussian.opacity * fading, depth, footprints.size()});
    }
    std::ranges::sort(footprints, {},
                      [](const Footprint& footprint) { return std::pair(footprint.depth, footprint.number); });
}

Oracle::Pixel Oracle::at(glm::dvec2 place) const {
    Pixel pixel;
    for (const Footprint& footprint : footprints) {
        const double x = place.x - footprint.centre.x, y = place.y - footprint.centre.y;
        const double* const conic = &footprint.conic[0].x;
        const double alpha =
            footprint.opacity * std::exp(-(conic[0] * x * x + 2 * conic[1] * x * y + conic[3] * y * y) / 2);
        if (alpha < 1.0 / 255) continue;
        const double weight = std::min(alpha, 0.99) * (1 - pixel.alpha);
        pixel.color += weight * footprint.color;
        pixel.alpha += weight;
        if (pixel.depth == 0 && pixel.alpha >= 0.5) pixel.depth = footprint.depth;
    }
    return pixel;
}

void checkPicture(Scene& scene, const Capture& capture, const Viewing& viewing) {
    const Frame frame = scene.render({.camera = viewing.camera, .background = {0, 0, 0, 255}});
    const Oracle oracle(capture, viewing);
    double worst = 0, total = 0, light = 0;
    for (int y = 0; y < viewing.camera.size.height; ++y) {
        for (int x = 0; x < viewing.camera.size.width; ++x) {
            const glm::dvec3 expected = glm::min(oracle.at({x + 0.5, y + 0.5}).color, 1.0) * 255.0;
            for (int c = 0; c < 3; ++c) {
                const double error = std::abs(frame.color(x, y, c) - expected[c]);
                worst = std::max(worst, error);
                total += error;
                light += expected[c];
            }
        }
    }
    // Half a level is rounding, and one more a splat that is just too faint on one side only.
    CHECK(worst < 2);
    CHECK(total / double(frame.color.values().size()) < 0.3);
    CHECK(light > 1000);
}

}  // namespace lanegl::scene::test
