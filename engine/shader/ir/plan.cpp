#include "shader/ir/plan.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lanegl::jit {
namespace {

// Running this many operations on idle lanes costs less than a test that may be mispredicted.
constexpr int cheapestSkipped = 48;
// In vector operations: before widening, and after.
constexpr int shortestWidened = 120, longestWidened = 8000;
// Each is a loop to compile.
constexpr int mostReaches = 128, mostChainCuts = 64;
// A processor's scheduler holds so few operations that it cannot overlap one vector's longer chain with the next's.
constexpr int longestChain = 10;
// In vector operations. A cut in a divergent loop sends all that the loop carries through rows.
constexpr int shortestPhase = 16, shortestPhaseOfDivergentLoop = 300;
// Each has four rows to itself.
constexpr int mostReadingAhead = 16;

Kind kindOfResult(Op op) {
    if (op <= Op::UintToFloat) return Kind::Float;
    if (op <= Op::ShiftRightSigned) return Kind::Int;
    if (op <= Op::ULess) return Kind::Bool;
    if (op <= Op::Xor || op == Op::FirstLane) return Kind::Int;
    return op == Op::Select || op == Op::Phi || op == Op::Load ? Kind::Any : Kind::Float;
}

// In units of a multiplication's.
int latencyOf(Op op) { return op == Op::FDiv || op == Op::Sqrt ? 4 : 1; }

class Planner {
public:
    Planner(const Routine& routine, int firstDerivedWord, IrValue derived)
        : routine(routine), derived(derived), nodes(routine.nodes), count(uint32_t(nodes.size())), plan{routine} {
        plan.nodes.resize(count);
        plan.endOfDerivedWords = firstDerivedWord;
    }

    Plan run() && {
        plan.clearsLazily =
            routine.localWords > fewLocalWords && std::ranges::count(nodes, Op::ReachLocal, &Node::op) <= mostReaches;
        findLiveNodes();
        dropCheapShortcuts();
        findLiveNodes();
        findDivergentLoops();
        inferKinds();
        cutAtLookups();
        cutLongChains();
        findSparseNodes();
        numberPhases();
        placeOutputs();
        findLifetimes();
        allocateRows();
        describeLookups();
        chooseWidth();
        return std::move(plan);
    }

private:
    struct Lifetime {
        int first, last;
    };

    const Edge& edgeOf(uint32_t jump) const { return routine.edgeOf(jump); }
    bool isLiveJump(uint32_t id) const { return nodes[id].op == Op::Jump && plan.nodes[id].isLive; }
    // Whether the sampler writes a row for every lane of the batch. Otherwise the next phase unpacks what it staged.
    bool isDenseLookup(uint32_t id) const {
        return nodes[id].op == Op::Sample && nodes[id].uniformity == Uniformity::Varying && !plan.nodes[id].isSparse;
    }
    bool isSampled(const Node& node) const { return node.op == Op::Part && isDenseLookup(node.operands[0].word); }

    template <class Function>
    void forEachLiveMove(uint32_t jump, Function function) const {
        if (!isLiveJump(jump)) return;
        for (const Move& move : edgeOf(jump).moves)
            if (plan.nodes[move.phi].isLive) function(move);
    }

    void findLiveNodes() {
        std::unordered_multimap<uint32_t, IrValue> sources;
        std::vector<uint32_t> pending;
        const auto need = [&](IrValue value) {
            if (!value.isConstant()) pending.push_back(value.word);
        };
        for (uint32_t id = 0; id < count; ++id) {
            const Op op = nodes[id].op;
            plan.nodes[id].isLive = false;
            if (op == Op::Jump && isDropped[id]) continue;
            if (op == Op::Jump)
                for (const Move& move : edgeOf(id).moves) sources.emplace(move.phi, move.value);
            if (op == Op::Jump || op == Op::Label || op == Op::WriteLocal || op == Op::FillLocal ||
                op == Op::BeginLocal || op == Op::WriteOutput || (op == Op::ReachLocal && plan.clearsLazily))
                pending.push_back(id);
        }
        for (const Output& output : routine.outputs) need(output.value);
        need(derived);
        while (!pending.empty()) {
            const uint32_t id = pending.back();
            pending.pop_back();
            if (std::exchange(plan.nodes[id].isLive, true)) continue;
            routine.forEachOperand(id, need);
            for (auto [source, end] = sources.equal_range(id); source != end; ++source) need(source->second);
        }
    }

