#pragma once

#include <napi.h>

namespace lanegl::node {

// Adds the functions that read and write image files. lib/addon.js gives their signatures.
void exportImageFiles(Napi::Env env, Napi::Object exports);

}  // namespace lanegl::node
