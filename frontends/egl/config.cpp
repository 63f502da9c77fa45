// The frame buffer configurations and how a program chooses among them (EGL 1.5, section 3.4).
#include "egl/config.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "egl/attributes.hpp"
#include "egl/display.hpp"
#include "egl/entry_point.hpp"
#include "egl/unserved.hpp"

namespace lanegl::egl {
namespace {

constexpr struct {
    GLenum format;
    EGLint red, green, blue, alpha;
} colorBuffers[] = {{GL_RGBA8, 8, 8, 8, 8}, {GL_RGB8, 8, 8, 8, 0}, {GL_RGB565, 5, 6, 5, 0}};

constexpr struct {
    GLenum format;
    EGLint depth, stencil;
} depthStencilBuffers[] = {
    {GL_NONE, 0, 0}, {GL_DEPTH_COMPONENT16, 16, 0}, {GL_DEPTH_COMPONENT24, 24, 0}, {GL_DEPTH24_STENCIL8, 24, 8}};

constexpr EGLint sampleCounts[] = {0, 4};

constexpr auto configs = [] {
    std::array<Config, std::size(colorBuffers) * std::size(depthStencilBuffers) * std::size(sampleCounts)> all{};
    EGLint count = 0;
    for (const auto& [colorFormat, red, green, blue, alpha] : colorBuffers) {
        for (const auto& [depthStencilFormat, depth, stencil] : depthStencilBuffers) {
            for (const EGLint samples : sampleCounts) {
                all[count] = {.id = count + 1,
                              .colorFormat = colorFormat,
                              .depthStencilFormat = depthStencilFormat,
                              .bufferBits = red + green + blue + alpha,
                              .redBits = red,
                              .greenBits = green,
                              .blueBits = blue,
                              .alphaBits = alpha,
                              .depthBits = depth,
                              .stencilBits = stencil,
                              .sampleBuffers = samples > 0,
                              .samples = samples};
                ++count;
            }
        }
    }
    return all;
}();

EGLConfig handleOf(const Config& config) { return reinterpret_cast<EGLConfig>(intptr_t(config.id)); }

enum class Match { AtLeast, Exact, Mask, Ignored };

// A row of table 3.4, with this driver's value: a field of the config, or else one that all configs share.
struct ConfigAttribute {
    EGLint name;
    Match match;
    EGLint defaultRequest;
    EGLint Config::* field;
    EGLint sharedValue;
    std::vector<EGLint> choices;  // if the attribute is an enumeration

    EGLint valueIn(const Config& config) const { return field ? config.*field : sharedValue; }

    bool isValid(EGLint request) const {
        if (request == EGL_DONT_CARE) return name != EGL_LEVEL;
        if (!choices.empty()) return std::ranges::count(choices, request) > 0;
        return match != Match::AtLeast || request >= 0;
    }

    bool accepts(const Config& config, EGLint request) const {
        const EGLint value = valueIn(config);
        if (request == EGL_DONT_CARE || match == Match::Ignored) return true;
        if (match == Match::Mask) return (value & request) == request;
        return match == Match::AtLeast ? value >= request : value == request;
    }
};

std::vector<ConfigAttribute> configAttributes() {
    using enum Match;
    constexpr EGLint any = EGL_DONT_CARE, apis = EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT;
    const std::vector<EGLint> flag{EGL_FALSE, EGL_TRUE};
    return {
        {EGL_CONFIG_ID, Exact, any, &Config::id},
        {EGL_BUFFER_SIZE, AtLeast, 0, &Config::bufferBits},
        {EGL_RED_SIZE, AtLeast, 0, &Config::redBits},
        {EGL_GREEN_SIZE, AtLeast, 0, &Config::greenBits},
        {EGL_BLUE_SIZE, AtLeast, 0, &Config::blueBits},
        {EGL_ALPHA_SIZE, AtLeast, 0, &Config::alphaBits},
        {EGL_DEPTH_SIZE, AtLeast, 0, &Config::depthBits},
        {EGL_STENCIL_SIZE, AtLeast, 0, &Config::stencilBits},
        {EGL_SAMPLE_BUFFERS, AtLeast, 0, &Config::sampleBuffers},
        {EGL_SAMPLES, AtLeast, 0, &Config::samples},
        {EGL_LUMINANCE_SIZE, AtLeast, 0, nullptr, 0},
        {EGL_ALPHA_MASK_SIZE, AtLeast, 0, nullptr, 0},
        {EGL_SURFACE_TYPE, Mask, EGL_WINDOW_BIT, nullptr, EGL_PBUFFER_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT},
        // The default should be OpenGL ES 1, which other drivers have. A program that names no API does not mean it.
        {EGL_RENDERABLE_TYPE, Mask, 0, nullptr, apis},
        {EGL_CONFORMANT, Mask, 0, nullptr, apis},
        {EGL_COLOR_BUFFER_TYPE, Exact, EGL_RGB_BUFFER, nullptr, EGL_RGB_BUFFER, {EGL_RGB_BUFFER, EGL_LUMINANCE_BUFFER}},
        {EGL_CONFIG_CAVEAT, Exact, any, nullptr, EGL_NONE, {EGL_NONE, EGL_SLOW_CONFIG, EGL_NON_CONFORMANT_CONFIG}},
        {EGL_TRANSPARENT_TYPE, Exact, EGL_NONE, nullptr, EGL_NONE, {EGL_NONE, EGL_TRANSPARENT_RGB}},
        {EGL_BIND_TO_TEXTURE_RGB, Exact, any, nullptr, EGL_FALSE, flag},
        {EGL_BIND_TO_TEXTURE_RGBA, Exact, any, nullptr, EGL_FALSE, flag},
        {EGL_NATIVE_RENDERABLE, Exact, any, nullptr, EGL_FALSE, flag},
        {EGL_LEVEL, Exact, 0, nullptr, 0},
        {EGL_MIN_SWAP_INTERVAL, Exact, any, nullptr, 0},
        {EGL_MAX_SWAP_INTERVAL, Exact, any, nullptr, 1},
        {EGL_MAX_PBUFFER_WIDTH, Ignored, any, nullptr, maxPbufferSize},
        {EGL_MAX_PBUFFER_HEIGHT, Ignored, any, nullptr, maxPbufferSize},
        {EGL_MAX_PBUFFER_PIXELS, Ignored, any, nullptr, maxPbufferSize * maxPbufferSize},
        // These count only where there are native visuals or transparent configs.
        {EGL_NATIVE_VISUAL_ID, Ignored, any, nullptr, 0},
        {EGL_NATIVE_VISUAL_TYPE, Ignored, any, nullptr, EGL_NONE},
        {EGL_TRANSPARENT_RED_VALUE, Ignored, any, nullptr, 0},
        {EGL_TRANSPARENT_GREEN_VALUE, Ignored, any, nullptr, 0},
        {EGL_TRANSPARENT_BLUE_VALUE, Ignored, any, nullptr, 0},
    };
}

// What a program asks of eglChooseConfig.
class Request {
public:
    explicit Request(Attributes list) {
        for (const ConfigAttribute& attribute : attributes) {
            const EGLint value = list.take(attribute.name, attribute.defaultRequest);
            require(attribute.isValid(value), EGL_BAD_ATTRIBUTE);
            values[attribute.name] = value;
        }
        require(list.take(EGL_MATCH_NATIVE_PIXMAP, EGL_NONE) == EGL_NONE, EGL_BAD_ATTRIBUTE);
        list.refuseRest();
    }