    // For each position, the total weight of the live nodes before it.
    template <class Function>
    std::vector<int> runningTotals(Function weightOf) const {
        std::vector<int> totals(count + 1);
        for (uint32_t id = 0; id < count; ++id)
            totals[id + 1] = totals[id] + (plan.nodes[id].isLive ? weightOf(id) : 0);
        return totals;
    }

    void dropCheapShortcuts() {
        const std::vector<int> costs = runningTotals([&](uint32_t id) {
            const Node& node = nodes[id];
            // A loop with no active lanes might never end.
            if (node.op == Op::Sample || routine.isBackEdge(id)) return cheapestSkipped;
            if (node.uniformity != Uniformity::Varying || node.op == Op::Phi || node.op == Op::Input) return 0;
            return node.op == Op::FDiv || node.op == Op::Sqrt || node.op > Op::Select ? 4 : 1;
        });
        for (uint32_t id = 0; id < count; ++id)
            isDropped[id] =
                isLiveJump(id) && edgeOf(id).isShortcut && costs[edgeOf(id).label] - costs[id] < cheapestSkipped;
    }

    void findDivergentLoops() {
        const std::vector<int> backEdges = runningTotals([&](uint32_t id) { return int(routine.isBackEdge(id)); });
        for (uint32_t id = 0; id < count; ++id) {
            if (!isLiveJump(id) || nodes[id].operands[0].uniformity() != Uniformity::Varying) continue;
            plan.hasDivergentLoops |= plan.nodes[id].passesOverLoop = backEdges[edgeOf(id).label] > backEdges[id];
        }
    }

    void inferKinds() {
        struct User {
            uint32_t id;
            Kind least;  // only a later kind passes to it
        };
        std::multimap<uint32_t, User> users;
        std::vector<uint32_t> pending(count);
        std::iota(pending.begin(), pending.end(), 0);
        const auto add = [&](IrValue from, User user) {
            if (!from.isConstant()) users.emplace(from.word, user);
        };
        for (uint32_t id = 0; id < count; ++id) {
            const auto& [a, b, c] = nodes[id].operands;
            const Op op = nodes[id].op;
            plan.nodes[id].kind = kindOfResult(op);
            if (op == Op::Select) add(b, {id, Kind::Any}), add(c, {id, Kind::Any});
            if (op >= Op::And && op <= Op::Xor) add(a, {id, Kind::Float}), add(b, {id, Kind::Float});
            forEachLiveMove(id, [&](const Move& move) { add(move.value, {move.phi, Kind::Any}); });
        }
        while (!pending.empty()) {
            const Kind kind = plan.nodes[pending.back()].kind;
            auto [user, end] = users.equal_range(pending.back());
            for (pending.pop_back(); user != end; ++user) {
                const auto [id, least] = user->second;
                if (kind <= std::max(plan.nodes[id].kind, least)) continue;
                plan.nodes[id].kind = kind;
                pending.push_back(id);
            }
        }
    }

    void cutAtLookups() {
        for (uint32_t id = 0; id < count; ++id) {
            plan.nodes[id].isCut = nodes[id].op == Op::Sample && plan.nodes[id].isLive;
            plan.hasLoops |= nodes[id].op == Op::FillLocal || nodes[id].op == Op::BeginLocal;
        }
        cutJumpsOverCuts();
    }

    // For each node, the number of uncut loops around it that lanes leave at different times.
    std::vector<int> depthsInDivergentLoops() const {
        const std::vector<int> exits = runningTotals([&](uint32_t id) { return int(plan.nodes[id].passesOverLoop); });
        std::vector<int> depths(count + 1);
        for (uint32_t id = 0; id < count; ++id) {
            if (!routine.isBackEdge(id) || plan.nodes[id].isCut || exits[id] == exits[edgeOf(id).label]) continue;
            ++depths[edgeOf(id).label];
            --depths[id];
        }
        std::partial_sum(depths.begin(), depths.end(), depths.begin());
        return depths;
    }

    // Loop fission.
    void cutLongChains() {
        const auto isArithmetic = [&](uint32_t id) {
            return plan.nodes[id].isLive && nodes[id].uniformity == Uniformity::Varying && nodes[id].op <= Op::Select;
        };
        const std::vector<int> before = runningTotals(isArithmetic), loops = depthsInDivergentLoops();
        std::vector<int> chains(count);
        uint32_t start = 0;
        const auto chainOf = [&](IrValue value) {
            return !value.isConstant() && value.word >= start ? chains[value.word] : 0;
        };
        for (uint32_t id = 0; id < count; ++id) {
            if (isArithmetic(id)) {
                chains[id] = latencyOf(nodes[id].op) + chainOf(std::ranges::max(nodes[id].operands, {}, chainOf));
                const int shortest =
                    std::max(loops[id] ? shortestPhaseOfDivergentLoop : shortestPhase, before[count] / mostChainCuts);
                plan.nodes[id].isCut = chains[id] >= longestChain && before[id] - before[start] >= shortest &&
                                       before[count] - before[id] >= shortestPhase / 2;
            }
            if (plan.nodes[id].isCut || loops[id] != loops[id + 1]) start = id + 1;
        }
        cutJumpsOverCuts();
    }

