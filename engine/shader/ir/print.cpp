#include "shader/ir/print.hpp"

#include <sstream>

namespace lanegl::jit {
namespace {

// clang-format off
constexpr const char* opNames[] = {
    "FAdd", "FSub", "FMul", "FDiv", "Fma", "FMin", "FMax", "FAbs", "FNegate",
    "Sqrt", "Floor", "Ceil", "Trunc", "RoundEven", "IntToFloat", "UintToFloat", "FloatToInt", "FloatToUint",
    "Add", "Sub", "Mul", "SMin", "SMax", "UMin", "UMax", "SDiv", "UDiv",
    "ShiftLeft", "ShiftRight", "ShiftRightSigned", "FLess", "FLessEqual", "FEqual", "Equal", "SLess", "ULess",
    "And", "Or", "Xor", "Select", "Swizzle", "FirstLane", "Input", "Load", "LoadRecord",
    "Part", "Sample", "ReadLocal", "WriteLocal", "FillLocal", "BeginLocal", "ReachLocal", "WriteOutput",
    "Label", "Phi", "Jump",
};
// clang-format on
static_assert(std::size(opNames) == size_t(Op::Jump) + 1);

constexpr const char* uniformityNames[] = {"constant", "per-draw", "scalar", "varying"};
constexpr const char* areaNames[] = {"input", "output", "scratch"};

std::ostream& operator<<(std::ostream& text, IrValue value) {
    return value.isConstant() ? text << "0x" << std::hex << value.word << std::dec : text << '%' << value.word;
}

}  // namespace

std::string print(const Plan& plan) {
    const Routine& routine = plan.routine;
    std::ostringstream text;
    text << "; registers for each value: " << plan.registersWide << '\n';
    for (uint32_t id = 0; id < routine.nodes.size(); ++id) {
        const Node& node = routine.nodes[id];
        const NodePlan& planned = plan.nodes[id];
        if (!planned.isLive) continue;
        text << '%' << id << " = " << uniformityNames[int(node.uniformity)] << ' ' << opNames[int(node.op)];
        routine.forEachOperand(id, [&](IrValue operand) { text << ' ' << operand; });
        if (node.op == Op::Jump) {
            text << " to %" << routine.edgeOf(id).label;
            for (const auto& [phi, value] : routine.edgeOf(id).moves)
                if (plan.nodes[phi].isLive) text << ", %" << phi << " <- " << value;
        } else if (node.op > Op::Select && node.op < Op::Label) {
            text << " [" << node.immediate << ']';
        }
        if (planned.home) text << "  ; " << areaNames[planned.home.area] << " row " << planned.home.row;
        text << (planned.isCut ? "  ; ends a phase\n" : "\n");
    }
    for (const auto& [row, value] : routine.outputs) text << "output row " << row << " = " << value << '\n';
    return text.str();
}

}  // namespace lanegl::jit
