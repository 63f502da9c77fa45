// Which of a stage's functions call which.
#include <map>

#include "shader/common/size_limits.hpp"
#include "shader/desktop/glslang/merge.hpp"

namespace lanegl::glsl::desktop {
namespace {

// glslang's names for functions go on with their parameters' types.
std::string_view plainName(std::string_view signature) { return userName(signature.substr(0, signature.find('('))); }

class CallGraph {
public:
    explicit CallGraph(const Units& units) {
        for (const Unit& unit : units) {
            for (TIntermNode* code : unit.code) {
                TIntermAggregate* body = asAggregate(code, EOpFunction);
                if (!body) {
                    initializers.push_back(code);
                } else if (!functions.emplace(body->getName(), Function{body}).second) {
                    refuse("two shaders of one stage define the function ", plainName(body->getName()));
                }
            }
        }
    }

    void visitAll() {
        for (const auto& [signature, function] : functions) visit(signature);
    }

    std::vector<TIntermNode*> fromMain() {
        needsBodies = true;
        reached = initializers;
        for (TIntermNode* initializer : initializers) visitCallees(*initializer);
        visit("main(");
        return reached;
    }

private:
    struct Function {
        TIntermAggregate* body;
        bool isOpen = false, isDone = false;
    };

    void visit(std::string_view signature) {
        const auto found = functions.find(signature);
        if (found == functions.end()) {
            if (needsBodies) refuse("no shader of its stage defines the function ", plainName(signature));
            return;
        }
        Function& function = found->second;
        if (function.isOpen) refuseAt(tokenAt(*function.body, plainName(signature)), "recursion is not allowed");
        if (function.isDone) return;
        function.isOpen = true;
        visitCallees(*function.body);
        function = {.body = function.body, .isDone = true};
        reached.push_back(function.body);
    }

    void visitCallees(TIntermNode& code) {
        std::set<std::string_view> callees;
        forEachNode(code, [&](TIntermNode& node, TIntermNode*) {
            if (const TIntermAggregate* call = asAggregate(&node, EOpFunctionCall)) callees.insert(call->getName());
        });
        callLimit.check(callPairs += std::ssize(callees));
        for (const std::string_view callee : callees) visit(callee);
    }

    std::map<std::string_view, Function> functions;
    std::vector<TIntermNode*> initializers, reached;
    bool needsBodies = false;
    int64_t callPairs = 0;
};

}  // namespace

void checkRecursion(const Units& units) { CallGraph(units).visitAll(); }

std::vector<TIntermNode*> reachableCode(const Units& units) { return CallGraph(units).fromMain(); }

}  // namespace lanegl::glsl::desktop