    void cutJumpsOverCuts() {
        for (bool hasChanged = true; std::exchange(hasChanged, false);) {
            const std::vector<int> cuts = runningTotals([&](uint32_t id) { return int(plan.nodes[id].isCut); });
            for (uint32_t id = 0; id < count; ++id) {
                if (!isLiveJump(id) || plan.nodes[id].isCut) continue;
                const uint32_t label = edgeOf(id).label;
                plan.hasLoops |= label < id;
                if (cuts[std::max(id, label) + 1] == cuts[std::min(id, label)]) continue;
                plan.nodes[id].isCut = plan.nodes[label].isCut = hasChanged = true;
            }
        }
    }

    void findSparseNodes() {
        uint32_t furthestLabel = 0;
        for (uint32_t id = 0; id < count; ++id) {
            NodePlan& planned = plan.nodes[id];
            planned.isSparse = furthestLabel > 0 && id <= furthestLabel;
            if (!isLiveJump(id) || !planned.isCut) continue;
            const uint32_t label = edgeOf(id).label;
            if (nodes[id].operands[0].uniformity() == Uniformity::Varying) {
                planned.dropsVectors = plan.nodes[label].dropsVectors = true;
                furthestLabel = std::max(furthestLabel, label);
            }
            for (uint32_t inLoop = label + 1; planned.isSparse && inLoop < id; ++inLoop)
                plan.nodes[inLoop].isSparse = true;
        }
    }

    void numberPhases() {
        plan.phases.emplace_back();
        bool labelIsCut = false;
        for (uint32_t id = 0; id < count; ++id) {
            const Node& node = nodes[id];
            NodePlan& planned = plan.nodes[id];
            if (!planned.isLive) continue;
            if (node.op == Op::Label) labelIsCut = planned.isCut;
            if (node.op == Op::Input) planned.home = {Place::Inputs, node.immediate};
            const bool isInRows = node.isFloating() || isSampled(node) || (node.op == Op::Phi && labelIsCut);
            planned.phase = isInRows ? noPhase : int(plan.phases.size()) - 1;
            const bool isBetweenPhases = planned.isCut && node.op > Op::Select;
            plan.phases.back().hasVectors |= !isInRows && !isBetweenPhases && node.uniformity == Uniformity::Varying;
            if (!planned.isCut) continue;
            plan.phases.back().isSparse = planned.isSparse;
            plan.phases.emplace_back();
        }
    }

    // Whether all four results of a lookup are outputs, in order, from this one on.
    bool isWholeTexel(size_t first) const {
        if (first + 4 > routine.outputs.size()) return false;
        const Output& head = routine.outputs[first];
        for (int part = 0; part < 4; ++part) {
            const auto& [row, value] = routine.outputs[first + part];
            if (value.isConstant() || !isSampled(value.node()) || value.node().immediate != part) return false;
            if (row != head.row + part || value.node().operands != head.value.node().operands) return false;
        }
        return !plan.nodes[head.value.node().operands[0].word].home;
    }

    void placeOutputs() {
        for (size_t index = 0; index < routine.outputs.size(); ++index) {
            const auto& [row, value] = routine.outputs[index];
            if (isWholeTexel(index)) {
                plan.nodes[value.node().operands[0].word].home = {Place::Outputs, row};
                index += 3;
            } else if (value.uniformity() == Uniformity::Varying && !isSampled(value.node()) &&
                       !plan.nodes[value.word].home) {
                plan.nodes[value.word].home = {Place::Outputs, row};
            } else {
                plan.lastOutputs.push_back({row, value});
            }
        }
    }

    // The coordinates need no copy if they are the only arguments, and are neighbours among the inputs.
    Place argumentsPlace(const TextureLookup& lookup) const {
        const Place staging = {Place::Scratch, stagedArgumentRow};
        int first = 0;
        for (int row = 0; row < sampleRowCount; ++row) {
            const auto& argument = lookup.arguments[row];
            if (!argument) continue;
            if (argument->isConstant() || argument->node().op != Op::Input) return staging;
            if (row == 0) first = argument->node().immediate;
            if (argument->node().immediate != first + row) return staging;
        }
        return {Place::Inputs, first};
    }

