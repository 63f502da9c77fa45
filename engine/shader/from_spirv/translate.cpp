// Walks a module as if running it. The walk is optimistic: it takes it that a loop unrolls and changes nothing, and
// that an array fits in registers. Whenever that proves wrong it notes the fact, and the whole walk is made again.
#include "shader/from_spirv/translate.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <map>
#include <ranges>

#include "platform/float_mode.hpp"
#include "platform/stacks.hpp"
#include "shader/common/size_limits.hpp"
#include "shader/from_spirv/emission.hpp"
#include "shader/from_spirv/expressions.hpp"
#include "shader/from_spirv/stage_rows.hpp"
#include "shader/from_spirv/variables.hpp"
#include "shader/invocation.hpp"

namespace lanegl::jit {
namespace {

using enum spv::Op;
using spirv::Id;
using spirv::Instruction;

// Unrolling lets what depends on a counter fold, or move to deriveUniforms. These bound what one loop may grow to.
constexpr int maxUnrolledIterations = 64, maxUnrolledOperations = 700, maxUnrolledSteps = 20000;
// Past any of these nothing more is unrolled, so that unrolling takes no shader over a size limit.
constexpr int64_t maxStepsToUnrollAtAll = 100000, maxSizeToUnrollAtAll = glsl::routineLimit.most / 8,
                  maxEffortToUnrollAtAll = glsl::translationLimit.most / 8;
constexpr int effortPerStep = 16;
// After this many walks, assume the worst of every loop.
constexpr int optimisticWalks = 12;

struct Facts {
    std::map<std::vector<Id>, LoopFacts> loops;  // by the calls that lead to the loop, and its header
    std::set<Id> inMemory;
    int walks = 0;
    int64_t effort = 0;
};

class Walk {
public:
    Walk(const LinkedProgram& program, Stage stage, const spirv::Module& module, Facts& facts, Routine& routine)
        : program(program), stage(stage), module(module), facts(facts), routine(routine) {}

    // Returns whether the routine is right.
    bool run();

private:
    // What SPIR-V calls an open target of the flow.
    struct Target {
        enum Kind { Other, Merge, LoopExit, Return } kind;
        Id label = 0;
    };

    void declare(Id variable);
    void declareGlobal(Id variable);
    IrValue input(int row);
    void applyFragCoordLayout(IrValues& coordinates);
    std::vector<Output> currentOutputs();

    int open(Target target);
    void close(std::optional<IrValue> firstArrival = {});
    std::optional<int> targetOf(Id label) const;
    int innermost(std::initializer_list<Target::Kind> kinds) const;
    std::optional<int> outermostLoop() const;

    void call(const spirv::Function& function, Id result);
    void runFrom(const Instruction* instruction);
    void runBlock(Id label) { runFrom(&module.definition(label)); }
    void setPhis(Id from, Id to);
    Id terminate(const Instruction& instruction, Id block);
    void runIf(const Instruction& branch, Id merge);
    void runSwitch(const Instruction& branch, Id merge);
    void runLoop(const Instruction& merge, Id header);
    void runIteration(const Instruction& merge, Id header);
    bool mayUnroll() const;
    bool unroll(const Instruction& merge, Id header);
    void abandonBlock();
    void finishIfAllDiscarded();

    void execute(const Instruction& instruction);
    void callBuiltIn(const Instruction& instruction);
    void readSlots(Id result);
    void writeSlots(Id result, const IrValues& words);

    const LinkedProgram& program;
    const Stage stage;
    const spirv::Module& module;
    Facts& facts;
    Routine& routine;

