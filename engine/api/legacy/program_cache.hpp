#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>

#include "gl/programs/programs.hpp"
#include "legacy/shader_writer.hpp"

namespace lanegl::legacy {

// The generated programs of one context. They have no names.
class ProgramCache {
public:
    // With its uniforms set for the plan. Valid until the next call.
    const std::shared_ptr<core::ProgramObject>& prepare(core::ContextState& gl, const DrawPlan& plan);

private:
    struct Program {
        struct Uniform {
            int word;
            decltype(GeneratedUniform::store) store;
        };

        std::shared_ptr<core::ProgramObject> object;
        std::vector<Uniform> uniforms;
    };

    static std::string_view bytesOf(const ProgramKey& key) { return {reinterpret_cast<const char*>(&key), sizeof key}; }
    struct Hash {
        size_t operator()(const ProgramKey& key) const { return std::hash<std::string_view>()(bytesOf(key)); }
    };
    struct Equal {
        bool operator()(const ProgramKey& a, const ProgramKey& b) const { return bytesOf(a) == bytesOf(b); }
    };
    using Programs = std::unordered_map<ProgramKey, Program, Hash, Equal>;

    static Program make(core::ContextState& gl, const ProgramKey& key);
    const Programs::value_type& find(core::ContextState& gl, const ProgramKey& key);

    Programs programs;
    const Programs::value_type* latest = nullptr;
};

}  // namespace lanegl::legacy
