// Named uniform blocks. Their offsets are read from the SPIR-V that the JIT will read.
#include <algorithm>
#include <numeric>

#include "shader/link/link.hpp"

namespace lanegl::glsl {
namespace {

using spv::Decoration;

constexpr int vectorBytes = 16;

// ES 3.0 section 2.12.6: only a packed block is inactive for not being used.
bool counts(const Variable& block) { return block.isActive || block.layout != BlockLayout::Packed; }

class BlockReader {
public:
    BlockReader(Link& link, const CompiledShader& shader, int blockIndex)
        : link(link), module(*shader.module), blockIndex(blockIndex) {}

    // Lists the members as uniforms, and returns the block's size in bytes.
    int read(const Variable& block) {
        spirv::Id id = module.pointeeType(block.id);
        for (Type type = block.type; type.isArray(); type = type.subscripted()) id = module.childType(id, 0);
        readMembers(block.hasInstanceName ? block.name + "." : "", *block.type.structure, id, 0);
        return (end + vectorBytes - 1) / vectorBytes * vectorBytes;
    }

private:
    struct Placement {
        int offset, matrixStride;
        bool isRowMajor;
    };

    void readMembers(const std::string& prefix, const Structure& structure, spirv::Id id, int start) {
        for (int i = 0; i < std::ssize(structure.members); ++i) {
            const auto decoration = [&](Decoration kind) { return module.memberDecoration(id, i, kind); };
            const Member& member = structure.members[i];
            readPart(prefix + member.name, member.type, module.childType(id, i),
                     {.offset = start + int(decoration(Decoration::Offset).value()),
                      .matrixStride = int(decoration(Decoration::MatrixStride).value_or(0)),
                      .isRowMajor = decoration(Decoration::RowMajor).has_value()});
        }
    }

    void readPart(const std::string& name, const Type& type, spirv::Id id, Placement placement) {
        const int stride = int(module.decoration(id, Decoration::ArrayStride).value_or(0));
        if (isLeaf(type)) {
            ActiveUniform& uniform = addUniform(link, name, type);
            uniform.block = blockIndex;
            uniform.offset = placement.offset;
            uniform.arrayStride = stride;
            uniform.matrixStride = placement.matrixStride;
            uniform.isRowMajor = type.basic->isMatrix() && placement.isRowMajor;
            extendTo(uniform, *type.basic);
        } else if (type.isArray()) {
            for (int i = 0; i < type.length; ++i, placement.offset += stride)
                readPart(concat(name, "[", i, "]"), type.subscripted(), module.childType(id, 0), placement);
        } else {
            readMembers(name + ".", *type.structure, id, placement.offset);
        }
    }

    void extendTo(const ActiveUniform& uniform, const BasicType& type) {
        const int vectors = uniform.isRowMajor ? type.rows : type.columns;
        const int bytes = type.isMatrix() ? vectors * uniform.matrixStride : 4 * type.rows;
        end = uniform.offset + (uniform.isArray ? uniform.arraySize * uniform.arrayStride : bytes);
        if (end > maxUniformBlockBytes) {
            refuse("uniform ", uniform.name, " ends past MAX_UNIFORM_BLOCK_SIZE (", maxUniformBlockBytes, ")");
        }
    }

    Link& link;
    const spirv::Module& module;
    int blockIndex;
    int end = 0;
};

void checkCount(const CompiledShader& shader) {
    int64_t blocks = 0;
    for (const Variable* block : shader.variables(Storage::Block))
        blocks += counts(*block) ? block->type.elements() : 0;
    if (blocks > maxStageUniformBlocks) {
        refuse("the ", shader.stageName(), " shader has ", blocks, " uniform blocks, over its limit of ",
               maxStageUniformBlocks);
    }
}

void checkMatch(const Link& link, const Variable& a, const Variable& b) {
    requireSameType(a, b, "uniform block", {.precisions = link.isRestricted()});
    if (a.layout != b.layout) refuse("uniform block ", a.name, " has a different layout in each shader");
    if (a.hasInstanceName != b.hasInstanceName)
        refuse("uniform block ", a.name, " has an instance name in only one shader");
}

void listElements(ActiveUniformBlock block, const Type& type, std::vector<ActiveUniformBlock>& list) {
    if (!type.isArray()) return list.push_back(std::move(block));
    const std::string name = block.name;
    for (int i = 0; i < type.length; ++i) {
        block.name = concat(name, "[", i, "]");
        listElements(block, type.subscripted(), list);
    }
}

void addBlock(Link& link, const SharedVariable& shared) {
    ProgramInterface& interface = link.program.interface;
    const auto& [shader, declared] = shared.declarations.front();
    const int index = int(interface.uniformBlocks.size()), firstUniform = int(interface.uniforms.size());
    shared.place(link, index);

    ActiveUniformBlock block{
        .bytes = BlockReader(link, shader, index).read(declared),
        .inVertexShader = shared.isActiveIn(Stage::Vertex),
        .inFragmentShader = shared.isActiveIn(Stage::Fragment),
        .inGeometryShader = shared.isActiveIn(Stage::Geometry),
    };
    block.uniforms.resize(interface.uniforms.size() - firstUniform);
    std::iota(block.uniforms.begin(), block.uniforms.end(), firstUniform);
    block.name = declared.name;
    listElements(block, declared.type, interface.uniformBlocks);
}

}  // namespace

void linkUniformBlocks(Link& link) {
    for (const CompiledShader* shader : link.shaders) checkCount(*shader);
    for (const SharedVariable& block : shareVariables(link, Storage::Block)) {
        for (const auto& [shader, other] : block.others()) checkMatch(link, block.first(), other);
        if (block.isActive() || counts(block.first())) addBlock(link, block);
    }
}

}  // namespace lanegl::glsl
