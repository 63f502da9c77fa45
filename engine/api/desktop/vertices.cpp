// Vertex input, buffers and draws.
#include "desktop/parts.hpp"

namespace lanegl::desktop {

bool* vertexCapability(ContextState&, GLenum) { return nullptr; }

OptionalValue vertexParameter(ContextState&, GLenum) { return {}; }

std::vector<EntryPoint> vertexEntryPoints() { return {}; }

}  // namespace lanegl::desktop
