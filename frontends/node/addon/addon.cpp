// The addon's exports, whose signatures are in lib/addon.js. Each JavaScript thread has an Addon of its own.
#include <memory>

#include "calls.hpp"
#include "image_files.hpp"

namespace lanegl::node {
namespace {

struct Constant {
    const char* name;
    GLint64 value;
};

constexpr Constant constants[] = {
#include "constants.inc"
};

Napi::Object constantsObject(Napi::Env env) {
    Napi::Object object = Napi::Object::New(env);
    for (const Constant& constant : constants) object[constant.name] = double(constant.value);
    return object;
}

Napi::Array namesOf(Napi::Env env, std::span<const char* const> names) {
    std::vector<napi_value> values;
    for (const char* name : names) values.push_back(Napi::String::New(env, name));
    return arrayOf(env, values);
}

ContextAttributes attributesOf(const Napi::Object& options) {
    const auto number = [&](const char* name) { return options.Get(name).ToNumber().DoubleValue(); };
    const auto has = [&](const char* name) { return !options.Get(name).IsUndefined(); };
    ContextAttributes attributes{
        .width = numberAs<int>(number("width")),
        .height = numberAs<int>(number("height")),
        .version = numberAs<int>(number("version")),
        .alpha = number("alpha") != 0,
        .depth = number("depth") != 0,
        .stencil = number("stencil") != 0,
        .antialias = number("antialias") != 0,
        .hasEventLoop = true,
    };
    if (has("memoryLimit")) attributes.memoryLimit = numberAs<size_t>(number("memoryLimit"));
    if (has("shaderTimeLimit")) attributes.shaderTimeLimit = float(number("shaderTimeLimit"));
    if (has("drawTimeLimit")) attributes.drawTimeLimit = float(number("drawTimeLimit"));
    return attributes;
}

// While a script does not yield, V8 waits for gigabytes to gather before it stops to collect. This claims that they
// have.
void collectGarbage(Napi::Env env) {
    constexpr int64_t plenty = int64_t(1) << 38;
    // The first may only finish a collection that began when the garbage was still in use.
    for (int round = 0; round < 2; ++round) Napi::MemoryManagement::AdjustExternalMemory(env, plenty);
    Napi::MemoryManagement::AdjustExternalMemory(env, -2 * plenty);
}

class Addon {
public:
    Addon(Napi::Env env, Napi::Object exports) {
        const auto buffer = Napi::ArrayBuffer::New(env, sizeof(Slots));
        slotsBuffer = Napi::Persistent(buffer);
        slots = static_cast<Slots*>(slotsBuffer.Value().Data());
        exports["slots"] = buffer;
        exports["longestInlineList"] = longestInlineList;
        exports["interfaceNames"] = namesOf(env, interfaceNames);
        exports["constants"] = constantsObject(env);
        exports["webGl1Calls"] = addCalls(env, webGl1Calls());
        exports["webGl2Calls"] = addCalls(env, webGl2Calls());
        exports["innerCalls"] = addCalls(env, innerCalls());

        exports["invoke"] = functionOf<&Addon::invoke>(env);
        exports["createContext"] = functionOf<&Addon::createContext>(env);
        exports["restoreContext"] = functionOf<&Addon::restoreContext>(env);
        exports["destroyContext"] = functionOf<&Addon::destroyContext>(env);
        exports["takeMessages"] = functionOf<&Addon::takeMessages>(env);
        exports["track"] = functionOf<&Addon::track>(env);
        exports["collect"] = functionOf<&Addon::collect>(env);
        exports["owners"] = functionOf<&Addon::owners>(env);
        exportImageFiles(env, exports);
    }

private:
    template <auto member>
    static Napi::Value forward(const Napi::CallbackInfo& info) {
        return (static_cast<Addon*>(info.Data())->*member)(info);
    }
    template <auto member>
    Napi::Function functionOf(Napi::Env env) {
        return Napi::Function::New<forward<member>>(env, nullptr, this);
    }

    Napi::Array addCalls(Napi::Env env, std::span<const Call> group) {
        std::vector<napi_value> descriptions;
        for (const Call& call : group) {
            Napi::Object description = Napi::Object::New(env);
            description["index"] = calls.size();
            description["name"] = call.name;
            description["parameters"] = namesOf(env, call.parameters);
            if (call.createdType) description["createdType"] = call.createdType;
            descriptions.push_back(description);
            calls.push_back(&call);
        }
        return arrayOf(env, descriptions);
    }

    std::unique_ptr<HostedContext>& placeOf(size_t index) {
        std::unique_ptr<HostedContext>& place = contexts.at(index);
        if (!place) throw std::out_of_range("the context is gone");
        return place;
    }
    HostedContext& contextAt(size_t index) { return *placeOf(index); }
    HostedContext& contextOf(const Napi::CallbackInfo& info) {
        return contextAt(info[0].As<Napi::Number>().Uint32Value());
    }

