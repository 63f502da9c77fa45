#include "legacy/shader_writer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "gl/context/error.hpp"

namespace lanegl::legacy {
namespace {

using Plan = const DrawPlan&;

template <class... Parts>
std::string text(const Parts&... parts) {
    std::string whole;
    (core::appendPart(whole, parts), ...);
    return whole;
}

template <class T>
constexpr const char* glslTypeOf = std::is_same_v<T, Mat4>   ? "mat4"
                                   : std::is_same_v<T, Vec4> ? "vec4"
                                                             : "float";

// The source of one shader.
class Source {
public:
    explicit Source(std::vector<GeneratedUniform>& uniforms) : uniforms(uniforms) {}

    void declare(const auto&... parts) { declarations += text(parts..., "\n"); }
    void line(const auto&... parts) { body += text("    ", parts..., "\n"); }

    // Declares a uniform that gets value(plan) before each draw, and returns its name.
    template <class Function>
    std::string uniform(const char* stem, Function value) {
        return uniformOfType(glslTypeOf<decltype(value(std::declval<Plan>()))>, stem, value);
    }
    std::string sampler(const char* type, int unit) {
        return uniformOfType(type, "texture", [unit](Plan) { return unit; });
    }

    std::string finish() const { return text("#version 300 es\n", declarations, "void main() {\n", body, "}\n"); }

private:
    template <class Function>
    std::string uniformOfType(const char* type, const char* stem, Function value) {
        std::string name = text(stem, "_", uniforms.size());
        declare("uniform highp ", type, " ", name, ";");
        uniforms.push_back({name, [value](Plan plan, uint32_t* words) {
                                const auto result = value(plan);
                                std::memcpy(words, &result, sizeof result);
                            }});
        return name;
    }

    std::vector<GeneratedUniform>& uniforms;
    std::string declarations, body;
};

class Writer {
public:
    explicit Writer(const ProgramKey& key) : key(key) {}

    GeneratedShaders write() && {
        if (key.clipPlanes != 0) vertex.declare("#extension GL_EXT_clip_cull_distance : require");
        fragment.declare("precision highp float;");
        writePosition();
        if (key.imageFormat == GL_DEPTH_COMPONENT) fragment.line("gl_FragDepth = ", imageTexel(), ".r;");
        if (key.hasColor) writeColor();
        return {vertex.finish(), fragment.finish(), std::move(uniforms)};
    }

private:
    std::string attribute(int location, const char* type, const char* stem) {
        std::string name = text(stem, "_in", location);
        vertex.declare("layout(location = ", location, ") in ", type, " ", name, ";");
        return name;
    }

    // Hands the value of an expression to the fragment shader.
    std::string varying(const char* type, const std::string& name, const std::string& value, bool isFlat = false) {
        vertex.declare(isFlat ? "flat " : "", "out ", type, " ", name, ";");
        vertex.line(name, " = ", value, ";");
        fragment.declare(isFlat ? "flat " : "", "in ", type, " ", name, ";");
        return name;
    }

    void writePosition() {
        // A later pass over the same geometry must get the same depths from another program.
        vertex.declare("invariant gl_Position;");
        const std::string given = attribute(positionAttribute, key.positionHasW ? "vec4" : "vec3", "position");
        vertex.line("vec4 position = vec4(", given, key.positionHasW ? ");" : ", 1.0);");
        vertex.line("gl_Position = ", vertex.uniform("toClip", [](Plan plan) { return plan.toClip; }), " * position;");
        for (int i = 0; i < std::bit_width(key.clipPlanes); ++i) {
            if (!hasBit(key.clipPlanes, i)) continue;
            const std::string plane = vertex.uniform("clipPlane", [i](Plan plan) {
                return planeBefore(plan.state.modelview.top(), plan.state.transform.clipPlanes[i]);
            });
            vertex.line("gl_ClipDistance[", i, "] = dot(", plane, ", position);");
        }
    }

    void writeColor() {
        if (key.colorVaries) vertex.line("vec4 color = ", attribute(colorAttribute, "vec4", "color"), ";");
        fragment.line("vec4 color = ", primaryColor(), ";");
        for (int unit = 0; unit < maxFixedUnits; ++unit)
            if (key.units[unit].samplerType != GL_NONE) writeUnit(unit);
        if (key.fogMode != GL_NONE) writeFog();
        if (key.alphaFunction != GL_NONE) writeAlphaTest();
        for (int i = 0; i < key.outputs; ++i) {
            fragment.declare("layout(location = ", i, ") out vec4 result", i, ";");
            fragment.line("result", i, " = color;");
        }
    }

