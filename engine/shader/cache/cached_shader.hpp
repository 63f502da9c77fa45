// compileShader and linkProgram, with their results kept in the disk cache.
#pragma once

#include "platform/workers.hpp"
#include "shader/compiler.hpp"

namespace lanegl {

// If the cache knows how its compilation ends, a shader is not compiled until a link that the cache does not know.
class CachedShader {
public:
    // Starts to compile in the background.
    CachedShader(Stage stage, std::string source, ShaderRules rules, Workers& workers);

    // Whether the two below would return at once.
    bool isReady() const;
    bool isValid() const;
    const std::string& log() const;

    // Empty unless it is valid.
    std::string translatedSource() const;

    // At least one shader, and all valid.
    static LinkResult link(const std::vector<const CachedShader*>& shaders, const LinkOptions& options);

private:
    class Compilation;
    std::shared_ptr<Compilation> compilation;
};

}  // namespace lanegl