    Napi::Value invoke(const Napi::CallbackInfo& info) {
        const size_t used = std::min(numberAs<size_t>(std::exchange(slots->used, 0)), slots->commands.size());
        Arguments arguments(*slots, used, info);
        for (;;) {
            const Call& call = *calls.at(arguments.number<size_t>());
            HostedContext& context = contextAt(arguments.number<size_t>());
            const Napi::Value result = call.run(info.Env(), context, arguments);
            if (arguments.hasMore()) continue;
            slots->needsAttention = context.reportMemory() || !context.messages.empty();
            return result;
        }
    }

    Napi::Value createContext(const Napi::CallbackInfo& info) {
        std::unique_ptr<HostedContext> context;
        try {
            context =
                std::make_unique<HostedContext>(info[0].As<Napi::Object>(), attributesOf(info[1].As<Napi::Object>()));
        } catch (const std::bad_alloc&) {
            return info.Env().Null();
        }
        const size_t index =
            std::ranges::find(contexts, nullptr, &std::unique_ptr<HostedContext>::get) - contexts.begin();
        if (index == contexts.size()) contexts.emplace_back();
        contexts[index] = std::move(context);
        return Napi::Value::From(info.Env(), index);
    }

    Napi::Value restoreContext(const Napi::CallbackInfo& info) {
        try {
            contextOf(info).restore();
        } catch (const std::bad_alloc&) {
            return Napi::Boolean::New(info.Env(), false);
        }
        return Napi::Boolean::New(info.Env(), true);
    }

    Napi::Value destroyContext(const Napi::CallbackInfo& info) {
        // If another thread takes the room that the old context leaves, this one is gone altogether.
        std::unique_ptr<HostedContext>& place = placeOf(info[0].As<Napi::Number>().Uint32Value());
        std::unique_ptr<HostedContext> context = std::move(place);
        context->destroy();
        place = std::move(context);
        return {};
    }

    Napi::Value takeMessages(const Napi::CallbackInfo& info) {
        const Napi::Env env = info.Env();
        std::vector<napi_value> values;
        for (const auto& [error, text] : std::exchange(contextOf(info).messages, {}))
            values.push_back(arrayOf(env, {Napi::Number::New(env, error), Napi::String::New(env, text)}));
        return arrayOf(env, values);
    }

    Napi::Value track(const Napi::CallbackInfo& info) {
        const auto number = [&](size_t i) { return info[i].As<Napi::Number>().Uint32Value(); };
        contextOf(info).track(ObjectKind(number(2)), {number(3), number(4), number(5)}, info[1].As<Napi::Object>());
        return {};
    }

    struct Remainder {
        size_t objects = 0;
        int64_t bytes = 0;
    };

    Remainder sweep() {
        Remainder left;
        for (std::unique_ptr<HostedContext>& context : contexts) {
            const Napi::HandleScope scope(slotsBuffer.Env());  // or looking at an owner would keep it alive
            if (context && context->owner().IsEmpty()) context.reset();
            if (!context) continue;
            left.objects += context->collect();
            left.bytes += context->bytesReported();
        }
        return left;
    }

    Napi::Value collect(const Napi::CallbackInfo& info) {
        constexpr int64_t leastGrowth = 128 << 20;
        Remainder left = sweep();
        leastBytesHeld = std::min(leastBytesHeld, left.bytes);
        if (left.bytes > leastBytesHeld + leastBytesHeld / 4 + leastGrowth) {
            collectGarbage(info.Env());
            left = sweep();
            leastBytesHeld = left.bytes;
        }
        return Napi::Value::From(info.Env(), left.objects);
    }

    Napi::Value owners(const Napi::CallbackInfo& info) {
        std::vector<napi_value> living;
        for (const std::unique_ptr<HostedContext>& context : contexts)
            if (const Napi::Object owner = context ? context->owner() : Napi::Object(); !owner.IsEmpty())
                living.push_back(owner);
        return arrayOf(info.Env(), living);
    }

    Napi::Reference<Napi::ArrayBuffer> slotsBuffer;
    Slots* slots;
    std::vector<const Call*> calls;
    std::vector<std::unique_ptr<HostedContext>> contexts;
    int64_t leastBytesHeld = 0;  // since garbage was last collected on demand
};

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
    // Deleted when the thread ends, and its contexts with it.
    env.SetInstanceData(new Addon(env, exports));
    return exports;
}

}  // namespace

NODE_API_MODULE(lanegl, initialize)

}  // namespace lanegl::node
