#include "shader/from_spirv/stage_rows.hpp"

#include <optional>

#include "shader/geometry_rows.hpp"
#include "shader/invocation.hpp"

namespace lanegl::jit {
namespace {

std::optional<int> builtInRow(spv::BuiltIn builtIn, const LinkedProgram& program, Stage stage, bool isInput) {
    switch (builtIn) {
        case spv::BuiltIn::Position: return positionRow;
        case spv::BuiltIn::PointSize:
            if (stage != program.lastStage()) return std::nullopt;
            return vertexVaryingRow + program.interface.varyings.total();
        case spv::BuiltIn::PrimitiveId:
            if (stage != Stage::Geometry || !isInput) return std::nullopt;
            return GeometryRows::primitiveId;
        case spv::BuiltIn::VertexId: return vertexIdRow;
        case spv::BuiltIn::InstanceId: return instanceIdRow;
        case spv::BuiltIn::FragCoord: return fragCoordRow;
        case spv::BuiltIn::FrontFacing: return frontFacingRow;
        case spv::BuiltIn::PointCoord: return pointCoordRow;
        case spv::BuiltIn::FragDepth: return fragDepthRow;
        default: return std::nullopt;
    }
}

// The length of the vectors that a type is made of.
int vectorLength(const spirv::Module& module, spirv::Id type) {
    const auto shape = module.shape(type);
    return shape ? shape->rows : vectorLength(module, module.childType(type, 0));
}

// Of an array with an element for each vertex of the input primitive.
std::vector<int> perVertexRows(const GeometryRows& layout, const spirv::Module& module, spirv::Id type, int firstRow) {
    const int each = module.wordCount(module.childType(type, 0));
    std::vector<int> rows(module.wordCount(type));
    for (int word = 0; word < int(rows.size()); ++word)
        rows[word] = layout.inputVertex(word / each) + firstRow + word % each;
    return rows;
}

}  // namespace

std::vector<int> variableRows(const LinkedProgram& program, Stage stage, const spirv::Module& module,
                              spirv::Id variable) {
    const auto& places = program[stage].places;
    const bool isInput = module.storageClass(variable) == spv::StorageClass::Input;
    std::optional<int> first;
    if (const auto builtIn = module.builtIn(variable)) first = builtInRow(*builtIn, program, stage, isInput);
    if (places.contains(variable)) first = places.at(variable);
    if (!first) return {};

    const spirv::Id type = module.pointeeType(variable);
    if (stage == Stage::Geometry && isInput && module.childCount(type) > 0)
        return perVertexRows(GeometryRows(program.interface), module, type, *first);
    const bool isVarying = stage != (isInput ? Stage::Vertex : Stage::Fragment);
    const int length = isVarying ? 4 : vectorLength(module, type);
    std::vector<int> rows(module.wordCount(type));
    for (int word = 0; word < int(rows.size()); ++word) rows[word] = *first + word / length * 4 + word % length;
    return rows;
}

std::vector<int> outputRows(const LinkedProgram& program, Stage stage) {
    const ProgramInterface& interface = program.interface;
    std::vector<int> rows;
    const auto add = [&](int first, int count) {
        for (int row = first; row < first + count; ++row) rows.push_back(row);
    };
    if (stage == program.lastStage()) {
        add(0, interface.vertexOutputRows);
    } else if (stage == Stage::Vertex) {
        add(0, interface.geometry->inputRows);
    } else {
        for (int slot = 0; slot < maxDrawBuffers; ++slot)
            add(colorRow + 4 * slot, interface.outputSlots[slot].components);
        add(secondColorRow, interface.secondColorSlot.components);
        add(fragDepthRow, interface.writesDepth);
        add(keptRow, interface.discards);
    }
    return rows;
}

}  // namespace lanegl::jit
