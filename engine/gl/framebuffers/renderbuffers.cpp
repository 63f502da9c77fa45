// Renderbuffers, and the sample counts that their formats can have.
#include "gl/context/context_state.hpp"
#include "gl/context/object_to_bind.hpp"
#include "gl/framebuffers/calls.hpp"
#include "gl/framebuffers/framebuffer.hpp"
#include "gl/textures/format_rules.hpp"

namespace lanegl::core {
namespace {

RenderbufferObject& boundRenderbuffer(const ContextState& gl, GLenum target) {
    requireOneOf("target", target, GL_RENDERBUFFER);
    if (!gl.images.renderbuffer) fail(GL_INVALID_OPERATION, "no renderbuffer is bound");
    return *gl.images.renderbuffer;
}

int mostSamples(const ContextState& gl, const TexelFormat& format, GLenum internalFormat) {
    if (internalFormat == GL_DEPTH_STENCIL && gl.has(Feature::WebGlOnly)) return 0;
    return format.isColor() && format.isInteger() && !gl.follows(rule::multisampledIntegers) ? 0 : maxSamples;
}

void defineStorage(ContextState& gl, GLenum target, int samples, GLenum internalFormat, int width, int height) {
    gl.noteObjectChange();
    RenderbufferObject& renderbuffer = boundRenderbuffer(gl, target);
    const TexelFormat* format = renderbufferFormat(gl, internalFormat);
    if (!format) failEnum("internalFormat", internalFormat);
    for (const auto& [argument, size] : {std::pair{"width", width}, {"height", height}}) {
        if (size < 0 || size > maxImageSize)
            fail(GL_INVALID_VALUE, argument, " is ", size, ", but must be from 0 to ", maxImageSize);
    }
    requireNotNegative("samples", samples);
    if (const int most = mostSamples(gl, *format, internalFormat); samples > most) {
        fail(gl.follows(rule::sampleLimitIsOfValues) ? GL_INVALID_VALUE : GL_INVALID_OPERATION, "samples is ", samples,
             ", but the most for this format is ", most);
    }

    const ImageShape shape{.width = width, .height = height, .samples = samples > 0 ? maxSamples : 1};
    const bool isRenamed = internalFormat == GL_DEPTH_STENCIL && gl.has(Feature::WebGl2Only);
    renderbuffer.image = {blankImage(gl, *format, shape), isRenamed ? format->name : internalFormat};
    ++renderbuffer.revision;
}

}  // namespace

RenderbufferHandle createRenderbuffer(ContextState& gl) { return handleOf(gl.group->renderbuffers.create()); }

void deleteRenderbuffer(ContextState& gl, RenderbufferHandle renderbuffer) {
    gl.noteObjectChange();
    const auto object = gl.group->renderbuffers.remove(renderbuffer);
    if (!object) return;
    if (gl.images.renderbuffer == object) gl.images.renderbuffer = nullptr;
    detachFromBoundFramebuffers(gl, *object);
}

bool isRenderbuffer(ContextState& gl, RenderbufferHandle renderbuffer) {
    return gl.group->renderbuffers.isBound(renderbuffer);
}

void bindRenderbuffer(ContextState& gl, GLenum target, RenderbufferHandle renderbuffer) {
    requireOneOf("target", target, GL_RENDERBUFFER);
    gl.images.renderbuffer = objectToBind(gl, gl.group->renderbuffers, renderbuffer);
    if (renderbuffer) gl.images.renderbuffer->wasBound = true;
}

void renderbufferStorage(ContextState& gl, GLenum target, GLenum internalFormat, GLsizei width, GLsizei height) {
    defineStorage(gl, target, 0, internalFormat, width, height);
}

void renderbufferStorageMultisample(ContextState& gl, GLenum target, GLsizei samples, GLenum internalFormat,
                                    GLsizei width, GLsizei height) {
    gl.require(Feature::Es3);
    defineStorage(gl, target, samples, internalFormat, width, height);
}

Value getRenderbufferParameter(ContextState& gl, GLenum target, GLenum name) {
    const DefinedImage& image = boundRenderbuffer(gl, target).image;
    const ImageShape shape = image.storage ? image.storage->shape : ImageShape();
    if (name == GL_RENDERBUFFER_WIDTH) return shape.width;
    if (name == GL_RENDERBUFFER_HEIGHT) return shape.height;
    if (name == GL_RENDERBUFFER_INTERNAL_FORMAT)
        return !image.storage && gl.follows(rule::unsizedInitialRenderbuffers) ? Enumerants::RGBA
                                                                               : image.internalFormat;
    if (name == GL_RENDERBUFFER_SAMPLES && gl.has(Feature::Es3)) return shape.samples > 1 ? shape.samples : 0;
    if (name < GL_RENDERBUFFER_RED_SIZE || name > GL_RENDERBUFFER_STENCIL_SIZE) failEnum("name", name);
    return channelBits(image.storage.get(), int(name - GL_RENDERBUFFER_RED_SIZE));
}

Value getInternalformatParameter(ContextState& gl, GLenum target, GLenum internalFormat, GLenum name) {
    gl.require(Feature::Es3);
    requireOneOf("target", target, GL_RENDERBUFFER);
    // The unsized formats count as renderable, though no renderbuffer can have them.
    const bool isUnsized = isOneOf(internalFormat, GL_RGB, GL_RGBA);
    const TexelFormat* format = renderbufferFormat(gl, internalFormat);
    if (!format && !isUnsized) failEnum("internalFormat", internalFormat);

    std::vector<GLint> counts;
    if (format && mostSamples(gl, *format, internalFormat) > 0) counts.push_back(maxSamples);
    if (name == GL_NUM_SAMPLE_COUNTS && gl.has(Feature::Native)) return GLint(counts.size());
    requireOneOf("name", name, GL_SAMPLES);
    return Value::listOf(counts);
}

}  // namespace lanegl::core
