#include "shader/link/link.hpp"

#include <algorithm>
#include <map>

namespace lanegl::glsl {
namespace {

// Empty if there is none.
std::string findDifference(const Type& a, const Type& b, const std::string& name, Likeness likeness) {
    const auto glTypeOf = [](const Type& type) { return type.basic ? type.basic->glType : GL_NONE; };
    if (glTypeOf(a) != glTypeOf(b)) return name + " has types";
    if (a.length != b.length || !std::ranges::equal(a.innerLengths, b.innerLengths)) return name + " has array sizes";
    if (a.basic) return likeness.precisions && a.precision != b.precision ? name + " has precisions" : "";

    if (likeness.structureNames && a.structure->name != b.structure->name) return name + " has structure names";
    const std::vector<Member>&first = a.structure->members, &second = b.structure->members;
    if (!std::ranges::equal(first, second, {}, &Member::name, &Member::name)) return name + " has members";
    for (size_t i = 0; i < first.size(); ++i) {
        const std::string member = name + "." + first[i].name;
        if (first[i].isRowMajor != second[i].isRowMajor) return member + " has matrix layouts";
        std::string difference = findDifference(first[i].type, second[i].type, member, likeness);
        if (!difference.empty()) return difference;
    }
    return "";
}

// Versions of desktop GLSL can be mixed.
void checkShaders(const Link& link) {
    std::string faults;
    for (const CompiledShader* shader : link.shaders) faults += shader->linkError;
    if (!faults.empty()) throw CompileError(faults);
    for (const CompiledShader* shader : link.shaders) {
        if (shader->language.isDesktop != link.isDesktop()) refuse("a program cannot mix GLSL ES with desktop GLSL");
        if (!link.isDesktop() && !link.isEs(shader->language.version))
            refuse("the two shaders must have the same #version");
    }
}

void describeVertexShader(ProgramInterface& interface, const CompiledShader& vertex) {
    interface.views = vertex.declarations.views;
    interface.readsVertexId = vertex.uses("gl_VertexID");
    interface.readsInstanceId = vertex.uses("gl_InstanceID");
}

void describeFragmentShader(ProgramInterface& interface, const CompiledShader& fragment) {
    interface.readsFragCoord = fragment.uses("gl_FragCoord");
    interface.originIsUpperLeft = interface.readsFragCoord && fragment.declarations.isOriginUpperLeft;
    interface.pixelCenterIsInteger = interface.readsFragCoord && fragment.declarations.isPixelCenterInteger;
    interface.readsFrontFacing = fragment.uses("gl_FrontFacing");
    interface.readsPointCoord = fragment.uses("gl_PointCoord");
    interface.writesDepth = fragment.uses("gl_FragDepth") || fragment.uses("gl_FragDepthEXT");
    interface.discards = fragment.usage.discards;
    interface.takesDerivatives = fragment.usage.takesDerivatives;
}

// `void main() {}`, as much of it as the JIT reads.
std::vector<uint32_t> emptyShader(spv::ExecutionModel model) {
    enum : uint32_t { voidType = 1, mainType, main, label, idBound };
    constexpr uint32_t version = 0x10000, emptyName = 0, noControl = 0;
    std::vector<uint32_t> words{spv::MagicNumber, version, 0, idBound, 0};
    const auto add = [&](spv::Op op, std::initializer_list<uint32_t> operands) {
        words.push_back(uint32_t(operands.size() + 1) << spv::WordCountShift | uint32_t(op));
        words.insert(words.end(), operands);
    };
    add(spv::Op::OpEntryPoint, {uint32_t(model), main, emptyName});
    add(spv::Op::OpTypeVoid, {voidType});
    add(spv::Op::OpTypeFunction, {mainType, voidType});
    add(spv::Op::OpFunction, {voidType, main, noControl, mainType});
    add(spv::Op::OpLabel, {label});
    add(spv::Op::OpReturn, {});
    add(spv::Op::OpFunctionEnd, {});
    return words;
}

}  // namespace

const CompiledShader* Link::find(Stage stage) const {
    for (const CompiledShader* shader : shaders)
        if (shader->language.stage == stage) return shader;
    return nullptr;
}

bool Link::isDesktopBefore(int version) const {
    return isDesktop() && std::ranges::all_of(shaders, [&](const CompiledShader* shader) {
               return shader->language.version < version;
           });
}

bool SharedVariable::isActive() const {
    return std::ranges::any_of(declarations, [](const Declaration& each) { return each.variable.isActive; });
}

bool SharedVariable::isActiveIn(Stage stage) const {
    return std::ranges::any_of(declarations, [&](const Declaration& each) {
        return each.variable.isActive && each.shader.language.stage == stage;
    });
}

void SharedVariable::place(Link& link, int where) const {
    for (const auto& [shader, variable] : declarations)
        if (variable.isActive) link.place(shader, variable.id, where);
}

std::vector<SharedVariable> shareVariables(const Link& link, Storage storage) {
    std::vector<SharedVariable> shared;
    std::map<std::string_view, size_t> indices;
    for (const CompiledShader* shader : link.shaders) {
        for (const Variable* variable : shader->variables(storage)) {
            const auto [entry, isNew] = indices.emplace(variable->name, shared.size());
            (isNew ? shared.emplace_back() : shared[entry->second]).declarations.push_back({*shader, *variable});
        }
    }
    return shared;
}

void requireSameType(const Variable& a, const Variable& b, std::string_view what, Likeness likeness) {
    const std::string difference = findDifference(a.type, b.type, a.name, likeness);
    if (!difference.empty()) refuse(what, " ", difference, " that differ between two shaders");
}

void forEachLeaf(const std::string& name, const Type& type, const LeafVisitor& visit) {
    if (isLeaf(type)) return visit(name, type);
    if (type.isArray()) {
        for (int i = 0; i < type.length; ++i) forEachLeaf(concat(name, "[", i, "]"), type.subscripted(), visit);
    } else {
        for (const Member& member : type.structure->members) forEachLeaf(name + "." + member.name, member.type, visit);
    }
}

LinkedProgram linkStages(const StageShaders& shaders, const LinkOptions& options, std::string& warnings) {
    LinkedProgram program;
    Link link{shaders, options, program, warnings};
    checkShaders(link);
    const CompiledShader *vertex = link.find(Stage::Vertex), *fragment = link.find(Stage::Fragment);
    if (vertex) describeVertexShader(program.interface, *vertex);
    if (fragment) describeFragmentShader(program.interface, *fragment);
    if (vertex) linkAttributes(link, *vertex);
    linkVaryings(link);
    if (fragment) linkFragmentOutputs(link, *fragment);
    linkUniforms(link);
    linkUniformBlocks(link);
    for (const CompiledShader* shader : shaders) program[shader->language.stage].spirv = shader->spirv;
    if (!vertex) program.vertex.spirv = emptyShader(spv::ExecutionModel::Vertex);
    if (!fragment) program.fragment.spirv = emptyShader(spv::ExecutionModel::Fragment);
    return program;
}

}  // namespace lanegl::glsl
