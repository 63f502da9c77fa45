// What only an OpenGL ES context holds.
#pragma once

#include <climits>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <lanegl/es_context.hpp>

#include "kernels/gl.hpp"

namespace lanegl {

inline constexpr int maxDebugGroups = 64;
inline constexpr int maxLoggedMessages = 1024;
inline constexpr int maxMessageLength = 4096;  // with the final zero, like the next
inline constexpr int maxLabelLength = 1024;

struct DebugMessage {
    GLenum source, type;
    GLuint id;
    GLenum severity;
    std::string text;
};

// One debugMessageControl. GL_DONT_CARE and no id match anything.
struct DebugFilter {
    GLenum source, type, severity;
    std::optional<GLuint> id;
    bool enables;

    // Whether it matches every message that the other does.
    bool covers(const DebugFilter& other) const;
};

struct DebugGroup {
    DebugMessage opening;
    std::vector<DebugFilter> filters;  // the last that matches decides
};

struct DebugOutput {
    // To the callback or the log, unless it is filtered out.
    void post(DebugMessage message);

    bool isEnabled = false;
    bool isSynchronous = false;  // only reported: the callback is always called at once
    EsContext::DebugCallback callback = nullptr;
    const void* user = nullptr;
    std::deque<DebugMessage> log;
    std::vector<DebugGroup> groups = {{{}, {{GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_LOW_KHR, {}, false}}}};
};

struct EsState {
    bool isRobust = false;
    GLenum resetStrategy = GL_NO_RESET_NOTIFICATION_EXT;
    bool hasReportedReset = false;
    bool hasHadSurface = false;
    GLuint compilerThreads = UINT_MAX;
    DebugOutput debug;
    std::map<GLenum, std::string> strings;  // what getString has handed out
};

}  // namespace lanegl
