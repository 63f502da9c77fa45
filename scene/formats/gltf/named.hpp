#pragma once

#include <optional>

#include "formats/json.hpp"

namespace lanegl::scene::gltf {

// No picture depends on it, so one of another type is no fault.
inline std::string nameOf(const Json& json) { return std::string(json["name"].isText() ? json["name"].text() : ""); }

// The index of the object whose name is `wanted`, or else whose index it is.
std::optional<size_t> findNamed(std::span<const Json> objects, std::string_view wanted);
std::optional<size_t> findNamed(std::span<const std::string_view> names, std::string_view wanted);

// The same, but if there is none, the error lists those that there are. `kind` is what it calls one.
size_t chooseNamed(std::span<const Json> objects, std::string_view wanted, std::string_view kind);
size_t chooseNamed(std::span<const std::string_view> names, std::string_view wanted, std::string_view kind);

}  // namespace lanegl::scene::gltf
