// Limits that size arrays in several layers. getParameter reports these.
#pragma once

namespace lanegl {

inline constexpr int maxImageSize = 16384;  // of textures, renderbuffers and viewports
inline constexpr int maxLevels = 15;
inline constexpr int max3dTextureSize = 2048;
inline constexpr int maxArrayLayers = 2048;
inline constexpr int maxSamples = 4;
inline constexpr int maxDrawBuffers = 8;
inline constexpr int maxPointSize = 1024;
inline constexpr int subpixelBits = 8;

inline constexpr int maxVertexAttribs = 16;
inline constexpr int maxVaryingVectors = 31;
inline constexpr int maxDistances = 8;          // of gl_ClipDistance and gl_CullDistance together
inline constexpr int maxUniformVectors = 4096;  // in each stage
inline constexpr int maxStageTextureUnits = 32;
inline constexpr int maxTextureUnits = 2 * maxStageTextureUnits;
inline constexpr int minTexelOffset = -8;
inline constexpr int maxTexelOffset = 7;
inline constexpr int maxStageUniformBlocks = 14;
inline constexpr int maxUniformBlocks = 2 * maxStageUniformBlocks;
inline constexpr int maxUniformBlockBytes = 65536;
inline constexpr int maxFeedbackBuffers = 4;
inline constexpr int maxFeedbackComponents = 128;  // in one buffer

// Desktop OpenGL has a third stage, and must allow more varyings.
inline constexpr int maxDesktopVaryingVectors = 32;
inline constexpr int maxDesktopUniformBlocks = 3 * maxStageUniformBlocks;
inline constexpr int maxGeometryInputComponents = 128;
inline constexpr int maxGeometryOutputVertices = 256;
inline constexpr int maxGeometryTotalOutputComponents = 1024;
// Of all that a fragment shader may interpolate: with gl_ClipDistance and gl_PrimitiveID.
inline constexpr int maxVaryingRows = 4 * maxDesktopVaryingVectors + maxDistances + 4;

}  // namespace lanegl
