// Setting and querying the parameters of textures and samplers.
#include <climits>
#include <cmath>

#include "gl/context/context_state.hpp"
#include "gl/textures/calls.hpp"
#include "gl/textures/texture.hpp"
#include "kernels/desktop_gl.hpp"

namespace lanegl::core {
namespace {

// A parameter that holds an integer or an enumerant takes a float by rounding it.
int toInteger(double value) { return int(std::round(std::fmin(std::fmax(value, INT_MIN), INT_MAX))); }

// Calls use(field, rule) for the parameter of that name, and says whether the context has one. The rule turns an
// argument into a value for the field, or refuses it.
template <class Use>
bool visitSamplerParameter(const ContextState& gl, SamplerState& state, GLenum name, const Use& use) {
    const auto offer = [&](Feature feature, auto& field, const auto& rule) {
        if (gl.has(feature)) use(field, rule);
        return gl.has(feature);
    };
    const auto oneOf = [](auto... choices) {
        return [=](double value) { return requireOneOf("value", GLenum(toInteger(value)), choices...); };
    };
    const auto wrapWith = [&](Feature feature, GLenum mode) { return gl.has(feature) ? mode : GL_REPEAT; };
    const auto wrap =
        oneOf(GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT, wrapWith(Feature::MirrorClamp, GL_MIRROR_CLAMP_TO_EDGE),
              wrapWith(Feature::Desktop, GL_CLAMP_TO_BORDER), wrapWith(Feature::Legacy, GL_CLAMP));
    const auto anyFloat = [](double value) { return float(value); };
    const auto anisotropy = [](double value) {
        if (!std::isgreaterequal(value, 1)) fail(GL_INVALID_VALUE, "TEXTURE_MAX_ANISOTROPY_EXT must be at least 1");
        return float(value);
    };

    switch (name) {
        case GL_TEXTURE_MAG_FILTER: return offer(Feature::Base, state.magFilter, oneOf(GL_NEAREST, GL_LINEAR));
        case GL_TEXTURE_MIN_FILTER:
            return offer(Feature::Base, state.minFilter,
                         oneOf(GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
                               GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR));
        case GL_TEXTURE_WRAP_S: return offer(Feature::Base, state.wrap[0], wrap);
        case GL_TEXTURE_WRAP_T: return offer(Feature::Base, state.wrap[1], wrap);
        case GL_TEXTURE_WRAP_R: return offer(Feature::Es3, state.wrap[2], wrap);
        case GL_TEXTURE_MIN_LOD: return offer(Feature::Es3, state.minLod, anyFloat);
        case GL_TEXTURE_MAX_LOD: return offer(Feature::Es3, state.maxLod, anyFloat);
        case GL_TEXTURE_LOD_BIAS: return offer(Feature::Desktop, state.lodBias, anyFloat);
        case GL_TEXTURE_MAX_ANISOTROPY_EXT: return offer(Feature::Anisotropy, state.maxAnisotropy, anisotropy);
        case GL_TEXTURE_COMPARE_MODE:
            return offer(Feature::Es3, state.compareMode, oneOf(GL_NONE, GL_COMPARE_REF_TO_TEXTURE));
        case GL_TEXTURE_COMPARE_FUNC:
            return offer(Feature::Es3, state.compareFunction,
                         oneOf(GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS));
        default: return false;
    }
}

// The same for what a texture has and a sampler has not.
template <class Use>
bool visitImageParameter(const ContextState& gl, TextureObject& texture, GLenum name, const Use& use) {
    if (isOneOf(name, GL_TEXTURE_BASE_LEVEL, GL_TEXTURE_MAX_LEVEL) && gl.has(Feature::Es3)) {
        use(name == GL_TEXTURE_BASE_LEVEL ? texture.baseLevel : texture.maxLevel, [](double value) {
            requireNotNegative("value", toInteger(value));
            return toInteger(value);
        });
        return true;
    }
    if (name >= GL_TEXTURE_SWIZZLE_R && name <= GL_TEXTURE_SWIZZLE_A && gl.has(Feature::NativeEs3)) {
        use(texture.swizzle[name - GL_TEXTURE_SWIZZLE_R], [](double value) {
            return requireOneOf("value", GLenum(toInteger(value)), GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO,
                                GL_ONE);
        });
        return true;
    }
    if (name == Enumerants::DEPTH_STENCIL_TEXTURE_MODE_WEBGL && gl.has(Feature::StencilTexturing)) {
        use(texture.depthStencilMode, [](double value) {
            return requireOneOf("value", GLenum(toInteger(value)), GL_DEPTH_COMPONENT, Enumerants::STENCIL_INDEX_WEBGL);
        });
        return true;
    }
    if (name == GL_DEPTH_TEXTURE_MODE && gl.has(Feature::Legacy)) {
        use(texture.depthMode, [](double value) {
            return requireOneOf("value", GLenum(toInteger(value)), GL_RED, GL_LUMINANCE, GL_INTENSITY, GL_ALPHA);
        });
        return true;
    }
    return false;
}

void setParameter(const ContextState& gl, SamplerState& state, GLenum name, double value) {
    const auto set = [&](auto& field, const auto& rule) { field = rule(value); };
    if (!visitSamplerParameter(gl, state, name, set)) failEnum("name", name);
}

Value queryParameter(const ContextState& gl, SamplerState& state, GLenum name) {
    Value answer;
    if (!visitSamplerParameter(gl, state, name, [&](auto field, const auto&) { answer = field; }))
        failEnum("name", name);
    return answer;
}

void setTextureParameter(ContextState& gl, GLenum target, GLenum name, double value) {
    TextureObject& texture = activeTextureOf(gl, textureTarget(gl, target));
    const auto set = [&](auto& field, const auto& rule) {
        const auto checked = rule(value);
        if (std::exchange(field, checked) != checked) texture.changed();
    };
    if (!visitImageParameter(gl, texture, name, set)) setParameter(gl, texture.sampling, name, value);
}

SamplerState& stateOf(ContextState& gl, SamplerHandle sampler) {
    gl.noteObjectChange();
    if (!sampler) fail(GL_INVALID_OPERATION, "sampler must not be null");
    return gl.group->samplers.get(sampler)->state;
}

}  // namespace

void texParameterf(ContextState& gl, GLenum target, GLenum name, GLfloat value) {
    setTextureParameter(gl, target, name, value);
}

void texParameteri(ContextState& gl, GLenum target, GLenum name, GLint value) {
    setTextureParameter(gl, target, name, value);
}

Value getTexParameter(ContextState& gl, GLenum target, GLenum name) {
    TextureObject& texture = activeTextureOf(gl, textureTarget(gl, target));
    if (name == GL_TEXTURE_IMMUTABLE_FORMAT && gl.has(Feature::Es3)) return texture.immutableLevels > 0;
    if (name == GL_TEXTURE_IMMUTABLE_LEVELS && gl.has(Feature::Es3)) return GLuint(texture.immutableLevels);
    Value answer;
    if (visitImageParameter(gl, texture, name, [&](auto field, const auto&) { answer = field; })) return answer;
    return queryParameter(gl, texture.sampling, name);
}

void samplerParameterf(ContextState& gl, SamplerHandle sampler, GLenum name, GLfloat value) {
    gl.require(Feature::Es3);
    setParameter(gl, stateOf(gl, sampler), name, value);
}

void samplerParameteri(ContextState& gl, SamplerHandle sampler, GLenum name, GLint value) {
    gl.require(Feature::Es3);
    setParameter(gl, stateOf(gl, sampler), name, value);
}

Value getSamplerParameter(ContextState& gl, SamplerHandle sampler, GLenum name) {
    gl.require(Feature::Es3);
    return queryParameter(gl, stateOf(gl, sampler), name);
}

}  // namespace lanegl::core
