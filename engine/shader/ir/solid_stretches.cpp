#include "shader/ir/solid_stretches.hpp"

#include <algorithm>
#include <set>

namespace lanegl::jit {
namespace {

// Looking at a row, or filling one, costs about as much as three operations.
constexpr size_t leastOperations = 48, leastOperationsForRow = 6;
// Each is two loops to compile.
constexpr size_t mostStretches = 16;

// Whether it gives equal lanes equal results, and stores to no more than its home and its phis.
bool treatsLanesAlike(const Node& node, const NodePlan& planned) {
    switch (node.op) {
        case Op::Jump: return node.operands[0].uniformity() != Uniformity::Varying && !planned.dropsVectors;
        case Op::Label: return !planned.isCut;
        case Op::Load:
        case Op::Phi: return true;
        default: return node.op <= Op::Select;
    }
}

struct Candidate {
    int firstPhase, lastPhase;
    bool isSuitable = true;
    size_t operations = 0;
    std::set<std::pair<Place::Area, int>> reads{}, writes{};
};

class Finder {
public:
    explicit Finder(Plan& plan) : plan(plan), routine(plan.routine), candidateOfPhase(plan.phases.size(), none) {}

    void run() {
        groupPhases();
        forEachNode([&](uint32_t id, int phase) { noteRows(id, phase); });
        const int lastPhase = int(plan.phases.size()) - 1;
        for (const auto& [row, value] : plan.lastOutputs) {
            noteUse(value, lastPhase);
            noteWrite({Place::Outputs, row}, lastPhase);
        }
        for (const Candidate& candidate : candidates)
            if (pays(candidate) && plan.solidStretches.size() < mostStretches)
                plan.solidStretches[candidate.firstPhase] = {candidate.lastPhase, placesOf(candidate.reads),
                                                             placesOf(candidate.writes)};
    }

private:
    static constexpr int none = -1;

    void forEachNode(const auto& visit) const {
        for (uint32_t id = 0; id < routine.nodes.size(); ++id)
            if (plan.nodes[id].isLive && plan.nodes[id].phase != noPhase) visit(id, plan.nodes[id].phase);
    }

    // A candidate is the phases that only long chains have cut apart, short of one that ends in a lookup.
    void groupPhases() {
        std::vector<bool> isAlike(plan.phases.size(), true), goesOn(plan.phases.size());
        forEachNode([&](uint32_t id, int phase) {
            if (!treatsLanesAlike(routine.nodes[id], plan.nodes[id])) isAlike[phase] = false;
            if (plan.nodes[id].isCut) goesOn[phase] = routine.nodes[id].op <= Op::Select;
        });
        for (int phase = 0; phase < int(plan.phases.size()); ++phase) {
            if (!isAlike[phase] || !plan.phases[phase].hasVectors || plan.phases[phase].isSparse) continue;
            if (phase == 0 || candidateOfPhase[phase - 1] == none || !goesOn[phase - 1]) candidates.push_back({phase});
            candidates.back().lastPhase = phase;
            candidateOfPhase[phase] = int(candidates.size()) - 1;
        }
    }

    Candidate* candidateAt(int phase) {
        return phase == noPhase || candidateOfPhase[phase] == none ? nullptr : &candidates[candidateOfPhase[phase]];
    }

    void noteWrite(Place place, int phase) {
        if (Candidate* writer = candidateAt(phase)) writer->writes.emplace(place.area, place.row);
    }

    void noteUse(IrValue value, int phase) {
        if (value.uniformity() != Uniformity::Varying) return;
        const NodePlan& source = plan.nodes[value.word];
        Candidate* reader = candidateAt(phase);
        if (reader == candidateAt(source.phase)) return;
        noteWrite(source.home, source.phase);
        if (!reader) return;
        reader->reads.emplace(source.home.area, source.home.row);
        // What is interpolated is seldom the same throughout.
        if (source.home.area == Place::Inputs) reader->isSuitable = false;
    }

    void noteRows(uint32_t id, int phase) {
        const Node& node = routine.nodes[id];
        const NodePlan& planned = plan.nodes[id];
        if (node.op == Op::Part) return;  // its operand is in no row
        routine.forEachOperand(id, [&](IrValue operand) { noteUse(operand, phase); });
        if (planned.home.area == Place::Outputs) noteWrite(planned.home, phase);
        if (Candidate* candidate = candidateAt(phase)) candidate->operations += node.uniformity == Uniformity::Varying;
        if (node.op != Op::Jump) return;
        for (const auto& [phi, value] : routine.edgeOf(id).moves) {
            if (!plan.nodes[phi].isLive) continue;
            noteUse(value, phase);
            if (planned.isCut && routine.nodes[phi].uniformity == Uniformity::Varying)
                noteWrite(plan.nodes[phi].home, phase);
        }
    }

    static bool pays(const Candidate& candidate) {
        const size_t rows = candidate.reads.size() + candidate.writes.size();
        return candidate.isSuitable && !candidate.reads.empty() &&
               candidate.operations >= std::max(leastOperations, leastOperationsForRow * rows);
    }

    static std::vector<Place> placesOf(const std::set<std::pair<Place::Area, int>>& rows) {
        std::vector<Place> places;
        places.reserve(rows.size());
        for (const auto& [area, row] : rows) places.push_back({area, row});
        return places;
    }

    Plan& plan;
    const Routine& routine;
    std::vector<Candidate> candidates;
    std::vector<int> candidateOfPhase;
};

}  // namespace

void findSolidStretches(Plan& shader) { Finder(shader).run(); }

}  // namespace lanegl::jit
