#pragma once

#include <lanegl/scene/info.hpp>

#include "api/loaded_model.hpp"

namespace lanegl::scene {

// Adds what the model holds to `info`.
void describe(LoadedModel& loaded, SceneInfo& info);

}  // namespace lanegl::scene
