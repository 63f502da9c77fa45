#include "legacy/legacy.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "legacy/drawing.hpp"
#include "legacy/program_cache.hpp"
#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

// How the names start of the core's calls that are executed at once while a list is compiled (OpenGL 3.3 compatibility
// profile, section 5.5.1).
constexpr std::string_view unlistedCalls =
    "glAttachShader glBindAttribLocation glBindBuffer glBindFragDataLocation glBindFramebuffer glBindRenderbuffer "
    "glBindVertexArray glBuffer glCheckFramebufferStatus glClientWaitSync glCompileShader glCopyBufferSubData "
    "glCreate glDebugMessage glDelete glDetachShader glDisableVertexAttribArray glEnableVertexAttribArray glFenceSync "
    "glFinish glFlush glFramebuffer glGen glGet glIs glLinkProgram glMapBuffer glObjectLabel glObjectPtrLabel "
    "glPixelStore glPopDebugGroup glPushDebugGroup glReadPixels glRenderbufferStorage glShaderSource glTexBuffer "
    "glUnmapBuffer glValidateProgram glVertexAttribIPointer glVertexAttribPointer";

bool isUnlisted(std::string_view name) {
    return std::ranges::any_of(std::views::split(unlistedCalls, ' '), [&](const auto& start) {
        return name.starts_with(std::string_view(start.begin(), start.end()));
    });
}

bool isDraw(const char* name) {
    const auto startsWith = [name](std::string_view start) {
        return std::strncmp(name, start.data(), start.size()) == 0;  // NOLINT(*-stringview-data-usage): it has the size
    };
    return (name[2] == 'D' && startsWith("glDraw") && !startsWith("glDrawBuffer")) ||
           (name[2] == 'M' && startsWith("glMultiDraw"));
}

void prepareForCore(LegacyState& gl, const char* name) {
    if (gl.compiler && !isUnlisted(name)) refuse(std::string(name) + " in a display list");
    if (gl.batch.openMode && std::string_view(name).starts_with("glVertexAttrib"))
        refuse(std::string(name) + " between glBegin and glEnd");
    settle(gl);
    if (isDraw(name)) requireCoreDraw(gl, name);
}

bool admitToCore(ContextState& context, const char* name) {
    LegacyState& gl = legacyOf(context);
    const bool isIdle = !gl.compiler && !gl.batch.openMode && gl.batch.isEmpty();
    if (isIdle && (suitsCoreDraw(gl) || !isDraw(name))) return true;
    return Call(gl, name).run([&](ContextState&) {
        prepareForCore(gl, name);
        return true;
    });
}

std::shared_ptr<DisplayLists> listsFor(const Attributes& attributes) {
    ContextState* other = attributes.shareWith ? attributes.shareWith->state.get() : nullptr;
    return other && other->has(Feature::Legacy) ? legacyOf(*other).lists : std::make_shared<DisplayLists>();
}

constexpr EntryPointTable tables[] = {arrayEntryPoints,          attributeStackEntryPoints, fragmentEntryPoints,
                                      lightingEntryPoints,       listEntryPoints,           pixelEntryPoints,
                                      rasterPositionEntryPoints, screenedEntryPoints,       stateEntryPoints,
                                      transformEntryPoints,      vertexEntryPoints};

}  // namespace

LegacyState::LegacyState(std::shared_ptr<ShareGroup> group, const Attributes& attributes)
    : DesktopState(glLegacy, std::move(group), attributes),
      lists(listsFor(attributes)),
      programs(std::make_unique<ProgramCache>()) {
    admit = admitToCore;
    clientArrays.attributes[normalAttribute].format.size = 3;
}

LegacyState::~LegacyState() = default;

int LegacyState::activeFixedUnit() const {
    if (images.activeUnit >= maxFixedUnits)
        fail(GL_INVALID_OPERATION, "the active texture unit is ", images.activeUnit,
             ", but must be below MAX_TEXTURE_COORDS (", maxFixedUnits, ")");
    return images.activeUnit;
}

std::shared_ptr<es::EsState> makeState(std::shared_ptr<core::ShareGroup> group, const es::Attributes& attributes) {
    return std::make_shared<LegacyState>(std::move(group), attributes);
}

std::span<const es::EntryPointTable> entryPointTables() { return tables; }

}  // namespace lanegl::legacy