    void keepInRows(uint32_t id, int phase) {
        const int defined = plan.nodes[id].phase == noPhase ? phase : plan.nodes[id].phase;
        Lifetime& lifetime = lifetimes.try_emplace(id, Lifetime{defined, phase}).first->second;
        lifetime.last = std::max(lifetime.last, phase);
    }

    void use(IrValue value, int phase) {
        if (value.isConstant()) return;
        const Node& node = value.node();
        NodePlan& planned = plan.nodes[value.word];
        if (node.uniformity == Uniformity::PerDraw && !isPlainUniform(node) && planned.derivedWord < 0)
            planned.derivedWord = plan.endOfDerivedWords++;
        if (node.uniformity != Uniformity::Varying) return;
        plan.phases[phase].hasVectors = true;
        if (planned.phase != phase) keepInRows(isSampled(node) ? node.operands[0].word : value.word, phase);
    }

    bool mayWalkAlongRow(const Node& sample) const {
        const TextureLookup& lookup = routine.lookups[sample.immediate];
        return sample.uniformity == Uniformity::Scalar && lookup.lookup.lod == LodSource::Fetch &&
               lookup.arguments[sampleCoordinateRow].value_or(IrValue()).uniformity() == Uniformity::Scalar;
    }

    void findLifetimes() {
        int readingAhead = 0;
        for (uint32_t id = 0; id < count; ++id) {
            NodePlan& planned = plan.nodes[id];
            const int phase = planned.phase;
            if (!planned.isLive || phase == noPhase) continue;
            if (nodes[id].op == Op::Part && nodes[id].operands[0].node().op == Op::Sample) continue;
            if (nodes[id].op == Op::Sample && !isDenseLookup(id)) {
                planned.arguments = {Place::Scratch, stagedArgumentRow};
                planned.readsAhead = mayWalkAlongRow(nodes[id]) && ++readingAhead <= mostReadingAhead;
                if (planned.readsAhead)
                    lifetimes[id] = {0, INT32_MAX};
                else
                    planned.home = {Place::Scratch, stagedTexelRow};
            } else if (nodes[id].op == Op::Sample) {
                planned.arguments = argumentsPlace(routine.lookups[nodes[id].immediate]);
                lifetimes[id] = {phase + 1, phase + 1};
                if (planned.arguments.area == Place::Inputs) {
                    use(nodes[id].operands[0], phase);
                    continue;
                }
                plan.phases[phase].hasVectors = true;
            }
            routine.forEachOperand(id, [&](IrValue operand) { use(operand, phase); });
            forEachLiveMove(id, [&](const Move& move) {
                use(move.value, phase);
                if (nodes[move.phi].uniformity != Uniformity::Varying) return;
                plan.phases[phase].hasVectors = true;
                if (planned.isCut) keepInRows(move.phi, phase);
            });
            if (isLiveJump(id) && planned.isCut && edgeOf(id).label < id)
                stretchOverLoop(plan.nodes[edgeOf(id).label].phase + 1, phase);
        }
        for (const Output& output : plan.lastOutputs) use(output.value, int(plan.phases.size()) - 1);
        use(derived, 0);
        if (!plan.lastOutputs.empty()) plan.phases.back().hasVectors = true;
    }

    // What a loop reads from before it must last through all its iterations.
    void stretchOverLoop(int first, int last) {
        for (auto& [id, lifetime] : lifetimes)
            if (lifetime.first < first && lifetime.last >= first) lifetime.last = last;
    }

    void allocateRows() {
        std::vector<std::pair<uint32_t, Lifetime>> ordered(lifetimes.begin(), lifetimes.end());
        std::ranges::sort(ordered, {}, [](const auto& entry) { return std::pair(entry.second.first, entry.first); });
        std::vector<int> busyUntil(stagingRows, INT32_MAX);  // the last phase that needs each row
        for (const auto& [id, lifetime] : ordered) {
            if (plan.nodes[id].home) continue;
            const int rows = nodes[id].op == Op::Sample ? 4 : 1, first = lifetime.first;
            const auto isFree = [](int until, int from) { return until < from; };
            const auto row = std::search_n(busyUntil.begin(), busyUntil.end(), rows, first, isFree) - busyUntil.begin();
            busyUntil.resize(std::max<size_t>(busyUntil.size(), row + rows));
            std::fill_n(busyUntil.begin() + row, rows, lifetime.last);
            plan.nodes[id].home = {Place::Scratch, int(row)};
        }
        for (uint32_t id = 0; id < count; ++id) {
            if (!plan.nodes[id].isLive || !isSampled(nodes[id])) continue;
            const Place texel = plan.nodes[nodes[id].operands[0].word].home;
            plan.nodes[id].home = {texel.area, texel.row + nodes[id].immediate};
        }
        plan.firstLocalRow = int(busyUntil.size());
        plan.scratchRows = plan.firstLocalRow + routine.localWords;
    }

