// The calls that make, call and delete display lists.
#include <cmath>

#include "legacy/rows.hpp"
#include "legacy/scoped_value.hpp"

namespace lanegl::legacy {
namespace {

// Lists that each call the next twice multiply a few calls into work without end.
constexpr size_t maxNestedCommands = 1 << 24;

// The first of so many free names in a row, or 0.
GLuint findFreeNames(const DisplayLists& lists, GLuint count) {
    const GLuint highest = lists.empty() ? 0 : lists.rbegin()->first;
    if (count <= UINT32_MAX - highest) return highest + 1;
    GLuint previous = 0;
    for (const auto& [name, list] : lists) {
        if (name - previous > count) return previous + 1;
        previous = name;
    }
    return 0;
}

GLuint genLists(ContextState& gl, GLsizei range) {
    requireNotNegative("range", range);
    DisplayLists& lists = *legacyOf(gl).lists;
    const GLuint first = range > 0 ? findFreeNames(lists, range) : 0;
    if (first == 0) return 0;
    // A range that cannot fit fails here, and not after it has filled the memory.
    constexpr size_t bytesForName = 64;
    Reservation(range * bytesForName).release();
    DisplayLists made;
    for (GLsizei i = 0; i < range; ++i) made.emplace_hint(made.end(), first + i, nullptr);
    lists.merge(made);
    return first;
}

void deleteLists(ContextState& gl, GLuint first, GLsizei range) {
    requireNotNegative("range", range);
    DisplayLists& lists = *legacyOf(gl).lists;
    lists.erase(lists.lower_bound(first), lists.lower_bound(uint64_t(first) + range));
}

bool isList(ContextState& gl, GLuint name) { return legacyOf(gl).lists->contains(name); }

void newList(LegacyState& gl, GLuint name, GLenum mode) {
    settle(gl);
    if (name == 0) fail(GL_INVALID_VALUE, "list must not be 0");
    requireOneOf("mode", mode, GL_COMPILE, GL_COMPILE_AND_EXECUTE);
    if (gl.compiler) fail(GL_INVALID_OPERATION, "list ", gl.compiler->name, " is still being compiled");
    gl.compiler = std::make_unique<ListCompiler>(gl, name, mode);
}

void endList(LegacyState& gl) {
    settle(gl);
    const std::unique_ptr<ListCompiler> compiler = std::move(gl.compiler);
    if (!compiler) fail(GL_INVALID_OPERATION, "there has been no glNewList");
    gl.lists->insert_or_assign(compiler->name, compiler->finish());
}

void callList(LegacyState& gl, GLuint name) {
    if (gl.listDepth == 0) gl.nestedCommands = 0;
    const auto found = gl.lists->find(name);
    const bool runs = found != gl.lists->end() && found->second && gl.listDepth < maxListNesting;
    // A debug callback could delete it.
    const std::shared_ptr<const DisplayList> list = runs ? found->second : nullptr;
    if (gl.listDepth > 0) gl.nestedCommands += 1 + (list ? list->commands.size() : 0);
    if (gl.nestedCommands > maxNestedCommands)
        fail(GL_INVALID_OPERATION, "one list may run at most ", maxNestedCommands, " commands of other lists");
    if (!list) return;

    const ScopedValue depth(gl.listDepth, gl.listDepth + 1);
    for (const Command& command : list->commands) {
        if (gl.renderer().watchdog().poll()) return;
        try {
            command(gl);
        } catch (const GlError& refused) {
            if (gl.nestedCommands > maxNestedCommands) throw;
            Call(gl, "glCallList").record(refused.error, refused.reason);
        }
    }
}

void callOffsets(LegacyState& gl, const CountedVector<GLuint>& offsets) {
    const GLuint base = gl.listBase;
    for (const GLuint offset : offsets) callList(gl, base + offset);
}

GLuint offsetAt(const void* lists, GLenum type, size_t index) {
    const auto as = [&]<class T>(T) { return static_cast<const T*>(lists)[index]; };
    const auto highByteFirst = [&](size_t bytes) {
        GLuint offset = 0;
        for (size_t i = 0; i < bytes; ++i) offset = offset << 8 | static_cast<const GLubyte*>(lists)[index * bytes + i];
        return offset;
    };
    switch (type) {
        case GL_BYTE: return GLuint(as(GLbyte()));  // NOLINT(bugprone-signed-char-misuse): it is a signed offset
        case GL_UNSIGNED_BYTE: return as(GLubyte());
        case GL_SHORT: return as(GLshort());
        case GL_UNSIGNED_SHORT: return as(GLushort());
        case GL_INT:
        case GL_UNSIGNED_INT: return as(GLuint());
        case GL_FLOAT: return convertNumber<GLint>(Value::Kind::Float, std::trunc(as(GLfloat())));
        default: return highByteFirst(type - GL_2_BYTES + 2);
    }
}

void callLists(LegacyState& gl, GLsizei count, GLenum type, const void* lists) {
    requireNotNegative("n", count);
    if (type < GL_BYTE || type > GL_4_BYTES) failEnum("type", type);
    CountedVector<GLuint> offsets(lists ? count : 0);
    for (size_t i = 0; i < offsets.size(); ++i) offsets[i] = offsetAt(lists, type, i);
    listedAsItIs<callOffsets>(gl, offsets);
}

void listBase(LegacyState& gl, GLuint base) { gl.listBase = base; }

}  // namespace

OptionalValue listParameter(LegacyState& gl, GLenum name) {
    switch (name) {
        case GL_LIST_BASE: return gl.listBase;
        case GL_LIST_INDEX: return gl.compiler ? gl.compiler->name : 0;
        case GL_LIST_MODE: return gl.compiler ? gl.compiler->mode : 0;
        case GL_MAX_LIST_NESTING: return maxListNesting;
        default: return {};
    }
}

std::vector<EntryPoint> listEntryPoints() {
    return {
        LANEGL_ENTRY(glCallList, listedAsItIs<callList>),
        LANEGL_ENTRY(glCallLists, callLists),
        LANEGL_ENTRY(glDeleteLists, deleteLists),
        LANEGL_ENTRY(glEndList, endList),
        LANEGL_ENTRY(glGenLists, genLists),
        LANEGL_ENTRY(glIsList, isList),
        LANEGL_ENTRY(glListBase, listed<listBase>),
        LANEGL_ENTRY(glNewList, newList),
    };
}

}  // namespace lanegl::legacy
