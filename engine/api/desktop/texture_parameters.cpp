// The parameters of textures and samplers: those that are vectors, and what some targets cannot have.
#include <bit>
#include <climits>

#include "desktop/texture_calls.hpp"
#include "gl/textures/calls.hpp"

namespace lanegl::desktop {
namespace {

// The calls with an I in their names take and give a border colour's integers as they are.
enum class Integers { Normalized, Exact };

using BorderColor = decltype(SamplerState::borderColor);

template <Integers integers, class T>
BorderColor borderColorAt(const T* values) {
    BorderColor color;
    std::transform(values, values + color.size(), color.begin(), [](T value) {
        if constexpr (std::is_integral_v<T> && integers == Integers::Normalized)
            return std::bit_cast<uint32_t>(float(std::max(value / double(INT_MAX), -1.0)));
        else
            return std::bit_cast<uint32_t>(value);
    });
    return color;
}

template <Integers integers>
Value answerOf(const BorderColor& color) {
    if (integers == Integers::Exact) return Value::listOf(color);
    return {Value::Kind::Fraction, std::bit_cast<std::array<float, 4>>(color), true};
}

TextureObject& textureWithParameters(ContextState& gl, GLenum targetName) {
    const TextureTarget& target = textureTarget(gl, targetName);
    if (target.isBuffer()) failEnum("target", targetName);
    return activeTextureOf(gl, target);
}

bool belongsToImages(GLenum name) {
    return isOneOf(name, GL_TEXTURE_BASE_LEVEL, GL_TEXTURE_MAX_LEVEL, GL_DEPTH_STENCIL_TEXTURE_MODE,
                   GL_DEPTH_TEXTURE_MODE) ||
           (name >= GL_TEXTURE_SWIZZLE_R && name <= GL_TEXTURE_SWIZZLE_RGBA);
}

void requireSettable(const TextureTarget& target, GLenum name, double given) {
    const double value = std::round(given);
    if (target.isMultisampled() && !belongsToImages(name))
        fail(GL_INVALID_ENUM, "name is ", Hex{name}, ", but a multisample texture has no sampler state");
    if (name == GL_TEXTURE_BASE_LEVEL && value > 0 && !target.hasMipmaps())
        fail(GL_INVALID_OPERATION, "TEXTURE_BASE_LEVEL must be 0 for target ", Hex{target.name});
    if (!target.isRectangle()) return;
    if (name == GL_TEXTURE_MIN_FILTER && value != GL_NEAREST && value != GL_LINEAR)
        fail(GL_INVALID_ENUM, "a rectangle texture's TEXTURE_MIN_FILTER must be NEAREST or LINEAR");
    if (isOneOf(name, GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R) &&
        (value == GL_REPEAT || value == GL_MIRRORED_REPEAT || value == GL_MIRROR_CLAMP_TO_EDGE))
        fail(GL_INVALID_ENUM, "a rectangle texture can neither repeat nor be mirrored");
}

template <class T>
void texParameter(ContextState& gl, GLenum target, GLenum name, T value) {
    requireSettable(*textureWithParameters(gl, target).target, name, value);
    if constexpr (std::is_integral_v<T>)
        texParameteri(gl, target, name, GLint(value));
    else
        texParameterf(gl, target, name, value);
}

template <class T>
void setSwizzles(ContextState& gl, GLenum target, const T* values) {
    TextureObject& texture = textureWithParameters(gl, target);
    const std::array<GLenum, 4> before = texture.swizzle;
    try {
        for (int channel = 0; channel < 4; ++channel)
            texParameter(gl, target, GL_TEXTURE_SWIZZLE_R + channel, values[channel]);
    } catch (const GlError&) {
        texture.swizzle = before;
        throw;
    }
}

template <class T, Integers integers = Integers::Normalized>
void texParameters(ContextState& gl, GLenum target, GLenum name, const T* values) {
    if (name == GL_TEXTURE_SWIZZLE_RGBA) return setSwizzles(gl, target, values);
    if (name != GL_TEXTURE_BORDER_COLOR) return texParameter(gl, target, name, *values);
    TextureObject& texture = textureWithParameters(gl, target);
    requireSettable(*texture.target, name, 0);
    texture.sampling.borderColor = borderColorAt<integers>(values);
}

template <class T, Integers integers = Integers::Normalized>
void samplerParameters(ContextState& gl, SamplerHandle sampler, GLenum name, const T* values) {
    if (name == GL_TEXTURE_BORDER_COLOR) {
        gl.noteObjectChange();
        gl.group->samplers.at(sampler).state.borderColor = borderColorAt<integers>(values);
    } else if constexpr (std::is_integral_v<T>) {
        samplerParameteri(gl, sampler, name, GLint(*values));
    } else {
        samplerParameterf(gl, sampler, name, *values);
    }
}

template <Integers integers = Integers::Normalized>
Value textureAnswer(ContextState& gl, GLenum target, GLenum name) {
    const TextureObject& texture = textureWithParameters(gl, target);
    if (name == GL_TEXTURE_BORDER_COLOR) return answerOf<integers>(texture.sampling.borderColor);
    return name == GL_TEXTURE_SWIZZLE_RGBA ? Value::listOf(texture.swizzle) : getTexParameter(gl, target, name);
}

template <Integers integers = Integers::Normalized>
Value samplerAnswer(ContextState& gl, SamplerHandle sampler, GLenum name) {
    if (name != GL_TEXTURE_BORDER_COLOR) return getSamplerParameter(gl, sampler, name);
    return answerOf<integers>(gl.group->samplers.at(sampler).state.borderColor);
}

}  // namespace

std::vector<EntryPoint> textureParameterEntryPoints() {
    using enum Integers;
    return {
        LANEGL_ENTRY(glGetSamplerParameterIiv, storeAnswer<samplerAnswer<Exact>, GLint>),
        LANEGL_ENTRY(glGetSamplerParameterIuiv, storeAnswer<samplerAnswer<Exact>, GLuint>),
        LANEGL_ENTRY(glGetSamplerParameterfv, storeAnswer<samplerAnswer<>, GLfloat>),
        LANEGL_ENTRY(glGetSamplerParameteriv, storeAnswer<samplerAnswer<>, GLint>),
        LANEGL_ENTRY(glGetTexParameterIiv, storeAnswer<textureAnswer<Exact>, GLint>),
        LANEGL_ENTRY(glGetTexParameterIuiv, storeAnswer<textureAnswer<Exact>, GLuint>),
        LANEGL_ENTRY(glGetTexParameterfv, storeAnswer<textureAnswer<>, GLfloat>),
        LANEGL_ENTRY(glGetTexParameteriv, storeAnswer<textureAnswer<>, GLint>),
        LANEGL_ENTRY(glSamplerParameterIiv, samplerParameters<GLint, Exact>),
        LANEGL_ENTRY(glSamplerParameterIuiv, samplerParameters<GLuint, Exact>),
        LANEGL_ENTRY(glSamplerParameterfv, samplerParameters<GLfloat>),
        LANEGL_ENTRY(glSamplerParameteriv, samplerParameters<GLint>),
        LANEGL_ENTRY(glTexParameterIiv, texParameters<GLint, Exact>),
        LANEGL_ENTRY(glTexParameterIuiv, texParameters<GLuint, Exact>),
        LANEGL_ENTRY(glTexParameterf, texParameter<GLfloat>),
        LANEGL_ENTRY(glTexParameterfv, texParameters<GLfloat>),
        LANEGL_ENTRY(glTexParameteri, texParameter<GLint>),
        LANEGL_ENTRY(glTexParameteriv, texParameters<GLint>),
    };
}

}  // namespace lanegl::desktop