    Flow flow{routine};
    Variables variables{module, routine, flow, facts.inMemory};
    Results results{module};
    std::unordered_map<Id, Pointer> pointers;
    std::unordered_map<Id, int> resultSlots;  // of phis and calls
    std::vector<Target> targets;
    std::vector<Id> calls;
    const int keptSlot = flow.addSlots(1);
    std::optional<Emission> emission;  // in a geometry shader
    IrValue checkedKept = trueValue;
    int steps = 0;
    bool hasLearnt = false;
};

bool Walk::run() {
    flow.slot(keptSlot) = trueValue;
    if (stage == Stage::Geometry) emission.emplace(program.interface, routine, flow);
    for (const Id variable : module.globals()) declareGlobal(variable);
    call(module.entryPoint(), 0);
    if (flow.isReachable()) routine.outputs = emission ? std::vector{emission->emittedCount()} : currentOutputs();
    if (variables.misplaced.empty()) return !hasLearnt;
    facts.inMemory.merge(variables.misplaced);
    for (auto& [path, loop] : facts.loops) loop.carried.clear();  // the slots will be numbered differently
    return false;
}

void Walk::declare(Id variable) {
    const Pointer& pointer = pointers[variable] = variables.allocate(variable);
    const Instruction& declaration = module.definition(variable);
    if (declaration.operands.size() > 1) variables.store(pointer, results[declaration[1]]);
}

void Walk::declareGlobal(Id variable) {
    const auto& places = program[stage].places;
    const spv::StorageClass storage = module.storageClass(variable);
    const bool isRows = storage == spv::StorageClass::Output ||
                        (storage == spv::StorageClass::Input && module.builtIn(variable) != spv::BuiltIn::DrawIndex);
    if (!isRows && places.contains(variable)) {
        pointers[variable] = storage == spv::StorageClass::Uniform
                                 ? variables.uniformBlock(variable, places.at(variable))
                                 : variables.defaultBlockUniform(variable, places.at(variable));
        return;
    }
    declare(variable);
    if (storage != spv::StorageClass::Input) return;
    IrValues words;
    for (const int row : variableRows(program, stage, module, variable)) {
        const Int word = input(row);
        words.push_back(module.builtIn(variable) == spv::BuiltIn::FrontFacing ? word > 0 : word);
    }
    if (module.builtIn(variable) == spv::BuiltIn::FragCoord) applyFragCoordLayout(words);
    variables.store(pointers[variable], words);
}

void Walk::applyFragCoordLayout(IrValues& coordinates) {
    if (const std::optional<int> word = program.interface.targetHeightWord)
        coordinates[1] = Float(routine.intern({Op::Load, {}, *word, defaultBlockBuffer})) - Float(coordinates[1]);
    if (program.interface.pixelCenterIsInteger)
        for (IrValue& coordinate : std::span(coordinates).first(2)) coordinate = Float(coordinate) - 0.5f;
}

IrValue Walk::input(int row) {
    const Float word = routine.intern({.op = Op::Input, .immediate = row, .uniformity = Uniformity::Varying});
    const bool isScreenLinear =
        stage == Stage::Fragment &&
        std::ranges::count(program.screenLinearWords, row - fragmentVaryingRow, &ScreenLinearWord::varying);
    return isScreenLinear ? word * input(fragCoordRow + 3) : word;
}

std::vector<Output> Walk::currentOutputs() {
    std::map<int, IrValue> byRow;
    if (stage == Stage::Fragment) byRow[keptRow] = flow.slot(keptSlot);
    for (const Id variable : module.globals()) {
        if (module.storageClass(variable) != spv::StorageClass::Output) continue;
        const std::vector<int> rows = variableRows(program, stage, module, variable);
        const IrValues words = variables.load(pointers[variable]);
        for (size_t word = 0; word < rows.size(); ++word) byRow[rows[word]] = words[word];
    }
    if (stage == program.lastStage())
        for (const auto& [sourceRow, varying] : program.screenLinearWords)
            byRow[vertexVaryingRow + varying] = Float(byRow[sourceRow]) * byRow[positionRow + 3];
    std::vector<Output> outputs;
    for (const int row : outputRows(program, stage)) outputs.push_back({row, byRow[row]});
    return outputs;
}

int Walk::open(Target target) {
    targets.push_back(target);
    return flow.open();
}

void Walk::close(std::optional<IrValue> firstArrival) {
    targets.pop_back();
    flow.close(firstArrival);
}

std::optional<int> Walk::targetOf(Id label) const {
    for (int target = int(targets.size()) - 1; target >= 0; --target)
        if (targets[target].label == label) return target;
    return std::nullopt;
}

int Walk::innermost(std::initializer_list<Target::Kind> kinds) const {
    int target = int(targets.size()) - 1;
    while (!std::ranges::count(kinds, targets[target].kind)) --target;
    return target;
}

std::optional<int> Walk::outermostLoop() const {
    const auto found = std::ranges::find(targets, Target::LoopExit, &Target::kind);
    return found == targets.end() ? std::nullopt : std::optional(int(found - targets.begin()));
}

void Walk::readSlots(Id result) {
    IrValues words(module.wordCount(module.typeOf(result)));
    for (size_t word = 0; word < words.size(); ++word) words[word] = flow.slot(resultSlots[result] + int(word));
    results.set(result, std::move(words));
}

void Walk::writeSlots(Id result, const IrValues& words) { std::ranges::copy(words, &flow.slot(resultSlots[result])); }

void Walk::call(const spirv::Function& function, Id result) {
    const int firstSlot = resultSlots[result] = flow.addSlots(module.wordCount(function.returnType));
    const int memoryTop = variables.memoryTop;
    calls.push_back(result);
    open({Target::Return});
    for (const Instruction& instruction : function.body) {
        if (instruction.op == OpVariable) declare(instruction.result);
        if (instruction.op == OpPhi)
            resultSlots[instruction.result] = flow.addSlots(module.wordCount(instruction.type));
    }
    runFrom(function.body.data());
    close();
    calls.pop_back();
    variables.memoryTop = memoryTop;
    if (!flow.isReachable() || !result) return;
    readSlots(result);
    flow.releaseSlots(firstSlot);
}

// Runs blocks until every active lane has left for an open target.
void Walk::runFrom(const Instruction* instruction) {
    for (Id block = 0; flow.isReachable(); ++steps) {
        routine.spend(effortPerStep + module.wordCount(instruction->type));
        Id next = 0;
        switch (instruction->op) {
            case OpLabel: block = instruction->result; break;
            case OpLoopMerge:
                runLoop(*instruction, block);
                next = (*instruction)[0];
                break;
            case OpSelectionMerge: {
                const Instruction& branch = instruction[1];
                next = (*instruction)[0];
                setPhis(block, next);
                branch.op == OpSwitch ? runSwitch(branch, next) : runIf(branch, next);
                break;
            }
            case OpBranch:
            case OpBranchConditional:
            case OpReturn:
            case OpReturnValue:
            case OpKill:
            case OpTerminateInvocation:
            case OpUnreachable: next = terminate(*instruction, block); break;
            default: execute(*instruction);
        }
        if (next) finishIfAllDiscarded();
        instruction = next ? &module.definition(next) : instruction + 1;
    }
}

// Returns the block that the active lanes run next, if any are left.
Id Walk::terminate(const Instruction& instruction, Id block) {
    Id next = 0;
    switch (instruction.op) {
        case OpBranch: next = instruction[0]; break;
        case OpBranchConditional: {  // the test of a loop, whose false side is its exit
            flow.branch(~Bool(results[instruction[0]][0]), *targetOf(instruction[2]));
            next = instruction[1];
            break;
        }
        case OpReturnValue: writeSlots(calls.back(), results[instruction[0]]); [[fallthrough]];
        case OpReturn: flow.jump(innermost({Target::Return})); break;
        case OpUnreachable: abandonBlock(); break;
        default: flow.slot(keptSlot) = falseValue; abandonBlock();
    }
    if (!flow.isReachable()) return 0;
    setPhis(block, next);
    if (const auto target = targetOf(next)) flow.jump(*target);
    return next;
}

// Discarded lanes go on, so that their neighbours' derivatives stay right. But they leave all loops, and enter none:
// the discard may be what ends one.
void Walk::abandonBlock() { flow.jump(outermostLoop().value_or(innermost({Target::Merge, Target::Return}))); }

void Walk::finishIfAllDiscarded() {
    if (!flow.isReachable() || flow.slot(keptSlot) == checkedKept || flow.hasParkedLanes() || outermostLoop()) return;
    checkedKept = flow.slot(keptSlot);
    flow.finishUnless(checkedKept);
}

void Walk::setPhis(Id from, Id to) {
    for (const Instruction* phi = &module.definition(to) + 1; phi->op == OpPhi; ++phi)
        for (size_t pair = 0; pair < phi->operands.size(); pair += 2)
            if ((*phi)[pair + 1] == from) writeSlots(phi->result, results[(*phi)[pair]]);
}

void Walk::runIf(const Instruction& branch, Id merge) {
    const Bool condition = results[branch[0]][0];
    const Id thenBlock = branch[1], elseBlock = branch[2];
    const int end = open({Target::Merge, merge});
    flow.branch(~condition, elseBlock == merge ? end : open({Target::Other, elseBlock}));
    std::optional<IrValue> firstArrival;
    if (flow.arrivalCount(end) == 1) firstArrival = ~condition;
    runBlock(thenBlock);
    if (elseBlock != merge) {
        const size_t fromThen = flow.arrivalCount(end);
        const bool onlyElseArrives = flow.arrivalCount(end + 1) == 1;
        if (fromThen == 1 && onlyElseArrives) firstArrival = condition;
        close();
        runBlock(elseBlock);
    }
    close(firstArrival);
}

void Walk::runSwitch(const Instruction& branch, Id merge) {
    // glslang numbers the cases in the order of the source, which is the order they fall through in.
    std::map<Id, Bool> cases;
    const Int selector = results[branch[0]][0];
    for (size_t pair = 2; pair < branch.operands.size(); pair += 2) {
        const Bool matches = equal(selector, constant(branch[pair]));
        cases[branch[pair + 1]] = cases[branch[pair + 1]] | matches;
    }
    const Id defaultLabel = branch[1];
    cases.try_emplace(defaultLabel);

    open({Target::Merge, merge});
    for (const auto& [label, matches] : std::views::reverse(cases))
        if (label != merge) open({Target::Other, label});
    for (const auto& [label, matches] : cases)
        if (label != defaultLabel && flow.isReachable()) flow.dispatch(matches, *targetOf(label));
    if (flow.isReachable()) flow.jump(*targetOf(defaultLabel));
    for (const auto& [label, matches] : cases) {
        if (label == merge) continue;
        close();
        runBlock(label);
    }
    close();
}

void Walk::runIteration(const Instruction& merge, Id header) {
    const Id continueLabel = merge[1];
    open({Target::Other, header});
    open({Target::Other, continueLabel});
    runFrom(&merge + 1);
    close();
    runBlock(continueLabel);
    close();
}

bool Walk::mayUnroll() const {
    return steps <= maxStepsToUnrollAtAll && routine.size() <= maxSizeToUnrollAtAll &&
           routine.effortSpent() <= maxEffortToUnrollAtAll;
}

// Returns whether the loop ended within the limits.
bool Walk::unroll(const Instruction& merge, Id header) {
    const int firstStep = steps, firstOperation = routine.vectorOperations;
    for (int iteration = 0; iteration <= maxUnrolledIterations && mayUnroll(); ++iteration) {
        runIteration(merge, header);
        if (!flow.isReachable()) return true;
        if (steps - firstStep > maxUnrolledSteps || routine.vectorOperations - firstOperation > maxUnrolledOperations)
            break;
    }
    return false;
}

void Walk::runLoop(const Instruction& merge, Id header) {
    std::vector<Id> path = calls;
    path.push_back(header);
    LoopFacts& loopFacts = facts.loops[path];
    const bool assumeTheWorst = facts.walks > optimisticWalks;

    const int exit = open({Target::LoopExit, merge[0]});
    loopFacts.staysRolled |= assumeTheWorst || !mayUnroll();
    if (!loopFacts.staysRolled && !unroll(merge, header)) {
        loopFacts.staysRolled = hasLearnt = true;
        if (!mayUnroll()) flow.jump(exit);  // This walk is lost, and too long to go over the loop again.
    }
    if (flow.isReachable()) flow.branch(~Bool(flow.slot(keptSlot)), exit);
    if (flow.isReachable()) {
        const Flow::Loop loop = flow.beginLoop(loopFacts, assumeTheWorst);
        runIteration(merge, header);
        hasLearnt |= flow.endLoop(loop, loopFacts);
    }
    close();
}

void Walk::callBuiltIn(const Instruction& instruction) {
    const uint32_t function = instruction[1];
    if (function == GLSLstd450Modf) {
        const IrValues both = translateBuiltIn(GLSLstd450ModfStruct, {&results[instruction[2]], 1});
        const auto middle = both.begin() + std::ssize(both) / 2;
        variables.store(pointers[instruction[3]], {middle, both.end()});
        return results.set(instruction.result, {both.begin(), middle});
    }
    std::vector<IrValues> arguments;
    for (const Id argument : instruction.operands.subspan(2)) arguments.push_back(results[argument]);
    results.set(instruction.result, translateBuiltIn(function, arguments));
}

void Walk::execute(const Instruction& instruction) {
    const Id result = instruction.result;
    switch (instruction.op) {
        case OpVariable:
        case OpLine:
        case OpNoLine: return;
        case OpPhi: return readSlots(result);
        case OpLoad: return results.set(result, variables.load(pointers[instruction[0]]));
        case OpStore: return variables.store(pointers[instruction[0]], results[instruction[1]]);
        case OpExtInst: return callBuiltIn(instruction);
        case OpEmitVertex: return emission->emitVertex(currentOutputs());
        case OpEndPrimitive: return emission->endPrimitive();
        case OpAccessChain: {
            Pointer pointer = pointers[instruction[0]];
            for (const Id index : instruction.operands.subspan(1))
                pointer = variables.child(std::move(pointer), results[index][0]);
            pointers[result] = std::move(pointer);
            return;
        }
        case OpFunctionCall: {
            const spirv::Function& function = module.function(instruction[0]);
            for (size_t i = 0; i < function.parameters.size(); ++i) {
                const Id parameter = function.parameters[i].result, argument = instruction[i + 1];
                if (module.definition(module.typeOf(argument)).op == OpTypePointer)
                    pointers[parameter] = pointers[argument];
                else
                    results.set(parameter, results[argument]);
            }
            return call(function, result);
        }
        default: {
            const bool readsTexture = instruction.op >= OpImageSampleImplicitLod &&
                                      instruction.op <= OpImageQuerySize && instruction.op != OpImage;
            results.set(result, (readsTexture ? translateTextureAccess : translateOperation)(instruction, results));
        }
    }
}

std::unique_ptr<Routine> translateStage(const LinkedProgram& program, Stage stage) {
    const FloatMode mode;  // for constant folding
    const spirv::Module module(program[stage].spirv);
    for (Facts facts;; ++facts.walks) {
        auto routine = std::make_unique<Routine>(facts.effort);
        if (Walk(program, stage, module, facts, *routine).run()) {
            routine->finish();
            return routine;
        }
        facts.effort = routine->effortSpent();
    }
}

}  // namespace

std::shared_ptr<const TranslatedProgram> translate(const LinkedProgram& program) {
    auto translated = std::make_shared<TranslatedProgram>();
    runOnLargeStack([&] {
        translated->vertex = translateStage(program, Stage::Vertex);
        translated->fragment = translateStage(program, Stage::Fragment);
        if (program.interface.geometry) translated->geometry = translateStage(program, Stage::Geometry);
    });
    glsl::routineLimit.check(translated->size());
    return translated;
}

}  // namespace lanegl::jit
