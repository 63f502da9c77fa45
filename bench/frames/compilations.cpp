// The time from a new program's source to its first pixels, since drivers leave some compiling until a draw.
#include <fmt/core.h>

#include "frames/scene.hpp"

namespace lanegl::frames {
namespace {

// Each defines paint(), for placingShader.
constexpr const char* flatPaint = "vec3 paint() { return 0.5 + 0.5 * facing; }";

constexpr const char* materialPaint = R"(
    uniform sampler2D albedoMap, normalMap, roughnessMap, emissionMap;
    uniform vec4 lights[4];
    vec3 bumpedNormal() {
        vec3 normal = normalize(facing), alongX = cross(normal, dFdx(world)), alongY = cross(dFdy(world), normal);
        vec3 tangent = alongY * dFdx(at.x) + alongX * dFdy(at.x), bitangent = alongY * dFdx(at.y) + alongX * dFdy(at.y);
        float scale = 0.2 * inversesqrt(max(dot(tangent, tangent), dot(bitangent, bitangent)));
        vec2 slope = 2.0 * texture(normalMap, at).xy - 1.0;
        return normalize(normal + scale * (slope.x * tangent + slope.y * bitangent));
    }
    vec3 reflectance(vec3 normal, vec3 toEye, vec3 toLight, vec3 albedo, float roughness, float metal) {
        vec3 halfway = normalize(toEye + toLight), headOn = mix(vec3(0.04), albedo, metal);
        float nl = max(dot(normal, toLight), 0.0), nv = abs(dot(normal, toEye)) + 0.001, nh = dot(normal, halfway);
        float a2 = pow(roughness, 4.0), spread = nh * nh * (a2 - 1.0) + 1.0;
        float seen = 0.5 / (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2));
        vec3 fresnel = headOn + (1.0 - headOn) * pow(1.0 - min(dot(toEye, halfway), 1.0), 5.0);
        return nl * ((1.0 - metal) * albedo + fresnel * seen * a2 / (spread * spread));
    }
    vec3 paint() {
        vec3 normal = bumpedNormal(), toEye = normalize(vec3(0.0, 0.0, 10.0) - world);
        vec3 albedo = pow(texture(albedoMap, at).rgb, vec3(2.2)), sum = 0.05 * texture(emissionMap, at).rgb;
        vec2 finish = texture(roughnessMap, at).gb;
        for (int i = 0; i < 4; ++i) {
            vec3 toLight = lights[i].xyz + vec3(0.0, 0.0, 8.0) - world;
            sum += reflectance(normal, toEye, normalize(toLight), albedo, 0.5 + 0.5 * finish.x, finish.y) *
                   lights[i].w / dot(toLight, toLight);
        }
        return pow(sum / (1.0 + sum), vec3(1.0 / 2.2));
    })";

constexpr const char* marchedPaint = R"(
    float waves(vec3 point) {
        float sum = 0.0;
        for (int octave = 1; octave <= 4; ++octave, point = 2.0 * point.yzx)
            sum += dot(sin(point), cos(point.zxy)) / float(octave * octave);
        return sum;
    }
    float field(vec3 point) { return 0.5 * (min(length(point) - 3.0, point.z + 3.0) + 0.2 * waves(point)); }
    vec3 paint() {
        vec3 point = world + vec3(0.0, 0.0, 6.0), ray = normalize(world - vec3(0.0, 0.0, 30.0));
        for (int turn = 0; turn < 32; ++turn) {
            float room = field(point);
            if (room < 0.001) break;
            point += room * ray;
        }
        vec2 nudge = vec2(0.05, 0.0);
        vec3 slope = vec3(field(point + nudge.xyy), field(point + nudge.yxy), field(point + nudge.yyx)) - field(point);
        return (0.5 + 0.5 * normalize(slope)) * clamp(2.0 * field(point + normalize(slope)), 0.3, 1.0);
    })";

Job compiles(const char* paint) {
    constexpr Size size = {32, 32};
    const Target target = makeTarget(size);
    const Model model(card());
    makeMipmapped(quilt({64, 64}));
    const auto compile = [=, lights = scatter(4, vec3(4), 60)](int number) {
        // A constant of its own in both shaders keeps the program out of any cache in memory.
        const std::string nudge = fmt::format("const float nudge = {}e-9;", number + 1);
        const GLuint program = makeProgram(fmt::format("{}\n#define main place_\n{}\n#undef main\nvoid main() {{ "
                                                       "place_(); at += nudge; gl_Position.x += nudge; }}",
                                                       nudge, placingShader),
                                           fmt::format("{} in vec3 world, facing; in vec2 at; out vec4 color; {}"
                                                       "void main() {{ color = vec4(paint() + nudge, 1.0); }}",
                                                       nudge, paint));
        glUniform4fv(uniform("lights"), 4, &lights[0].x);
        aimCamera(0, size);
        target.clear();
        model.draw({0, 0, 0, 4});
        glDeleteProgram(program);
        glFinish();
    };
    return {compile, [=] { return target.read(); }};
}

}  // namespace

Group compilations() {
    return {"compile",
            "Compiling and first drawing with",
            {{"flat", "A one-line fragment shader", [] { return compiles(flatPaint); }},
             {"material", "A material with four textures and four lights", [] { return compiles(materialPaint); }},
             {"marched", "A ray march", [] { return compiles(marchedPaint); }}}};
}

}  // namespace lanegl::frames
