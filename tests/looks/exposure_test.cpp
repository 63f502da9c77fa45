// The options that change how much light makes a pixel, and from where.
#include "solids.hpp"
#include "support/catch.hpp"
#include "swatch.hpp"

namespace lanegl::scene::test {

TEST_CASE("the exposure multiplies light before it is tone mapped") {
    const Gltf glowing =
        swatch(pbr("0,0,0", 0, 1) + ",'emissiveFactor':[0.4,0.2,0.1]" + extension("specular", "'specularFactor':0"));
    Easel easel(frontView());
    easel.options.look.exposure = GENERATE(0.5, 1.0, 4.0);
    checkNear(easel.centreOf(glowing), toneMapped(glm::dvec3(0.4, 0.2, 0.1) * easel.options.look.exposure));
}

TEST_CASE("a panorama turns as the azimuth does") {
    const Gltf mirror = swatch(pbr("1,1,1", 1, 0));
    // Turning by a right angle takes the front, +z, to +x, and -x to the front.
    Easel easel(under([](glm::vec3 ray) { return glm::vec3(ray.x < -0.7f, ray.z > 0.7f, ray.x > 0.7f) * 0.5f; }));
    const auto [degrees, channel] = GENERATE(std::pair(90.0, 0), std::pair(0.0, 1), std::pair(-90.0, 2));
    easel.options.look.environmentRotation = degrees;
    glm::dvec3 light(0);
    light[channel] = 0.5;
    checkNear(easel.centreOf(mirror), toneMapped(light), 3);
}

TEST_CASE("a supersampled picture is the mean of a larger one") {
    Scene scene(LANEGL_DEMO);
    const int factor = GENERATE(2, 3);
    RenderOptions options{.size = Size{50, 40}, .background = {0, 0, 0, 255}, .supersample = factor};
    const Frame frame = scene.render(options);
    options.size = Size{50 * factor, 40 * factor};
    options.supersample = 1;
    const Frame large = scene.render(options);
    double worst = 0;
    for (int i = 0; i < 50 * 40 * 3; ++i) {
        const int x = i / 3 % 50, y = i / 150;
        double sum = 0;
        for (int k = 0; k < factor * factor; ++k)
            sum += large.color(x * factor + k % factor, y * factor + k / factor, i % 3);
        worst = std::max(worst, std::abs(sum / factor / factor - frame.color(x, y, i % 3)));
    }
    CHECK(worst <= 0.5);
}

TEST_CASE("points and lines keep their size when they are supersampled") {
    const auto [mode, area] = GENERATE(std::pair("0", 2 * 3.0 * 3), std::pair("1", 36 * 1.118));
    Gltf gltf;
    gltf.show("'attributes':{'POSITION':" + gltf.floats(3, {-1, -0.5, 0, 1, 0.5, 0}) + "},'mode':" + mode);
    Easel easel(frontView());
    easel.options.supersample = GENERATE(1, 2, 5);
    const Frame frame = easel.draw(gltf);
    double covered = 0;
    for (int i = 0; i < 40 * 40; ++i) covered += frame.color(i % 40, i / 40, 3) / 255.0;
    CHECK(covered == Approx(area).epsilon(0.15));
}

}  // namespace lanegl::scene::test
