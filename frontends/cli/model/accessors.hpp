// Reads a model's accessors on the CPU.
#pragma once

#include <cstdint>
#include <span>

#include "cli/model/model.hpp"

namespace lanegl::cli {

size_t elementBytes(const Accessor& accessor);

// Throws unless the accessor has a valid format and lies inside its buffer.
void checkAccessor(std::span<const Bytes> buffers, const Accessor& accessor);

// Throws unless the accessor holds unsigned whole numbers, one to an element.
std::vector<uint32_t> decodeIndices(std::span<const Bytes> buffers, const Accessor& accessor);

// As a vertex shader would see the elements: components that are not stored come from (0, 0, 0, 1).
std::vector<glm::vec4> decodeVectors(std::span<const Bytes> buffers, const Accessor& accessor);
std::vector<glm::vec4> decodeVectors(std::span<const Bytes> buffers, const Accessor& accessor,
                                     std::span<const uint32_t> indices);

}  // namespace lanegl::cli
