// Chooses the type that an attribute is stored in, and measures what it loses.
#pragma once

#include "cli/pack/vertices.hpp"

namespace lanegl::cli::pack {

// The bytes that an attribute takes in a vertex. Each starts on a multiple of 4, as glTF requires and GPUs prefer.
size_t paddedBytes(const NamedAttribute& attribute);

// The type and flags of `choice`, with the name and size that the column needs. Throws if that WebGL lacks them.
NamedAttribute fitted(const Column& column, NamedAttribute choice, int webglVersion);

// Of the types that take the fewest bytes and stay within the tolerance, the one with the smallest error. A value that
// comes back as its nearest float is within any tolerance.
NamedAttribute smallestWithin(const Column& column, double tolerance, int webglVersion);

// The largest difference between a value of the column and what a shader gets for it.
double largestError(const Column& column, const NamedAttribute& attribute);

// How many values lie outside the range of the type, by more than the rounding of a float.
size_t countClamped(const Column& column, const NamedAttribute& attribute);

}  // namespace lanegl::cli::pack
