// Where the dialects treat the same call differently. Code asks `gl.follows(rule::name)`, and never which dialect it
// has.
#pragma once

#include "features/feature.hpp"

namespace lanegl::core {

struct Rule {
    Dialects dialects;
};

namespace rule {

// ---- Contexts and objects

// Deleting an object twice is harmless, and using a deleted one is INVALID_OPERATION.
inline constexpr Rule objectsAreHandles{inWebGl};
// An OpenGL ES program may still write to a mapped buffer, and its other contexts share the objects.
inline constexpr Rule lossFreesObjects{inWebGl};
// Otherwise an active query only loses its name.
inline constexpr Rule deletionEndsQuery{inWebGl};
// The timeout of clientWaitSync has a limit.
inline constexpr Rule boundedClientWait{inWebGl};
// Otherwise binding an unused name makes its object.
inline constexpr Rule generatedNamesOnly{inGlCore};
inline constexpr Rule queriesMadeByBeginning{inGlLegacy};

// ---- Fixed-function state

// The colour factors cannot use both the constant colour and the constant alpha.
inline constexpr Rule oneBlendConstant{inWebGl};
inline constexpr Rule orderedDepthRange{inWebGl};
// WEBGL_polygon_mode leaves out the point mode of NV_polygon_mode.
inline constexpr Rule polygonsAsPoints{inNative};
// A draw needs the same reference and masks for both faces.
inline constexpr Rule alikeStencilFaces{inWebGl};

// ---- Buffers and draws

// A buffer holds indices or other data, for life.
inline constexpr Rule indexBuffersApart{inWebGl};
// A buffer that transform feedback writes cannot be bound anywhere else.
inline constexpr Rule exclusiveFeedbackBuffers{inWebGl};
// And fans and loops, as in OpenGL ES 3.2.
inline constexpr Rule feedbackRecordsStrips{inEs3 | inDesktop};
inline constexpr Rule feedbackRecordsIndices{inDesktop};
// Otherwise a draw records the primitives that fit, and leaves out the rest.
inline constexpr Rule feedbackMustFit{allBut(inDesktop)};
inline constexpr Rule adjacencyModes{inDesktop};
// PRIMITIVE_RESTART_FIXED_INDEX is on for good.
inline constexpr Rule alwaysRestarts{inWebGl2};
// Offsets and strides are multiples of their type's size, and not negative.
inline constexpr Rule alignedOffsets{inWebGl};
// Reading past a buffer is an error. Otherwise values are zero, and indices are left out.
inline constexpr Rule boundsCheckedDraws{inWebGl};
// Otherwise an array with none gives its generic value, and indices may be in the program's memory.
inline constexpr Rule drawsNeedBuffers{inWebGl};
// Vertex array 0 cannot be given arrays, or drawn.
inline constexpr Rule noDefaultVertexArray{inGlCore};
// Not every array of a draw may be instanced.
inline constexpr Rule perVertexArrayNeeded{inWebGl1};
// An attribute's values are floats, signed or unsigned as the shader's input is.
inline constexpr Rule matchingAttributeTypes{inWebGl2};
// The same for outputs and clear values against buffers, and for samplers against textures.
inline constexpr Rule matchingTypes{inWebGl};

// ---- Programs

// Otherwise a draw with none does nothing.
inline constexpr Rule drawsNeedProgram{inWebGl};
// Otherwise a program in use goes on with its latest good link.
inline constexpr Rule failedLinkDropsBinary{inWebGl};
// Otherwise a program that has not linked has no blocks.
inline constexpr Rule blockQueriesNeedLink{inWebGl};
// Only GLSL's characters, and no "webgl_" prefix.
inline constexpr Rule restrictedNames{inWebGl};
// WebGL's additions to and limits on GLSL ES.
inline constexpr Rule restrictedShaders{inWebGl};
// A list holds at least one element, and the null location is ignored before anything is checked.
inline constexpr Rule uniformsTakeLists{inWebGl};
inline constexpr Rule severalShadersOfAStage{inDesktop};
// A program without one draws depth and stencil alone.
inline constexpr Rule optionalFragmentShader{inDesktop};
// A program without one draws nothing. The compatibility profile would use the fixed-function stage instead.
inline constexpr Rule optionalVertexShader{inGlCore};

// ---- Textures

// Texture 0 cannot be given images or parameters.
inline constexpr Rule noDefaultTextures{inWebGl};
// Depth starts at 1, and compressed images as blocks of zeros.
inline constexpr Rule definedInitialContents{inWebGl};
// An image cannot be read and written by one call.
inline constexpr Rule noFeedbackLoops{inWebGl};
// Where null does not mean a blank image. Otherwise the call does nothing.
inline constexpr Rule nullPixelsRefused{inWebGl};
// Skipped pixels and rows count towards the row length and image height.
inline constexpr Rule strictPixelStorage{inWebGl};
// generateMipmap refuses an empty base level.
inline constexpr Rule mipmapsNeedTexels{inWebGl};
// Level 0 of an S3TC, RGTC or BPTC texture is made of whole blocks.
inline constexpr Rule wholeBlockSizes{inWebGl};
// Plain pixels can be uploaded to BPTC formats, and as in Mesa to S3TC and RGTC.
inline constexpr Rule compressingUploads{inNative};
// Float and depth textures have no unsized forms.
inline constexpr Rule sizedExtensionFormats{inWebGl2};
// Otherwise an unsized image takes other types of its format too.
inline constexpr Rule subImagesKeepType{inWebGl1};
// They have one level, and take no pixels.
inline constexpr Rule depthTexturesOnlyDrawn{inWebGl1};
// The specification allows either error for these. They count as not matching `format`.
inline constexpr Rule uploadsKnowRenderbufferFormats{inEs2};
// As OES_depth_texture and WEBGL_depth_texture have it.
inline constexpr Rule unsizedDepthIsLuminance{allBut(inDesktop)};
// Otherwise depth of a sized format is filtered only when it is compared.
inline constexpr Rule filterableDepth{inDesktop};
// A texture of one row that repeats in t is read as a 1D texture, which is faster. Its sums round differently.
inline constexpr Rule singleRowsClamp{inDesktop};
// generateMipmap also takes depth, compressed formats and those that cannot be rendered to.
inline constexpr Rule mipmapsAllThatFilters{inDesktop};

// ---- Framebuffers

inline constexpr Rule sameSizeAttachments{allBut(inEs3 | inDesktop)};
// If both are attached, they are one image.
inline constexpr Rule combinedDepthStencil{allBut(inEs2 | inDesktop)};
// An attachment has the aspects of its point, and no others.
inline constexpr Rule exactDepthStencilFormats{inWebGl1};
inline constexpr Rule distinctColorAttachments{inWebGl};
// All faces of an attached cube have one size and format.
inline constexpr Rule completeCubeAttachments{inWebGl};
inline constexpr Rule noRgb16fTargets{inWebGl2};
// Of its half-float textures, EXT_color_buffer_half_float vouches only for RGBA.
inline constexpr Rule noRgb16fTextureTargets{inEs2};
// One past the limit is INVALID_OPERATION, and not INVALID_ENUM.
inline constexpr Rule knowsEveryColorAttachment{inEs3 | inDesktop};
// Detaching checks the image's target, though there is no image.
inline constexpr Rule checkedDetachTargets{inWebGl};
// To a query of DEPTH_STENCIL_ATTACHMENT, two layers of one texture are the same. The suite demands it.
inline constexpr Rule layersShareAttachment{inWebGl};
// Otherwise a buffer that the read framebuffer lacks is passed over.
inline constexpr Rule blitNeedsSource{inWebGl};
inline constexpr Rule blitSizesFitInt{inWebGl};
// The luminance formats are INVALID_ENUM to readPixels.
inline constexpr Rule noLuminanceReads{inWebGl};
// Every format of red, green, blue and alpha, but RGB9_E5.
inline constexpr Rule rendersToEveryFormat{inDesktop};
// Whatever the texture's other levels are.
inline constexpr Rule attachesAnyLevel{inDesktop};
inline constexpr Rule multisampledIntegers{inDesktop};
// Otherwise more than MAX_SAMPLES is INVALID_OPERATION, as too many for the format.
inline constexpr Rule sampleLimitIsOfValues{inDesktop};
// A renderbuffer with no storage reports RGBA, and not RGBA4.
inline constexpr Rule unsizedInitialRenderbuffers{inDesktop};
// A buffer takes the bits of a clear colour of another type, as EXT_texture_integer needs.
inline constexpr Rule clearsWithAnyType{inDesktop};
// A blit may stay within an image, write samples, and resolve to another place or format. Of a depth-stencil format,
// only the aspect that it moves must match.
inline constexpr Rule generalBlits{inDesktop};

}  // namespace rule
}  // namespace lanegl::core
