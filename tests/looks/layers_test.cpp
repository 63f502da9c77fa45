// KHR_materials_iridescence, anisotropy, dispersion and diffuse_transmission against their formulas, worked in doubles.
#include <fmt/core.h>

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "support/catch.hpp"
#include "swatch.hpp"

namespace lanegl::scene::test {
namespace {

using glm::dvec3;
using std::numbers::pi;

const dvec3 normal(0, 0, 1);

double square(double x) { return x * x; }
double largest(dvec3 v) { return std::max({v.r, v.g, v.b}); }
double schlick(double f0, double cosine) { return f0 + (1 - f0) * std::pow(1 - cosine, 5); }
dvec3 schlick(dvec3 f0, double cosine) { return {schlick(f0.r, cosine), schlick(f0.g, cosine), schlick(f0.b, cosine)}; }
double reflectanceBetween(double a, double b) { return square((a - b) / (a + b)); }

// The Fourier transform of the colour matching functions, for a path difference in nanometres.
dvec3 sensitivity(double path, dvec3 shift) {
    const double phase = 2 * pi * path * 1e-9;
    const auto gaussian = [&](double height, double centre, double variance, double turn) {
        return height * std::sqrt(2 * pi * variance) * std::cos(centre * phase + turn) *
               std::exp(-phase * phase * variance) / 1.0685e-7;
    };
    const dvec3 xyz(
        gaussian(5.4856e-13, 1.6810e6, 4.3278e9, shift.x) + gaussian(9.7470e-14, 2.2399e6, 4.5282e9, shift.x),
        gaussian(4.4201e-13, 1.7953e6, 9.3046e9, shift.y), gaussian(5.2481e-13, 2.2084e6, 6.6121e9, shift.z));
    return {dot(xyz, dvec3(3.2404542, -1.5371385, -0.4985314)), dot(xyz, dvec3(-0.9692660, 1.8760108, 0.0415560)),
            dot(xyz, dvec3(0.0556434, -0.2040259, 1.0572252))};
}

dvec3 iridescentFresnel(double filmIor, double nanometres, dvec3 baseF0, double cosine) {
    const double refracted = std::sqrt(1 - (1 - square(cosine)) / square(filmIor));
    const double r12 = schlick(reflectanceBetween(filmIor, 1), cosine), t121 = 1 - r12;
    dvec3 r23, shift;
    for (int c = 0; c < 3; ++c) {
        const double root = std::sqrt(baseF0[c] + 0.0001), baseIor = (1 + root) / (1 - root);
        r23[c] = schlick(reflectanceBetween(baseIor, filmIor), refracted);
        shift[c] = baseIor < filmIor ? 2 * pi : pi;
    }
    const dvec3 r123 = glm::clamp(r12 * r23, 1e-5, 0.9999), rs = square(t121) * r23 / (1.0 - r123);
    dvec3 sum = r12 + rs;
    for (const double m : {1, 2})
        sum += 2.0 * (rs - t121) * pow(r123, dvec3(m / 2)) *
               sensitivity(m * 2 * filmIor * nanometres * refracted, m * shift);
    return glm::max(sum, 0.0);
}

// A material on a surface whose tangent, bitangent and normal are x, y and z.
struct Layers {
    dvec3 color{0.5, 0.3, 0.1};
    double metallic = 0, roughness = 0.5, ior = 1.5, transmission = 0, clearcoat = 0;
    double iridescence = 0, filmIor = 1.3, nanometres = 400;
    double anisotropy = 0, rotation = 0;
    double diffuseTransmission = 0;
    dvec3 backColor{1, 0.4, 0.7};