    bool accepts(const Config& config) const {
        if (const EGLint id = values.at(EGL_CONFIG_ID); id != EGL_DONT_CARE) return config.id == id;
        return std::ranges::all_of(attributes, [&](const ConfigAttribute& attribute) {
            return attribute.accepts(config, values.at(attribute.name));
        });
    }

    bool asksFor(EGLint name, EGLint bits) const {
        return values.at(name) != EGL_DONT_CARE && (values.at(name) & bits) != 0;
    }

    // Section 3.4.1.2, less the rules on which all configs agree. Only the channels asked for count as colour depth.
    auto rank(const Config& config) const {
        const auto ifAsked = [&](EGLint name, EGLint bits) { return values.at(name) > 0 ? bits : 0; };
        const EGLint colorBits = ifAsked(EGL_RED_SIZE, config.redBits) + ifAsked(EGL_GREEN_SIZE, config.greenBits) +
                                 ifAsked(EGL_BLUE_SIZE, config.blueBits) + ifAsked(EGL_ALPHA_SIZE, config.alphaBits);
        return std::tuple(-colorBits, config.bufferBits, config.samples, config.depthBits, config.stencilBits,
                          config.id);
    }

private:
    std::vector<ConfigAttribute> attributes = configAttributes();
    std::map<EGLint, EGLint> values;
};

EGLBoolean handOut(std::span<const Config> found, EGLConfig* handles, EGLint room, EGLint* count) {
    require(count != nullptr, EGL_BAD_PARAMETER);
    *count = EGLint(found.size());
    if (handles) {
        *count = std::clamp(room, 0, *count);
        std::ranges::transform(found.first(*count), handles, handleOf);
    }
    return EGL_TRUE;
}

EGLBoolean getConfigs(EGLDisplay display, EGLConfig* handles, EGLint room, EGLint* count) {
    requireInitialized(display);
    return handOut(configs, handles, room, count);
}

EGLBoolean chooseConfig(EGLDisplay display, const EGLint* list, EGLConfig* handles, EGLint room, EGLint* count) {
    requireInitialized(display);
    const Request request{Attributes(list)};
    std::vector<Config> found(configs.begin(), configs.end());
    std::erase_if(found, [&](const Config& config) { return !request.accepts(config); });
    if (request.asksFor(EGL_RENDERABLE_TYPE, EGL_OPENGL_ES_BIT | EGL_OPENVG_BIT))
        explain(Unserved::OtherApi);
    else if (found.empty() && request.asksFor(EGL_SURFACE_TYPE, EGL_WINDOW_BIT))
        explain(Unserved::Window);
    std::ranges::sort(found, {}, [&](const Config& config) { return request.rank(config); });
    return handOut(found, handles, room, count);
}

EGLBoolean getConfigAttrib(EGLDisplay display, EGLConfig handle, EGLint name, EGLint* value) {
    requireInitialized(display);
    const Config& config = findConfig(handle);
    for (const ConfigAttribute& attribute : configAttributes()) {
        if (attribute.name == name) return answerQuery(name, value, {{name, attribute.valueIn(config)}});
    }
    throw Error{EGL_BAD_ATTRIBUTE};
}

}  // namespace

const Config& findConfig(EGLConfig handle) {
    const auto* config = std::ranges::find(configs, handle, handleOf);
    require(config != configs.end(), EGL_BAD_CONFIG);
    return *config;
}

EntryPoints configEntryPoints() {
    static const EntryPoint table[] = {
        eglEntry<PFNEGLGETCONFIGSPROC, getConfigs>("eglGetConfigs"),
        eglEntry<PFNEGLCHOOSECONFIGPROC, chooseConfig>("eglChooseConfig"),
        eglEntry<PFNEGLGETCONFIGATTRIBPROC, getConfigAttrib>("eglGetConfigAttrib"),
    };
    return table;
}

}  // namespace lanegl::egl
