#pragma once

#include <memory>
#include <vector>

#include "desktop/desktop_state.hpp"
#include "legacy/display_list.hpp"
#include "legacy/fixed_state.hpp"
#include "legacy/vertex_batch.hpp"

namespace lanegl::legacy {

using namespace desktop;

class ProgramCache;

inline constexpr int maxListNesting = 64, maxAttributeDepth = 16;

// A context with the fixed-function subset.
struct LegacyState : DesktopState {
    LegacyState(std::shared_ptr<ShareGroup> group, const Attributes& attributes);
    ~LegacyState();

    // The active texture unit. INVALID_OPERATION if it has no fixed-function state.
    int activeFixedUnit() const;

    Reservation legacyReservation{sizeof(LegacyState)};
    FixedState fixed;
    std::vector<std::vector<Command>> attributeStack;  // each entry restores what glPushAttrib saved

    // What glVertexPointer and its kin set, by attribute.
    VertexArrayObject clientArrays;
    int clientUnit = 0;

    // What is still to be drawn, in the present state.
    VertexBatch batch;
    bool batchHoldsBitmaps = false;
    VertexArrayObject batchArrays;

    std::shared_ptr<DisplayLists> lists;     // shared with the contexts that share objects
    std::unique_ptr<ListCompiler> compiler;  // between glNewList and glEndList
    GLuint listBase = 0;
    int listDepth = 0;
    size_t nestedCommands = 0;  // that the outermost list has run through others

    std::unique_ptr<ProgramCache> programs;
};

inline LegacyState& legacyOf(ContextState& gl) { return static_cast<LegacyState&>(gl); }

// LANEGL_ENTRY finds this for a function that takes a LegacyState. Such a call does not pass through EsState::admit,
// and decides for itself what to do in a list and between glBegin and glEnd.
template <class Result, class... Parameters, class... Arguments>
Result enter(Result (*function)(LegacyState&, Parameters...), const char* name, ContextState& gl,
             Arguments... arguments) {
    return Call(gl, name).run([&](ContextState&) {
        return function(legacyOf(gl), translate<std::remove_cvref_t<Parameters>>(arguments)...);
    });
}

}  // namespace lanegl::legacy