    std::string json() const {
        return pbr(fmt::format("{},{},{}", color.r, color.g, color.b), metallic, roughness) +
               fmt::format(
                   ",'extensions':{{'KHR_materials_ior':{{'ior':{}}},"
                   "'KHR_materials_transmission':{{'transmissionFactor':{}}},"
                   "'KHR_materials_clearcoat':{{'clearcoatFactor':{},'clearcoatRoughnessFactor':0.5}},"
                   "'KHR_materials_iridescence':{{'iridescenceFactor':{},'iridescenceIor':{},"
                   "'iridescenceThicknessMaximum':{}}},"
                   "'KHR_materials_anisotropy':{{'anisotropyStrength':{},'anisotropyRotation':{}}},"
                   "'KHR_materials_diffuse_transmission':{{'diffuseTransmissionFactor':{},"
                   "'diffuseTransmissionColorFactor':[{},{},{}]}}}}",
                   ior, transmission, clearcoat, iridescence, filmIor, nanometres, anisotropy, rotation,
                   diffuseTransmission, backColor.r, backColor.g, backColor.b);
    }

    dvec3 along() const { return {std::cos(rotation), std::sin(rotation), 0}; }
    dvec3 film(dvec3 f0, dvec3 eye) const { return iridescentFresnel(filmIor, nanometres, f0, eye.z); }

    // The distribution times the visibility.
    double microfacets(dvec3 eye, dvec3 sun) const {
        const dvec3 t = along(), b = cross(normal, t), h = normalize(eye + sun);
        const double ab = square(roughness), at = glm::mix(ab, 1.0, square(anisotropy));
        const double d = 1 / (pi * at * ab * square(square(dot(h, t) / at) + square(dot(h, b) / ab) + square(h.z)));
        const auto reach = [&](dvec3 v) { return length(dvec3(at * dot(t, v), ab * dot(b, v), v.z)); };
        if (anisotropy == 0) return d / ((sun.z + reach(sun)) * (eye.z + reach(eye)));
        return d * std::min(0.5 / (sun.z * reach(eye) + eye.z * reach(sun)), 1.0);
    }

    // Without the specular part of transmission.
    dvec3 bsdf(dvec3 eye, dvec3 sun) const {
        const bool isBehind = sun.z < 0;
        sun.z = std::abs(sun.z);
        const double vh = dot(eye, normalize(eye + sun)), specular = isBehind ? 0 : microfacets(eye, sun);
        const dvec3 diffuse =
            (isBehind ? backColor * diffuseTransmission : color * (1 - diffuseTransmission)) * (1 - transmission) / pi;
        const dvec3 f0(reflectanceBetween(ior, 1));
        const auto over = [&](dvec3 fresnel) { return (1 - largest(fresnel)) * diffuse + fresnel * specular; };
        const dvec3 dielectric = mix(over(schlick(f0, vh)), over(film(f0, eye)), iridescence);
        const dvec3 metal = mix(schlick(color, vh), film(color, eye), iridescence) * specular;
        return mix(mix(dielectric, metal, metallic), dvec3(isBehind ? 0 : Layers().microfacets(eye, sun)),
                   clearcoat * schlick(0.04, eye.z));
    }
};

Rgba8 seenFrom(dvec3 eye, Easel& easel, const Gltf& gltf) {
    easel.orbit().azimuth = std::atan2(eye.x, eye.z) * 180 / pi;
    easel.orbit().elevation = std::asin(eye.y) * 180 / pi;
    return easel.centreOf(gltf);
}

Easel& unlitRoom() {
    static Easel easel(under([](glm::vec3) { return glm::vec3(0); }));
    return easel;
}

// The directions towards them.
struct Sunlight {
    Sunlight(dvec3 toEye, dvec3 toSun) : eye(normalize(toEye)), sun(normalize(toSun)) {}

    Rgba8 draw(Gltf gltf) const {
        const glm::dquat turn(normal, sun);
        gltf.topLevel += ",'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','intensity':2}]}}";
        gltf.add("nodes", fmt::format("'rotation':[{},{},{},{}],'extensions':{{'KHR_lights_punctual':{{'light':0}}}}",
                                      turn.x, turn.y, turn.z, turn.w));
        return seenFrom(eye, unlitRoom(), gltf);
    }
    Rgba8 expected(const Layers& layers) const { return toneMapped(layers.bsdf(eye, sun) * 2.0 * std::abs(sun.z)); }

