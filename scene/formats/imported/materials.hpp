#pragma once

#include "formats/imported/message.hpp"
#include "formats/source.hpp"

namespace lanegl::scene::imported {

// Gives the primitives materials in place of finishes, by the rules for MTL, and makes their colours linear. Only the
// textures that are drawn are loaded.
void addMaterials(Import& import, Source& source);

}  // namespace lanegl::scene::imported