    std::string imageTexel() {
        const std::string corner = fragment.uniform("corner", [](Plan plan) { return plan.imageCorner; });
        return text("texelFetch(", fragment.sampler("sampler2D", imageUnit), ", ivec2(gl_FragCoord.xy - ", corner,
                    ".xy), 0)");
    }

    std::string primaryColor() {
        if (key.imageFormat == GL_RGBA) return imageTexel();
        if (key.isLit) {
            writeLighting();
            const std::string ofFront = litColor(front);
            return key.isTwoSided ? text("gl_FrontFacing ? ", ofFront, " : ", litColor(back)) : ofFront;
        }
        if (key.colorVaries) return varying("vec4", "primary", "clamp(color, 0.0, 1.0)", key.isFlat);
        return fragment.uniform("color", [](Plan plan) { return clamped(plan.constants[colorAttribute]); });
    }

    // Lighting. The vertex shader sums it in lit0 and lit1, by side.

    std::vector<Side> sides() const { return key.isTwoSided ? std::vector{front, back} : std::vector{front}; }

    std::string litColor(Side side) {
        const std::string name = text("primary", int(side));
        if (hasBit(key.trackedTerms[side], diffuse))
            return varying("vec4", name, text("clamp(vec4(lit", int(side), ", color.a), 0.0, 1.0)"), key.isFlat);
        const std::string material = fragment.uniform(
            "diffuse", [side](Plan plan) { return clamped(plan.state.lighting.materials[side].colors[diffuse]); });
        return text("vec4(", varying("vec3", name, text("clamp(lit", int(side), ", 0.0, 1.0)"), key.isFlat), ", ",
                    material, ".a)");
    }

    // A colour of the light, times the material's.
    template <class Function>
    std::string reflected(Side side, Term term, Function light) {
        if (hasBit(key.trackedTerms[side], term)) return text(vertex.uniform("light", light), ".rgb * color.rgb");
        const auto product = [=](Plan plan) { return light(plan) * plan.state.lighting.materials[side].colors[term]; };
        return text(vertex.uniform("product", product), ".rgb");
    }

    void writeLighting() {
        // The floors keep a vector of no length, and 0 to the power 0, from giving NaN.
        vertex.declare("vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }");
        vertex.declare("float power(float x, float y) { return pow(max(x, 1e-37), y); }");
        const auto white = [](Plan) { return Vec4{1, 1, 1, 1}; };
        const auto sceneAmbient = [](Plan plan) { return plan.state.lighting.sceneAmbient; };
        for (const Side side : sides()) {
            vertex.line("vec3 lit", int(side), " = ", reflected(side, emission, white), ";");
            vertex.line("lit", int(side), " += ", reflected(side, ambient, sceneAmbient), ";");
        }
        if (key.lightCount == 0) return;

        const std::string given =
            key.normalVaries ? attribute(normalAttribute, "vec3", "normal")
                             : vertex.uniform("normal", [](Plan plan) { return plan.constants[normalAttribute]; });
        const std::string toEye = vertex.uniform("normalMatrix", [](Plan plan) { return plan.state.normalMatrix(); });
        vertex.line("vec3 normal = mat3(", toEye, ") * ", given, ".xyz;");
        if (key.normalizes) vertex.line("normal = unit(normal);");
        const std::string modelview = vertex.uniform("modelview", [](Plan plan) { return plan.state.modelview.top(); });
        vertex.line("vec4 eye = ", modelview, " * position;");
        if (key.eyeHasW) vertex.line("eye /= eye.w;");
        vertex.line("vec3 toViewer = ", key.isViewerLocal ? "-unit(eye.xyz);" : "vec3(0.0, 0.0, 1.0);");
        vertex.line("vec3 toLight;");
        vertex.line("float strength, squared, nearness, cosine, facing, mirroring;");
        for (int light = 0; light < key.lightCount; ++light) {
            writeIncidence(light);
            writeReflection(light);
        }
    }

