// Geometry shaders and transform feedback.
#include "desktop/parts.hpp"

namespace lanegl::desktop {

bool* geometryCapability(ContextState&, GLenum) { return nullptr; }

OptionalValue geometryParameter(ContextState&, GLenum) { return {}; }

std::vector<EntryPoint> geometryEntryPoints() { return {}; }

}  // namespace lanegl::desktop