    dvec3 eye, sun;
};

const Sunlight frontLit[] = {{{0, 0, 1}, {0.3, 0.1, 1}},
                             {{0.5, 0.2, 1}, {-0.3, -0.6, 1}},
                             {{1.5, -0.8, 1}, {-1.2, 1.1, 1}},
                             {{0, 3, 1}, {1, -2, 1}}};
const Sunlight backLit[] = {{{0, 0, 1}, {0.2, 0, -1}}, {{2, 1, 1}, {-2, -1.5, -1}}, {{0.4, -0.5, 1}, {1, 1, -1}}};

int distanceBetween(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

// Also makes sure that the answers would be far out without the layer.
void checkInSunlight(const Layers& layers, double Layers::* strength, std::span<const Sunlight> lights) {
    Layers without = layers;
    without.*strength = 0;
    int effect = 0;
    for (const Sunlight& light : lights) {
        CAPTURE(layers.json(), light.eye.x, light.eye.y);
        checkNear(light.draw(swatch(layers.json())), light.expected(layers));
        effect = std::max(effect, distanceBetween(light.expected(layers), light.expected(without)));
    }
    CHECK(effect > 8);
}

TEST_CASE("a thin film reflects sunlight as its Fresnel term says", "[iridescence]") {
    const Layers layers = GENERATE(
        Layers{.color = dvec3(0.02), .iridescence = 1}, Layers{.iridescence = 1, .filmIor = 2.2, .nanometres = 180},
        Layers{.ior = 1, .iridescence = 0.6, .filmIor = 2, .nanometres = 300},
        Layers{.metallic = 1, .iridescence = 1, .filmIor = 1.8, .nanometres = 520},
        Layers{.color = {0.9, 0.02, 0.2}, .metallic = 0.5, .iridescence = 0.8, .filmIor = 2.4, .nanometres = 900});
    checkInSunlight(layers, &Layers::iridescence, frontLit);
}

TEST_CASE("anisotropy stretches the sun's highlight along the grain", "[anisotropy]") {
    const double rotation = GENERATE(0.0, 0.6, 2.0);
    checkInSunlight({.metallic = 1, .roughness = 0.4, .anisotropy = 0.7, .rotation = rotation}, &Layers::anisotropy,
                    frontLit);
    checkInSunlight({.color = dvec3(0.02), .roughness = 0.3, .ior = 2, .anisotropy = 1, .rotation = rotation},
                    &Layers::anisotropy, frontLit);
}

TEST_CASE("diffuse transmission moves sunlight from the lit side to the other", "[diffuse transmission]") {
    const Layers layers = GENERATE(Layers{.diffuseTransmission = 0.3}, Layers{.ior = 3, .diffuseTransmission = 1},
                                   Layers{.metallic = 0.5, .diffuseTransmission = 0.8});
    checkInSunlight(layers, &Layers::diffuseTransmission, frontLit);
    checkInSunlight(layers, &Layers::diffuseTransmission, backLit);
}

TEST_CASE("the layers work together, and under a clearcoat", "[materials]") {
    const Layers all{.metallic = 0.3,
                     .roughness = 0.4,
                     .clearcoat = 0.7,
                     .iridescence = 0.9,
                     .filmIor = 2,
                     .anisotropy = 0.6,
                     .rotation = 1,
                     .diffuseTransmission = 0.5};
    checkInSunlight(all, &Layers::iridescence, frontLit);
    checkInSunlight(all, &Layers::diffuseTransmission, backLit);
}

TEST_CASE("the grain follows a mesh's tangents, and without them or coordinates there is none", "[anisotropy]") {
    const Sunlight& light = frontLit[1];
    const Layers brushed{.metallic = 1, .roughness = 0.4, .anisotropy = 0.7, .rotation = 0.6};
    const auto draw = [&](std::optional<glm::vec4> tangent) {
        Gltf gltf;
        std::vector<float> normals, tangents;
        for (int i = 0; i < 4; ++i) normals.insert(normals.end(), {0, 0, 1});
        std::string attributes = "'NORMAL':" + gltf.floats(3, normals);
        if (tangent) {
            for (int i = 0; i < 16; ++i) tangents.push_back((*tangent)[i % 4]);
            attributes += ",'TANGENT':" + gltf.floats(4, tangents);
        }
        gltf.show(gltf.square(attributes) + ",'material':" + gltf.add("materials", brushed.json()));
        return light.draw(gltf);
    };
    Layers seen = brushed;
    seen.rotation = pi / 2 + 0.6;
    checkNear(draw(glm::vec4(0, 1, 0, 1)), light.expected(seen));
    seen.rotation = pi / 2 - 0.6;
    checkNear(draw(glm::vec4(0, 1, 0, -1)), light.expected(seen));
    seen.anisotropy = 0;
    checkNear(draw(std::nullopt), light.expected(seen));
}

// With a texture whose texel is (0.2, 0.4, 0.6, 0.8) as data, and (0.033, 0.133, 0.319) as a colour, for each "@".
Gltf textured(const std::string& material) {
    Gltf gltf;
    const std::string use = "{'index':" + gltf.texture(1, {{51, 102, 153, 204}}) + "}";
    std::string members;
    for (const char letter : material) members += letter == '@' ? use : std::string(1, letter);
    showSwatch(gltf, members);
    return gltf;
}

TEST_CASE("the layers' textures are read from the right channels", "[materials]") {
    const auto check = [](const Sunlight& light, const std::string& name, const std::string& members, Layers layers) {
        CAPTURE(members);
        checkNear(light.draw(textured(pbr("0.5,0.3,0.1", layers.metallic, 0.5) + extension(name, members))),
                  light.expected(layers));
    };
    check(frontLit[0], "iridescence", "'iridescenceFactor':1,'iridescenceIor':2,'iridescenceTexture':@",
          {.metallic = 1, .iridescence = 0.2, .filmIor = 2});
    check(frontLit[0], "iridescence", "'iridescenceFactor':1,'iridescenceThicknessTexture':@",
          {.metallic = 1, .iridescence = 1, .nanometres = 220});
    check(frontLit[0], "iridescence",
          "'iridescenceFactor':1,'iridescenceThicknessTexture':@,'iridescenceThicknessMinimum':700,"
          "'iridescenceThicknessMaximum':200",
          {.metallic = 1, .iridescence = 1, .nanometres = 500});
    check(frontLit[1], "anisotropy", "'anisotropyStrength':0.9,'anisotropyRotation':0.5,'anisotropyTexture':@",
          {.metallic = 1, .anisotropy = 0.54, .rotation = std::atan2(-0.2, -0.6) + 0.5});
    check(backLit[0], "diffuse_transmission",
          "'diffuseTransmissionFactor':0.9,'diffuseTransmissionTexture':@,'diffuseTransmissionColorTexture':@,"
          "'diffuseTransmissionColorFactor':[1,1,0.5]",
          {.diffuseTransmission = 0.72, .backColor = {0.0331, 0.1329, 0.1593}});
}

TEST_CASE("a volume absorbs what is diffusely transmitted", "[diffuse transmission]") {
    const Gltf gltf = textured(pbr("0.5,0.3,0.1", 0, 0.5) +
                               ",'extensions':{'KHR_materials_diffuse_transmission':{'diffuseTransmissionFactor':1},"
                               "'KHR_materials_volume':{'thicknessFactor':5,'thicknessTexture':@,"
                               "'attenuationDistance':1,'attenuationColor':[0.5,1,0.8]}}");
    checkNear(backLit[0].draw(gltf), backLit[0].expected({.diffuseTransmission = 1, .backColor = {0.25, 1, 0.64}}));
}

dvec3 gradient(dvec3 direction) { return 0.4 + 0.3 * direction; }

Easel& gradientRoom() {
    static Easel easel(under([](glm::vec3 direction) { return glm::vec3(gradient(direction)); }));
    return easel;
}

TEST_CASE("the layers mirror and pass the light of a panorama", "[environment]") {
    const dvec3 eye = normalize(GENERATE(dvec3(0, 0, 1), dvec3(0.7, 0.3, 1), dvec3(-0.8, 1.5, 1)));
    const auto check = [&](const Gltf& gltf, dvec3 light) {
        CAPTURE(eye.x, eye.y);
        checkNear(seenFrom(eye, gradientRoom(), gltf), toneMapped(light), 2);
    };
    // The cosine lobe keeps two thirds of a linear term.
    const dvec3 inFront = gradient(normal * 2.0 / 3.0), behind = gradient(normal * -2.0 / 3.0);
    const dvec3 mirrored = gradient(reflect(-eye, normal));

    Layers coated{.roughness = 0, .iridescence = 1, .filmIor = 2, .nanometres = 300, .diffuseTransmission = 0.6};
    const dvec3 film = coated.film(dvec3(0.04), eye);
    check(swatch(coated.json()),
          film * mirrored + (1 - largest(film)) * mix(coated.color * inFront, coated.backColor * behind, 0.6));
    coated.metallic = 1;
    check(swatch(coated.json()), coated.film(coated.color, eye) * mirrored);

    // The extension's bent normal.
    const Layers brushed{.color = dvec3(1), .metallic = 1, .roughness = 0, .anisotropy = 0.4, .rotation = 0.5};
    const dvec3 b = cross(normal, brushed.along());
    const dvec3 bent = normalize(mix(normalize(cross(cross(b, eye), b)), normal, std::pow(1 - 0.4, 4)));
    check(swatch(brushed.json()), gradient(reflect(-eye, bent)));
}

TEST_CASE("mirrored sunglasses have the colour of their film", "[iridescence]") {
    const Layers lens{.color = dvec3(0.009),
                      .roughness = 0,
                      .ior = 1,
                      .transmission = 1,
                      .iridescence = 1,
                      .filmIor = 2,
                      .nanometres = 300};
    Easel room(gradientRoom().options);
    room.options.background = {0, 0, 0, 255};
    checkNear(seenFrom(normal, room, swatch(lens.json())), srgbOf(lens.film(dvec3(0), normal) * gradient(normal)), 2);

    Easel studio(frontView());
    const Rgba8 shown = studio.centreOf(swatch(lens.json()));
    CHECK(shown[2] > shown[0] + 50);
}

TEST_CASE("dispersion refracts each colour by its own index", "[dispersion]") {
    const auto [ior, dispersion, tilt] =
        GENERATE(table<double, double, double>({{1.5, 8, 0.8}, {2.4, 5, 0.6}, {1.2, 60, 0.7}, {1.5, 0, 0.8}}));
    constexpr double thickness = 1.2;
    constexpr int side = 400;
    Gltf gltf;
    showSwatch(gltf,
               pbr("1,1,1", 0, 0) +
                   fmt::format(",'extensions':{{'KHR_materials_transmission':{{'transmissionFactor':1}},"
                               "'KHR_materials_specular':{{'specularFactor':0}},'KHR_materials_ior':{{'ior':{}}},"
                               "'KHR_materials_volume':{{'thicknessFactor':{}}},"
                               "'KHR_materials_dispersion':{{'dispersion':{}}}}}",
                               ior, thickness, dispersion),
               fmt::format("'rotation':[0,{},0,{}]", std::sin(tilt / 2), std::cos(tilt / 2)));
    const std::string halves = gltf.texture(2, {{255, 255, 255, 255}, {0, 0, 0, 255}});
    showSwatch(gltf, "'pbrMetallicRoughness':{'baseColorTexture':{'index':" + halves + "}}" + extension("unlit", ""),
               "'translation':[0,0,-5]");
    Easel easel(frontView());
    easel.options.size = Size{side, side};
    const Frame frame = easel.draw(gltf);

    // The Abbe number is 20 / dispersion, and green is half way from red to blue.
    const double spread = (ior - 1) * dispersion / 20;
    for (int channel = 0; channel < 3; ++channel) {
        const double index = std::max(ior + (channel - 1) * spread / 2, 1.0);
        const double shift = thickness * std::sin(tilt - std::asin(std::sin(tilt) / index));
        int edge = side / 2 - 20;
        while (edge < side && pixelAt(frame.color, edge, side / 2)[channel] > 127) ++edge;
        CAPTURE(ior, dispersion, channel);
        CHECK(edge == Approx(side * (0.5 + 0.45 * shift)).margin(1));
    }
}

}  // namespace
}  // namespace lanegl::scene::test
