#include "shader/ir/packing.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "shader/invocation.hpp"

namespace lanegl::jit {
namespace {

// These keep the time to compile linear.
constexpr size_t mostExits = 16, mostQuadUnits = 8;
constexpr int operationsPerCycle = 2, operationsPerLookup = 60;

// What the nodes from `first` to `last` touch. Empty if they need their lanes to stay where they are.
std::optional<Packing> describe(const Plan& plan, uint32_t first, uint32_t last) {
    const Routine& routine = plan.routine;
    Packing packing;
    std::set<std::pair<Place::Area, int>> rows;
    const auto add = [&](uint32_t id) {
        const Place home = plan.nodes[id].home;
        if (home && routine.nodes[id].op != Op::Sample) rows.emplace(home.area, home.row);
    };
    const auto addValue = [&](IrValue value) {
        if (!value.isConstant()) add(value.word);
    };
    bool usesLocals = false;
    int operations = 0;
    for (uint32_t id = first; id < last; ++id) {
        const Node& node = routine.nodes[id];
        if (!plan.nodes[id].isLive || node.isFloating()) continue;
        if (node.op == Op::Swizzle || node.op == Op::FirstLane || node.op == Op::WriteOutput) return std::nullopt;
        usesLocals |= node.op >= Op::ReadLocal && node.op <= Op::ReachLocal;
        add(id);
        routine.forEachOperand(id, addValue);
        if (node.op == Op::Jump) {
            if (plan.nodes[id].helperUse != helpersAlways) rows.emplace(Place::Inputs, coverageRow);
            for (const Move& move : routine.edgeOf(id).moves)
                if (plan.nodes[move.phi].isLive) add(move.phi), addValue(move.value);
        }
        if (node.uniformity != Uniformity::Varying) continue;
        operations += node.op == Op::Sample ? operationsPerLookup : 1;
        if (node.op != Op::Sample || !routine.lookups[node.immediate].usesQuads()) continue;
        const IrValue unit = node.operands[0];
        if (!std::ranges::count(packing.quadUnits, unit)) packing.quadUnits.push_back(unit);
        if (unit.uniformity() != Uniformity::PerDraw || packing.quadUnits.size() > mostQuadUnits) return std::nullopt;
    }
    if (usesLocals && routine.localWords > fewLocalWords) return std::nullopt;
    for (int word = 0; usesLocals && word < routine.localWords; ++word)
        rows.emplace(Place::Scratch, plan.firstLocalRow + word);
    for (const auto& [area, row] : rows) packing.rows.push_back({area, row});
    packing.cyclesOfVector = operations / operationsPerCycle;
    return packing;
}

}  // namespace

void findPackings(Plan& plan) {
    const Routine& routine = plan.routine;
    struct Exit {
        uint32_t firstHeader = UINT32_MAX;
        std::map<uint32_t, uint32_t> lastJumpByHeader;  // one test in each iteration is enough
    };
    std::map<uint32_t, Exit> exits;
    std::vector<uint32_t> jumps;
    for (uint32_t id = 0; id < routine.nodes.size(); ++id) {
        if (routine.nodes[id].op == Op::Jump && plan.nodes[id].dropsVectors) jumps.push_back(id);
        if (!routine.isBackEdge(id)) continue;
        const uint32_t header = routine.edgeOf(id).label;
        for (auto jump = std::ranges::lower_bound(jumps, header); jump != jumps.end(); ++jump) {
            const uint32_t label = routine.edgeOf(*jump).label;
            if (label < id || (exits.size() == mostExits && !exits.contains(label))) continue;
            exits[label].firstHeader = std::min(exits[label].firstHeader, header);
            exits[label].lastJumpByHeader[header] = *jump;
        }
    }
    for (const auto& [label, exit] : exits) {
        auto packing = describe(plan, exit.firstHeader, label);
        if (!packing) continue;
        plan.packings.emplace(label, std::move(*packing));
        for (const auto& [header, jump] : exit.lastJumpByHeader) plan.nodes[jump].packsLanes = true;
    }
}

}  // namespace lanegl::jit
