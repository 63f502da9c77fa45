#pragma once

#include "cli/batch/options.hpp"
#include "cli/batch/record.hpp"

namespace lanegl::cli {

// What a worker does for one input: it reads, draws and writes. A failure is in the record.
Record runJob(const Input& input, const BatchOptions& options, Renderer& renderer,
              const std::filesystem::path& staging);

}  // namespace lanegl::cli
