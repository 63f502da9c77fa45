// A context, tied to the JavaScript objects that stand for it and for its objects.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <napi.h>

#include <lanegl/webgl.hpp>

namespace lanegl::node {

class HostedContext {
public:
    struct Message {
        GLenum error;
        std::string text;
    };

    HostedContext(const Napi::Object& owner, const ContextAttributes& attributes);
    ~HostedContext();
    HostedContext(const HostedContext&) = delete;
    HostedContext& operator=(const HostedContext&) = delete;

    // Empty once it has been collected. The references here are weak, and unlike finalizers and WeakRef they show a
    // collection at once, so a script that never yields to the event loop gets its memory back too.
    Napi::Object owner() const { return weakOwner.Value(); }

    void track(ObjectKind kind, ObjectId id, const Napi::Object& record);
    // Empty if the object is not tracked, or its record has been collected.
    Napi::Object recordOf(ObjectId id) const;
    // Deletes the objects whose records have been collected, and returns how many are left.
    size_t collect();

    // Like restoreContext, after which the old objects are another context's.
    void restore();
    // Frees everything, and leaves a context that is lost.
    void destroy();

    // Tells V8 of a large change. True if so much has been added that it is time to look for garbage.
    bool reportMemory() {
        const int64_t change = contextBytes + int64_t(gl.memoryInUse()) - reportedBytes;
        return std::abs(change) >= reportedStep && report(change);
    }

    int64_t bytesReported() const { return reportedBytes; }

    std::vector<Message> messages;
    Context gl;

private:
    // An estimate of what a context holds besides memoryInUse: objects and shader code.
    static constexpr int64_t contextBytes = 2 << 20;
    static constexpr int64_t reportedStep = 256 << 10, bytesBetweenCollections = 32 << 20;

    struct Tracked {
        ObjectKind kind;
        ObjectId id;
        Napi::ObjectReference record;
    };

    bool report(int64_t change);

    Napi::ObjectReference weakOwner;
    std::unordered_map<uint64_t, Tracked> objects;
    int64_t reportedBytes = 0, addedBytes = 0;
};

}  // namespace lanegl::node
