#include "legacy/program_cache.hpp"

#include "gl/context/context_state.hpp"
#include "shader/cache/cached_shader.hpp"

namespace lanegl::legacy {
namespace {

using namespace core;

// A scene needs a few dozen. Past this the cache starts afresh, and the disk cache makes that cheap.
constexpr size_t maxPrograms = 512;

std::shared_ptr<ProgramObject> link(ContextState& gl, const GeneratedShaders& sources) {
    const Renderer& renderer = gl.renderer();
    const Reservation::Scope scope(gl.group->shaderMemory);
    const ShaderRules rules{.isRestricted = false, .extensions = {Feature::ClipCullDistance}};
    const auto vertex = std::make_shared<CachedShader>(Stage::Vertex, sources.vertex, rules, renderer.workers());
    const auto fragment = std::make_shared<CachedShader>(Stage::Fragment, sources.fragment, rules, renderer.workers());
    const auto linkBoth = [vertex, fragment]() -> LinkResult {
        if (!fragment->isValid() || !vertex->isValid()) return {.log = vertex->log() + fragment->log()};
        return CachedShader::link({vertex.get(), fragment.get()}, {});
    };
    const auto executable = std::make_shared<Executable>(linkBoth, renderer.isa(), renderer.workers());
    if (!executable->isLinked())
        fail(GL_INVALID_OPERATION, "the program for this state does not link: ", executable->log());

    auto program = std::make_shared<ProgramObject>();
    program->binary = std::make_shared<ProgramBinary>(executable);
    program->isLinked = true;
    return program;
}

}  // namespace

ProgramCache::Program ProgramCache::make(ContextState& gl, const ProgramKey& key) {
    GeneratedShaders shaders = writeShaders(key);
    Program program{link(gl, shaders)};
    const ProgramBinary& binary = *program.object->binary;
    for (GeneratedUniform& uniform : shaders.uniforms)
        if (const std::optional<int> index = binary.findUniform(uniform.name))
            program.uniforms.push_back({binary.interface.uniforms[*index].word, std::move(uniform.store)});
    return program;
}

const ProgramCache::Programs::value_type& ProgramCache::find(ContextState& gl, const ProgramKey& key) {
    if (const auto found = programs.find(key); found != programs.end()) return *found;
    latest = nullptr;
    if (programs.size() == maxPrograms) programs.clear();
    return *programs.emplace(key, make(gl, key)).first;
}

const std::shared_ptr<ProgramObject>& ProgramCache::prepare(ContextState& gl, const DrawPlan& plan) {
    if (!latest || !Equal()(latest->first, plan.key)) {
        gl.packet.invalidate();
        latest = &find(gl, plan.key);
    }
    const Program& program = latest->second;
    uint32_t* words = program.object->binary->uniformWords.data();
    for (const Program::Uniform& uniform : program.uniforms) uniform.store(plan, words + uniform.word);
    return program.object;
}

}  // namespace lanegl::legacy
