#include "render/programs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "glsl.hpp"
#include "model/error.hpp"
#include "render/panorama.hpp"

namespace lanegl::scene {
namespace {

constexpr std::string_view userUniforms[] = {"modelView",          "projection",  "normalMatrix",    "viewToModel",
                                             "pointSize",          "resolution",  "baseColorFactor", "baseColorMap",
                                             "baseColorTransform", "alphaCutoff", "nodeId"};

std::string preamble(const char* varying, const std::string& macros) {
    return fmt::format("#version 300 es\n#define VARYING {}\n{}{}", varying, macros, glsl::varyings_glsl);
}

// A texel stays white unless READ_TEXELS sets it.
std::string textureDeclarations() {
    std::string text;
    for (const SlotBinding& slot : slotBindings)
        text += fmt::format("uniform highp sampler2D {0}Map; uniform mat3 {0}Transform; vec4 {0}Texel = vec4(1.0);\n",
                            slot.name);
    return text;
}

// Turns each "ERROR: 0:12: cause" into "name:12: cause".
std::string withFileName(std::string log, const std::string& name) {
    constexpr std::string_view prefix = "ERROR: 0";
    for (size_t at = log.find(prefix); at != log.npos; at = log.find(prefix, at + name.size()))
        log.replace(at, prefix.size(), name);
    return log;
}

std::string userFileNames(const Look& look) {
    std::vector<std::string> names;
    for (const auto* file : {&look.vertexShader, &look.fragmentShader})
        if (*file) names.push_back((*file)->name);
    return fmt::format("{}", fmt::join(names, " and "));
}

template <class Names>
void checkActive(Context& gl, WebGLProgram program, GLenum count, decltype(&Context::getActiveUniform) describe,
                 const Names& known) {
    for (GLuint i = 0; i < GLuint(gl.getProgramParameter(program, count)); ++i) {
        const std::string name = (gl.*describe)(program, i)->name;
        if (!name.starts_with("gl_") && std::ranges::count(known, name) == 0)
            throw Error("nothing sets \"{}\": the choice is {}", name, fmt::join(known, ", "));
    }
}

}  // namespace

void Programs::select(const Look& chosen) {
    // Uniforms carry the rest.
    selected = {chosen.environment, chosen.fixedStudio, chosen.vertexShader, chosen.fragmentShader};
    // Every panorama is sampled alike, and none is kept alive here.
    static const auto anyPanorama = std::make_shared<const Panorama>();
    if (selected.environment) selected.environment = anyPanorama;
    number = std::ranges::find(looks, selected) - looks.begin();
    if (number < looks.size()) return;
    looks.push_back(selected);
    if (selected.vertexShader || selected.fragmentShader) checkUserShaders();
}

WebGLProgram Programs::variant(Stage::Kind stage, const std::string& macros) {
    WebGLProgram& program = programs[{number, stage, macros}];
    if (!program) program = link(vertexSource(macros), fragmentSource(stage, macros));
    return program;
}

WebGLProgram Programs::filter(std::initializer_list<const char*> fragmentSources, const char* vertexSource) {
    WebGLProgram& program = filters[fragmentSources];
    if (program) return program;
    return program = link(vertexSource ? vertexSource : glsl::cover_vert,
                          fmt::format("{}{}", glsl::filter_glsl, fmt::join(fragmentSources, "")));
}

std::string Programs::vertexSource(const std::string& macros) const {
    return selected.vertexShader ? selected.vertexShader->text : preamble("out", macros) + glsl::model_vert;
}

std::string Programs::fragmentSource(Stage::Kind stage, const std::string& macros) const {
    static const std::string material = textureDeclarations() + glsl::material_glsl + glsl::srgb_glsl;
    const std::string start = preamble("in", macros) + material;
    if (stage == Stage::Surfaces) return start + glsl::surface_frag;
    if (stage == Stage::Occluders) return start + glsl::occluder_frag;
    if (stage == Stage::Heights) return start + glsl::heights_frag;
    if (selected.fragmentShader) return selected.fragmentShader->text;
    const std::string light = selected.environment   ? glsl::environment_glsl
                              : selected.fixedStudio ? std::string("#define ALL_ROUND\n") + glsl::studio_glsl
                                                     : glsl::studio_glsl;
    return start + light + glsl::shading_glsl + glsl::lights_glsl + glsl::display_glsl + glsl::transmission_glsl +
           glsl::layers_glsl + glsl::openness_map_glsl + glsl::model_frag;
}

WebGLProgram Programs::link(const std::string& vertexSource, const std::string& fragmentSource) {
    const WebGLProgram program = gl.createProgram();
    const auto attach = [&](GLenum type, const std::string& source) {
        const WebGLShader shader = gl.createShader(type);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    };
    attach(gl.VERTEX_SHADER, vertexSource);
    attach(gl.FRAGMENT_SHADER, fragmentSource);
    for (GLuint location = 0; location < std::size(vertexInputs); ++location)
        gl.bindAttribLocation(program, location, vertexInputs[location]);
    gl.linkProgram(program);
    return program;
}

void Programs::use(WebGLProgram program) {
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw Error("{}", failureOf(program));
    gl.useProgram(program);
}

std::string Programs::failureOf(WebGLProgram program) const {
    std::string log;
    for (const WebGLShader shader : gl.getAttachedShaders(program)) {
        if (gl.getShaderParameter(shader, gl.COMPILE_STATUS)) continue;
        const bool isVertex = GLenum(gl.getShaderParameter(shader, gl.SHADER_TYPE)) == gl.VERTEX_SHADER;
        const std::optional<ShaderFile>& file = isVertex ? selected.vertexShader : selected.fragmentShader;
        const bool isUsers = file && file->text == gl.getShaderSource(shader);
        log += withFileName(gl.getShaderInfoLog(shader), isUsers ? file->name : "a built-in shader");
    }
    if (log.empty()) {
        const std::string names = userFileNames(selected);
        log = fmt::format("cannot link {}: {}", names.empty() ? "the shaders" : names, gl.getProgramInfoLog(program));
    }
    return log.erase(log.find_last_not_of('\n') + 1);
}

void Programs::checkUserShaders() {
    // It reads no uniform, so those of the program are the user's.
    const std::string blank = "#version 300 es\nout lowp vec4 pixel; void main() { pixel = vec4(0); }";
    const std::string plain = preamble("out", userVaryings) + glsl::model_vert;
    const WebGLProgram program = link(selected.vertexShader ? selected.vertexShader->text : plain,
                                      selected.fragmentShader ? selected.fragmentShader->text : blank);
    use(program);
    concerning(userFileNames(selected), [&] {
        checkActive(gl, program, gl.ACTIVE_UNIFORMS, &Context::getActiveUniform, userUniforms);
        checkActive(gl, program, gl.ACTIVE_ATTRIBUTES, &Context::getActiveAttrib, vertexInputs);
    });
}

}  // namespace lanegl::scene
