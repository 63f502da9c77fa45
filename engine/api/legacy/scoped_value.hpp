#pragma once

#include <type_traits>
#include <utility>

namespace lanegl::legacy {

// Gives a variable another value for as long as this lives. It is how the layer uses a binding of the core unseen.
template <class T>
class ScopedValue {
public:
    ScopedValue(T& variable, std::type_identity_t<T> value)
        : variable(variable), outer(std::exchange(variable, std::move(value))) {}
    ~ScopedValue() { variable = std::move(outer); }
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;

private:
    T& variable;
    T outer;
};

}  // namespace lanegl::legacy
