// compileShader and linkProgram, with their results kept in the disk cache.
#pragma once

#include <mutex>

#include "shader/cache/entry.hpp"
#include "shader/compiler.hpp"
#include "tasks/workers.hpp"

namespace lanegl {

// If the cache knows how its compilation ends, a shader is not compiled until a link that the cache does not know.
class CachedShader {
public:
    CachedShader(Stage stage, std::string source, ShaderRules rules, Workers& workers);

    bool isValid() const { return hasCompiled; }
    const std::string& log() const { return messages; }

    // Both shaders must be valid.
    static LinkResult link(const CachedShader& vertex, const CachedShader& fragment, const LinkOptions& options,
                           Workers& workers);

private:
    const CompileResult& compile() const;

    Stage stage;
    std::string source;
    ShaderRules rules;
    cache::Entry verdict;
    bool hasCompiled = false;
    std::string messages;

    mutable std::once_flag once;
    mutable CompileResult compiled;
};

}  // namespace lanegl
