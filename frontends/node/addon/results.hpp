// A call's result, as a primitive or as a plain description that lib/results.js builds the real object from.
#pragma once

#include "hosted_context.hpp"

namespace lanegl::node {

class Results {
public:
    // Before the call is made.
    Results(Napi::Env env, const HostedContext& context)
        : env(env), context(context), earlierMessages(context.messages.size()) {}

    Napi::Value of(const Value& value) const;
    Napi::Value of(const std::string& text) const;
    Napi::Value of(WebGLUniformLocation location) const;
    Napi::Value of(const WebGLActiveInfo& info) const;
    Napi::Value of(const WebGLShaderPrecisionFormat& format) const;

    template <Number T>
    Napi::Value of(T number) const {
        return Napi::Value::From(env, number);
    }
    template <ObjectKind kind>
    Napi::Value of(Handle<kind> handle) const {
        return ofObject(kind, handle.id);
    }
    template <class T>
    Napi::Value of(const std::optional<T>& result) const {
        return result ? of(*result) : env.Null();
    }
    template <class T>
    Napi::Value of(const std::vector<T>& items) const {
        if (hasFailed()) return env.Null();
        std::vector<napi_value> values;
        values.reserve(items.size());
        for (const T& item : items) values.push_back(of(item));
        return described("Array", values);
    }

private:
    // Where WebGL answers null, C++ answers with an empty string or vector.
    bool hasFailed() const { return context.messages.size() > earlierMessages || context.gl.isContextLost(); }
    Napi::Value ofObject(ObjectKind kind, ObjectId id) const;
    Napi::Value ofList(const Value& value) const;
    // The array [type, ...fields].
    Napi::Value described(const char* type, const std::vector<napi_value>& fields) const;

    Napi::Env env;
    const HostedContext& context;
    size_t earlierMessages;
};

Napi::Array arrayOf(Napi::Env env, const std::vector<napi_value>& values);

}  // namespace lanegl::node
