#include "shader/from_spirv/emission.hpp"

#include "shader/ir/operators.hpp"

namespace lanegl::jit {

void Emission::emitVertex(std::span<const Output> outputs) {
    const Int count = flow.slot(countSlot), position = flow.slot(stripSlot), spare = rows.spareVertex;
    Int vertex = count;
    Bool mask = flow.mask();
    // Each lane then has an address of its own. One past the batch's count may hold anything.
    if (count.uniformity() == Uniformity::Varying) {
        vertex = select(mask, compute(Op::UMin, count, spare), spare);
        mask = trueValue;
    }
    const Int offset = vertex * rows.ofEmittedVertex;
    const auto write = [&](int row, IrValue value) {
        routine.append({Op::WriteOutput, {offset, value, mask}, rows.emittedVertex(0) + row, 0, Uniformity::Varying});
    };
    for (const auto& [row, value] : outputs) write(row, value);
    write(rows.stripPosition, position);
    flow.slot(countSlot) = compute(Op::UMin, count + 1, spare);
    flow.slot(stripSlot) = position + 1;
}

}  // namespace lanegl::jit