    // Lookups of one texture are mostly the taps of a filter, where the first and the last reach furthest.
    void describeLookups() {
        std::map<uint32_t, uint32_t> lastByUnit;
        for (uint32_t id = 0; id < count; ++id) {
            const Node& node = nodes[id];
            if (!plan.nodes[id].isLive) continue;
            if (node.op == Op::Part && node.immediate == 3) plan.nodes[node.operands[0].word].needsAlpha = true;
            if (node.op == Op::Sample && node.uniformity == Uniformity::Varying)
                plan.nodes[id].prefetches = lastByUnit.insert_or_assign(node.operands[0].word, id).second;
        }
        for (const auto& [unit, last] : lastByUnit) plan.nodes[last].prefetches = true;
    }

    // Whether the nodes from `first` to `last` are many times more than their longest chain.
    bool hasParallelWork(uint32_t first, uint32_t last) const {
        constexpr int enoughChains = 7;
        std::vector<int> depths(last - first);
        const auto depthOf = [&](IrValue value) {
            return !value.isConstant() && value.word - first < depths.size() ? depths[value.word - first] : 0;
        };
        int operations = 0;
        for (uint32_t id = first; id < last; ++id) {
            const Node& node = nodes[id];
            forEachLiveMove(id, [&](const Move& move) {
                if (move.phi > id && move.phi < last)
                    depths[move.phi - first] = std::max(depths[move.phi - first], depthOf(move.value));
            });
            if (!plan.nodes[id].isLive || node.uniformity != Uniformity::Varying || node.op == Op::Phi) continue;
            depths[id - first] = latencyOf(node.op) + depthOf(std::ranges::max(node.operands, {}, depthOf));
            ++operations;
        }
        return operations >= enoughChains * std::ranges::max(depths);
    }

    // Wider values give the processor independent chains to overlap, but take longer to compile. A short phase has
    // enough in flight anyway, from one vector to the next; a loop whose exit waits for each iteration has the least.
    void chooseWidth() {
        int operations = 0, phis = 0;
        bool hasDivergentLoop = false, hasWaitingLoop = false;
        uint32_t lastTest = 0;
        for (uint32_t id = 0; id < count; ++id) {
            if (!plan.nodes[id].isLive) continue;
            const Node& node = nodes[id];
            if (node.op == Op::LoadRecord) return;  // it needs every register as it is
            operations +=
                node.uniformity == Uniformity::Varying && node.op != Op::Phi && plan.nodes[id].phase != noPhase;
            phis += node.uniformity == Uniformity::Varying && node.op == Op::Phi;
            if (node.op != Op::Jump || plan.nodes[id].isCut) continue;
            if (node.operands[0].uniformity() == Uniformity::Varying) lastTest = id;
            if (edgeOf(id).label >= lastTest) continue;
            hasDivergentLoop = true;
            hasWaitingLoop |= !hasParallelWork(edgeOf(id).label, id);
        }
        plan.registersWide = hasWaitingLoop ? 4 : hasDivergentLoop && operations >= shortestWidened ? 2 : 1;
        while (plan.registersWide > 1 && plan.registersWide * (operations + phis) > longestWidened)
            plan.registersWide /= 2;
    }

    const Routine& routine;
    const IrValue derived;
    const std::vector<Node>& nodes;
    const uint32_t count;
    Plan plan;
    std::vector<bool> isDropped = std::vector<bool>(count);
    std::map<uint32_t, Lifetime> lifetimes;  // in phases, of the values that pass from one to another
};

}  // namespace

bool Plan::readsInput(int row) const {
    return std::ranges::any_of(nodes, [&](const NodePlan& node) {
        return node.isLive && node.home.area == Place::Inputs && node.home.row == row;
    });
}

Plan makePlan(const Routine& routine, int firstDerivedWord, IrValue derived) {
    return Planner(routine, firstDerivedWord, derived).run();
}

}  // namespace lanegl::jit
