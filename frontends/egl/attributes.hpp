#pragma once

#include <algorithm>
#include <initializer_list>
#include <map>

#include "egl/error.hpp"

namespace lanegl::egl {

// A caller's list of names and values. A call takes those that it knows, then refuses the rest.
class Attributes {
public:
    template <class Word>
    explicit Attributes(const Word* list) {
        for (; list && list[0] != EGL_NONE; list += 2) values[list[0]] = EGLint(list[1]);
    }

    EGLint take(EGLint name, EGLint fallback) {
        const auto node = values.extract(name);
        return node ? node.mapped() : fallback;
    }

    // The first choice is the default.
    EGLint takeOneOf(EGLint name, std::initializer_list<EGLint> choices) {
        const EGLint value = take(name, *choices.begin());
        require(std::ranges::count(choices, value) > 0, EGL_BAD_ATTRIBUTE);
        return value;
    }

    bool takeFlag(EGLint name) { return takeOneOf(name, {EGL_FALSE, EGL_TRUE}) == EGL_TRUE; }

    void refuseRest() const { require(values.empty(), EGL_BAD_ATTRIBUTE); }

private:
    std::map<EGLAttrib, EGLint> values;
};

// Answers a query for one attribute from a list of all that the object has.
template <class Word>
EGLBoolean answerQuery(EGLint name, Word* value, std::initializer_list<std::pair<EGLint, EGLAttrib>> answers) {
    const auto answer = std::ranges::find(answers, name, &std::pair<EGLint, EGLAttrib>::first);
    require(answer != answers.end(), EGL_BAD_ATTRIBUTE);
    require(value != nullptr, EGL_BAD_PARAMETER);
    *value = Word(answer->second);
    return EGL_TRUE;
}

}  // namespace lanegl::egl