    // Sets toLight and strength.
    void writeIncidence(int n) {
        const ProgramKey::LightKey& light = key.lights[n];
        vertex.line("strength = 1.0;");
        if (light.isLocal) {
            const std::string place =
                vertex.uniform("place", [n](Plan plan) { return pointOf(plan.lights[n]->position); });
            vertex.line("toLight = ", place, ".xyz - eye.xyz;");
            vertex.line("squared = max(dot(toLight, toLight), 1e-37);");
            vertex.line("nearness = inversesqrt(squared);");
            vertex.line("toLight *= nearness;");
        } else {
            vertex.line(
                "toLight = ", vertex.uniform("direction", [n](Plan plan) { return unitOf(plan.lights[n]->position); }),
                ".xyz;");
        }
        if (light.attenuates) {
            const std::string factors =
                vertex.uniform("attenuation", [n](Plan plan) { return plan.lights[n]->attenuation; });
            vertex.line("strength /= dot(", factors, ".xyz, vec3(1.0, squared * nearness, squared));");
        }
        if (!light.isSpot) return;
        const std::string axis =
            vertex.uniform("spotAxis", [n](Plan plan) { return unitOf(plan.lights[n]->spotDirection); });
        const std::string edge = vertex.uniform("spotCosine", [n](Plan plan) { return plan.lights[n]->spotCosine; });
        const std::string exponent =
            vertex.uniform("spotExponent", [n](Plan plan) { return plan.lights[n]->spotExponent; });
        vertex.line("cosine = -dot(toLight, ", axis, ".xyz);");
        vertex.line("strength *= cosine >= ", edge, " ? power(cosine, ", exponent, ") : 0.0;");
    }

    void writeReflection(int n) {
        const bool shines = key.lights[n].shines;
        vertex.line("facing = dot(normal, toLight);");
        if (shines) vertex.line("mirroring = dot(normal, unit(toLight + toViewer));");
        for (const Side side : sides()) {
            const auto product = [&](Term term) {
                return reflected(side, term, [n, term](Plan plan) { return plan.lights[n]->colors[term]; });
            };
            const char* sign = side == back ? "-" : "";
            std::string sum = product(ambient);
            sum += text(" + max(", sign, "facing, 0.0) * ", product(diffuse));
            if (shines) {
                const std::string shininess = vertex.uniform(
                    "shininess", [side](Plan plan) { return plan.state.lighting.materials[side].shininess; });
                sum += text(" + (", sign, "facing > 0.0 ? power(", sign, "mirroring, ", shininess, ") : 0.0) * ",
                            product(specular));
            }
            vertex.line("lit", int(side), " += strength * (", sum, ");");
        }
    }

    // Texturing.

    std::string coordinates(int n) {
        const ProgramKey::UnitKey& unit = key.units[n];
        if (key.isInWindow)
            return vertex.uniform("coordinates", [n](Plan plan) { return plan.constants[texCoordAttribute + n]; });
        std::string sum;
        if (unit.readsAttribute) {
            sum = vertex.uniform("passage", [n](Plan plan) { return plan.state.passageMatrix(n); });
            sum += text(" * ", attribute(texCoordAttribute + n, "vec4", "coordinates"));
        } else {
            sum = vertex.uniform("coordinates", [n](Plan plan) {
                return plan.state.passageMatrix(n) * plan.constants[texCoordAttribute + n];
            });
        }
        if (!unit.generates) return sum;
        return text(sum, " + ", vertex.uniform("planes", [n](Plan plan) { return plan.state.generationMatrix(n); }),
                    " * position");
    }

    std::string lookup(int n) {
        struct Form {
            GLenum samplerType;
            const char *sampler, *type, *components, *projectedType, *projectedComponents;
        };
        static constexpr Form forms[] = {{GL_SAMPLER_2D, "sampler2D", "vec2", "xy", "vec3", "xyw"},
                                         {GL_SAMPLER_2D_SHADOW, "sampler2DShadow", "vec3", "xyz", "vec4", "xyzw"},
                                         {GL_SAMPLER_CUBE, "samplerCube", "vec3", "xyz"},
                                         {GL_SAMPLER_CUBE_SHADOW, "samplerCubeShadow", "vec4", "xyzw"}};
        const ProgramKey::UnitKey& unit = key.units[n];
        const Form& form = *std::ranges::find(forms, GLenum(unit.samplerType), &Form::samplerType);
        const std::string at =
            varying(unit.projects ? form.projectedType : form.type, text("at", n),
                    text("(", coordinates(n), ").", unit.projects ? form.projectedComponents : form.components));
        return text(unit.projects ? "textureProj(" : "texture(", fragment.sampler(form.sampler, n), ", ", at, ")");
    }

