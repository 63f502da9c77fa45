// Display lists, and how calls become one.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "legacy/vertex_batch.hpp"

namespace lanegl::legacy {

struct LegacyState;

using Command = std::function<void(LegacyState&)>;

struct DisplayList {
    CountedVector<Command> commands;
    Reservation reservation;  // for what they have captured
};

// By name. One that glGenLists has only reserved is null.
using DisplayLists = std::map<GLuint, std::shared_ptr<const DisplayList>, std::less<>,
                              CountingAllocator<std::pair<const GLuint, std::shared_ptr<const DisplayList>>>>;

// Whole primitives that follow each other become one mesh. Every other call becomes a command that makes it again, and
// so do those of a primitive that no mesh can hold: one that another command interrupts, or whose first vertices take
// an attribute from outside the list while its later ones do not.
class ListCompiler {
public:
    ListCompiler(LegacyState& gl, GLuint name, GLenum mode) : name(name), mode(mode), gl(gl) {}

    template <class Action>
    void add(Action action) {
        interrupt();
        append(std::move(action));
    }

    void begin(GLenum primitiveMode);
    void setAttribute(int attribute, const Vec4& value);
    void addVertex(const Vec4& position);
    void end();

    std::shared_ptr<const DisplayList> finish();

    bool alsoExecutes() const { return mode == GL_COMPILE_AND_EXECUTE; }

    const GLuint name;
    const GLenum mode;

private:
    template <class Action>
    void append(Action action) {
        list->reservation.raiseTo(list->reservation.size() + sizeof action);
        list->commands.emplace_back(std::move(action));
    }

    void interrupt();
    void appendMesh();
    void appendAttributes(uint32_t attributes, const AttributeValues& from);
    void appendOpenPrimitive();
    void startBatch();

    LegacyState& gl;
    std::shared_ptr<DisplayList> list = std::make_shared<DisplayList>();
    VertexBatch batch;
    uint32_t known = 0;  // a bit for each attribute that has been set since the last other command
    AttributeValues values{};
};

}  // namespace lanegl::legacy
