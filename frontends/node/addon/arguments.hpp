// Reads a call's arguments as lib/parameters.js left them. JavaScript has converted them already, so no script runs
// from here until the call returns. Numbers come through shared slots, which costs no Node-API call; only strings,
// pixels and long lists come as values. Whatever the slots hold, nothing is read out of bounds.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include <napi.h>

#include <lanegl/types.hpp>

namespace lanegl::node {

inline constexpr size_t longestInlineList = 64;

// The layout of the Float64Array that both sides share.
struct Slots {
    double used;                    // of the commands' slots
    double needsAttention;          // the last command's context has messages to take, or garbage to look for
    std::array<double, 3> created;  // the name, generation and owner that the last command made; zeros if none
    // Each is the index of a call, the index of a context, and the arguments. Only the last can have values.
    std::array<double, 2043> commands;
};

// Integers saturate at 64 bits, and NaN is their lowest.
template <class T>
T numberAs(double number) {
    if constexpr (std::is_floating_point_v<T>) {
        return T(number);
    } else {
        return T(number > -0x1p63 ? number < 0x1p63 ? int64_t(number) : INT64_MAX : INT64_MIN);
    }
}

class Arguments {
public:
    Arguments(Slots& slots, size_t used, const Napi::CallbackInfo& values)
        : slots(slots), unread(std::span(slots.commands).first(used)), values(values) {}

    // Quicker than any result that Node-API could build.
    void answerCreated(ObjectId id) { slots.created = {double(id.name), double(id.generation), double(id.owner)}; }

    bool hasMore() const { return !unread.empty(); }

    template <class T>
    T number() {
        return numberAs<T>(take(1)[0]);
    }
    Napi::Value value() { return values[nextValue++]; }

    ObjectId objectId() { return {number<GLuint>(), number<uint32_t>(), number<uint32_t>()}; }
    std::span<const double> list();
    WritableBytes bytes();
    std::vector<std::string> strings();

private:
    std::span<const double> take(size_t count) {
        if (count > unread.size()) throw std::out_of_range("a call's arguments overrun their slots");
        const std::span<const double> taken = unread.first(count);
        unread = unread.subspan(count);
        return taken;
    }

    Slots& slots;
    std::span<const double> unread;
    const Napi::CallbackInfo& values;
    size_t nextValue = 0;
};

// The bytes of a typed array; none if it is detached.
std::span<uint8_t> bytesOf(const Napi::Value& array);

// By ObjectKind.
inline constexpr const char* interfaceNames[] = {
    "WebGLBuffer",
    "WebGLFramebuffer",
    "WebGLProgram",
    "WebGLQuery",
    "WebGLRenderbuffer",
    "WebGLSampler",
    "WebGLShader",
    "WebGLSync",
    "WebGLTexture",
    "WebGLTransformFeedback",
    "WebGLVertexArrayObject",
};

// One argument for a parameter of type T: `value` is passed on, and `type` is its row in lib/parameters.js.
template <class T>
struct Argument;

template <class T>
    requires std::is_arithmetic_v<T>
struct Argument<T> {
    static constexpr const char* type = std::is_same_v<T, bool>       ? "boolean"
                                        : std::is_floating_point_v<T> ? "float"
                                        : sizeof(T) == 4              ? (std::is_signed_v<T> ? "int" : "uint")
                                                                      : (std::is_signed_v<T> ? "int64" : "uint64");
    explicit Argument(Arguments& arguments) : value(arguments.number<T>()) {}
    T value;
};

template <ObjectKind kind>
struct Argument<Handle<kind>> {
    static constexpr const char* type = interfaceNames[size_t(kind)];
    explicit Argument(Arguments& arguments) : value(arguments.objectId()) {}
    Handle<kind> value;
};

template <>
struct Argument<WebGLUniformLocation> {
    static constexpr const char* type = "WebGLUniformLocation";
    explicit Argument(Arguments& arguments) : value{arguments.number<GLint>(), arguments.number<uint64_t>()} {}
    WebGLUniformLocation value;
};

template <class T>
struct Argument<List<T>> {
    static constexpr const char* type = std::is_floating_point_v<T> ? "floats" : std::is_signed_v<T> ? "ints" : "uints";
    explicit Argument(Arguments& arguments);
    Argument(const Argument&) = delete;

    std::array<T, longestInlineList> few;
    std::vector<T> many;
    List<T> value;
};

template <class Void>
struct Argument<ByteView<Void>> {
    static constexpr const char* type = "bytes";
    explicit Argument(Arguments& arguments) {
        const WritableBytes bytes = arguments.bytes();
        if (!bytes.isNull) value = {bytes.data, bytes.size, bytes.elements};
    }
    ByteView<Void> value = nullptr;
};

template <>
struct Argument<TexImageSource> {
    static constexpr const char* type = "picture";
    explicit Argument(Arguments& arguments)
        : value{arguments.number<GLsizei>(), arguments.number<GLsizei>(), bytesOf(arguments.value()),
                arguments.number<bool>()} {}
    TexImageSource value;
};

template <>
struct Argument<std::string_view> {
    static constexpr const char* type = "string";
    explicit Argument(Arguments& arguments) : value(arguments.value().As<Napi::String>()) {}
    std::string value;
};

template <>
struct Argument<std::vector<std::string>> {
    static constexpr const char* type = "strings";
    explicit Argument(Arguments& arguments) : value(arguments.strings()) {}
    std::vector<std::string> value;
};

}  // namespace lanegl::node