    // Tables 3.22 and 3.23.
    void writeUnit(int n) {
        const GLenum environment = key.units[n].environment, base = key.units[n].baseFormat;
        const std::string texel = text("texel", n), rgb = texel + ".rgb", alpha = texel + ".a";
        fragment.line("vec4 ", texel, " = vec4(", lookup(n), base == GL_RED ? ", 0.0, 0.0, 1.0);" : ");");
        const std::string constant = environment != GL_BLEND ? "" : fragment.uniform("constant", [n](Plan plan) {
            return plan.state.units[n].environmentColor;
        });
        const auto combine = [&](GLenum function, const char* part, const std::string& ofTexel) {
            const std::string own = text("color.", part);
            fragment.line(own, " = ",
                          function == GL_REPLACE ? ofTexel
                          : function == GL_ADD   ? text("min(", own, " + ", ofTexel, ", 1.0)")
                          : function == GL_BLEND ? text("mix(", own, ", ", constant, ".", part, ", ", ofTexel, ")")
                          : function == GL_DECAL ? text("mix(", own, ", ", ofTexel, ", ", alpha, ")")
                                                 : text(own, " * ", ofTexel),
                          ";");
        };
        if (base != GL_ALPHA) combine(environment, "rgb", rgb);
        if (base == GL_RGB || base == GL_RED || environment == GL_DECAL) return;
        combine(base == GL_INTENSITY || environment == GL_REPLACE ? environment : GL_MODULATE, "a", alpha);
    }

    // The rest of a fragment's way.

    std::string fogDistance() {
        if (key.isInWindow) return fragment.uniform("distance", [](Plan plan) { return plan.state.raster.distance; });
        const std::string depth =
            vertex.uniform("eyeDepth", [](Plan plan) { return rowOf(plan.state.modelview.top(), 2); });
        return varying("float", "fogDistance", text("abs(dot(", depth, ", position))"));
    }

    void writeFog() {
        const std::string distance = fogDistance();
        if (key.fogMode == GL_LINEAR) {
            const std::string ramp = fragment.uniform("fogRamp", [](Plan plan) {
                const Fog& fog = plan.state.fog;
                return Vec4{fog.end, fog.end == fog.start ? 1 : 1 / (fog.end - fog.start), 0, 0};
            });
            fragment.line("float clearness = (", ramp, ".x - ", distance, ") * ", ramp, ".y;");
        } else {
            const std::string density = fragment.uniform("density", [](Plan plan) { return plan.state.fog.density; });
            fragment.line("float thickness = ", density, " * ", distance, ";");
            fragment.line("float clearness = exp(-thickness", key.fogMode == GL_EXP2 ? " * thickness);" : ");");
        }
        const std::string color = fragment.uniform("fogColor", [](Plan plan) { return plan.state.fog.color; });
        fragment.line("color.rgb = mix(", color, ".rgb, color.rgb, clamp(clearness, 0.0, 1.0));");
    }

    void writeAlphaTest() {
        if (key.alphaFunction == GL_NEVER) return fragment.line("discard;");
        constexpr const char* comparisons[] = {"<", "==", "<=", ">", "!=", ">="};
        const std::string steps = fragment.uniform("alphaSteps", [](Plan plan) { return plan.alphaSteps; });
        const std::string reference =
            fragment.uniform("alphaReference", [](Plan plan) { return plan.state.alphaTest.reference; });
        fragment.line("if (!(roundEven(color.a * ", steps, ") ", comparisons[key.alphaFunction - GL_LESS],
                      " roundEven(", reference, " * ", steps, "))) discard;");
    }

    const ProgramKey& key;
    std::vector<GeneratedUniform> uniforms;
    Source vertex{uniforms}, fragment{uniforms};
};

}  // namespace

GeneratedShaders writeShaders(const ProgramKey& key) { return Writer(key).write(); }

}  // namespace lanegl::legacy
