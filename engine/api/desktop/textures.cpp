// Textures and samplers.
#include "desktop/parts.hpp"

namespace lanegl::desktop {

bool* textureCapability(ContextState&, GLenum) { return nullptr; }

OptionalValue textureParameter(ContextState&, GLenum) { return {}; }

std::vector<EntryPoint> textureEntryPoints() { return {}; }

}  // namespace lanegl::desktop
