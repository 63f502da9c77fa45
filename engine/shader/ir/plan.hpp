// How a routine runs on a batch. It is cut into phases at each texture lookup, after each long chain of arithmetic,
// and at each jump and label that such a cut comes between. A phase loops over the batch a vector at a time, and passes
// values on to later phases in rows.
//
// A vector that has no active lane takes a shortcut by itself, and waits at the label for the rest of the batch. The
// phases that it misses are sparse: they go over the other vectors, and pack them together for the sampler.
#pragma once

#include <map>
#include <vector>

#include "shader/ir/routine.hpp"

namespace lanegl::jit {

// The registers that suit a word. Where two meet, the later in this list wins.
enum class Kind : uint8_t { Any, Int, Float, Bool };

struct Place {
    enum Area : uint8_t { Inputs, Outputs, Scratch, Nowhere };
    Area area = Nowhere;
    int row = 0;

    explicit operator bool() const { return area != Nowhere; }
};

// The first rows of the scratch memory, which hold nothing for longer than a phase.
enum StagingRow {
    stagedArgumentRow = 0,
    stagedTexelRow = sampleRowCount,  // four rows
    unreadRow = stagedTexelRow + 4,   // takes what inactive lanes write
    stagingRows,
};

// The draws in which a derivative needs a value in helper pixels too. Bit n stands for those in which the texture of
// Plan::helperUnits[n] needs a level of detail.
using HelperUse = uint32_t;
inline constexpr HelperUse helpersAlways = ~HelperUse(0);
inline constexpr size_t mostHelperUnits = 31;

struct NodePlan {
    bool isLive = false;
    bool isCut = false;         // it ends a phase; unless it is arithmetic, it runs once for the batch
    bool isSparse = false;      // some vectors of the batch may be waiting further on
    bool dropsVectors = false;  // of a cut: it is a shortcut that vectors take one by one, or the label of one
    Kind kind = Kind::Any;
    int phase = 0;            // of a cut: the phase that it ends. A value that is only ever in rows has none.
    Place home;               // where it is stored as soon as it is computed; of a Sample, the first of four rows
    Place arguments;          // of a Sample
    int derivedWord = -1;     // where deriveUniforms leaves it, counted from the start of the default block
    int differenceRow = 0;    // if any: the input that stands for a derivative, or the first of a Sample's differences
    bool readsAhead = false;  // of a scalar texelFetch: its home keeps the next texels of the row too
    bool packsLanes = false;  // of a jump out of a loop that has a Packing
    bool needsAlpha = false, prefetches = false;  // of a Sample
    bool passesOverLoop = false;          // of a jump that tests a mask; the exits of a loop pass over its back edge
    HelperUse helperUse = helpersAlways;  // of a jump: when it waits for helpers
};

inline constexpr int noPhase = -1;

// This much local memory is quick to clear whole, and to move from lane to lane.
inline constexpr int fewLocalWords = 136;

// Of a loop whose last few lanes may be packed into fewer vectors. They go back to their places at its exit.
struct Packing {
    std::vector<Place> rows;  // all that are read or written until then
    IrValues quadUnits;       // it must not happen in draws where one of these textures needs a level of detail
    int cyclesOfVector = 0;   // roughly, for one iteration
};

// Phases that run on one vector alone, if each row that they read is the same in all lanes.
struct SolidStretch {
    int lastPhase;
    std::vector<Place> reads, writes;
};

struct Phase {
    bool hasVectors = false, isSparse = false;
};

struct Plan {
    const Routine& routine;
    std::vector<NodePlan> nodes;
    std::vector<Phase> phases;
    std::vector<Output> lastOutputs;  // those that are not already at home in their row
    int firstLocalRow = 0, scratchRows = 0;
    int endOfDerivedWords = 0;
    bool hasLoops = false;
    bool clearsLazily = false;                   // or else BeginLocal clears the whole variable
    bool hasDivergentLoops = false;              // so one lane can keep a batch from ending
    std::map<uint32_t, Packing> packings;        // by the label of the exit
    std::map<int, SolidStretch> solidStretches;  // by their first phases
    IrValues helperUnits;
    int registersWide = 1;  // of each varying value

    bool readsInput(int row) const;
};

// `derived` depends on uniforms alone, and gets a derived word even if nothing reads it.
Plan makePlan(const Routine& routine, int firstDerivedWord, IrValue derived = {});

// Such a load costs no more than that of a derived word would.
inline bool isPlainUniform(const Node& node) {
    return node.op == Op::Load && node.operands[0].isConstant() && node.buffer != samplerBuffer;
}

}  // namespace lanegl::jit
