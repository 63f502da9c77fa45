#include "results.hpp"

#include "arguments.hpp"

namespace lanegl::node {
namespace {

// A Value converts to a null handle of every kind but its own.
template <size_t... kinds>
ObjectId idOf(const Value& value, std::index_sequence<kinds...>) {
    for (const ObjectId id : {value.operator Handle<ObjectKind(kinds)>().id...})
        if (id.name != 0) return id;
    return {};
}

const char* listTypeOf(Value::Kind kind) {
    switch (kind) {
        case Value::Kind::Boolean: return "Array";
        case Value::Kind::Integer: return "Int32Array";
        case Value::Kind::Unsigned: return "Uint32Array";
        default: return "Float32Array";
    }
}

}  // namespace

Napi::Array arrayOf(Napi::Env env, const std::vector<napi_value>& values) {
    Napi::Array array = Napi::Array::New(env, values.size());
    for (uint32_t i = 0; i < values.size(); ++i) array.Set(i, values[i]);
    return array;
}

Napi::Value Results::of(const Value& value) const {
    if (value.isNull()) return env.Null();
    if (value.isList()) return ofList(value);
    switch (value.kind()) {
        case Value::Kind::Boolean: return of(value.as<bool>());
        case Value::Kind::String: return of(value.text());
        case Value::Kind::Object:
            return ofObject(value.objectKind(), idOf(value, std::make_index_sequence<std::size(interfaceNames)>()));
        default: return of(value[0]);
    }
}

Napi::Value Results::of(const std::string& text) const {
    return hasFailed() ? env.Null() : Napi::Value::From(env, text);
}

Napi::Value Results::of(WebGLUniformLocation location) const {
    return location ? described("WebGLUniformLocation", {of(location.index), of(location.link)}) : env.Null();
}

Napi::Value Results::of(const WebGLActiveInfo& info) const {
    return described("WebGLActiveInfo", {of(info.size), of(info.type), of(info.name)});
}

Napi::Value Results::of(const WebGLShaderPrecisionFormat& format) const {
    return described("WebGLShaderPrecisionFormat", {of(format.rangeMin), of(format.rangeMax), of(format.precision)});
}

Napi::Value Results::ofObject(ObjectKind kind, ObjectId id) const {
    if (id.name == 0) return env.Null();
    if (const Napi::Object record = context.recordOf(id); !record.IsEmpty()) return described("known", {record});
    return described("new", {of(int(kind)), of(id.name), of(id.generation), of(id.owner)});
}

Napi::Value Results::ofList(const Value& value) const {
    std::vector<napi_value> items(value.size());
    for (size_t i = 0; i < items.size(); ++i)
        items[i] = value.kind() == Value::Kind::Boolean ? of(value[i] != 0) : of(value[i]);
    return described(listTypeOf(value.kind()), items);
}

Napi::Value Results::described(const char* type, const std::vector<napi_value>& fields) const {
    std::vector<napi_value> values{Napi::String::New(env, type)};
    values.insert(values.end(), fields.begin(), fields.end());
    return arrayOf(env, values);
}

}  // namespace lanegl::node
