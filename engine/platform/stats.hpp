// What LANEGL_STATS=1 prints as the process ends. While it is off, each use costs one predictable branch.
#pragma once

#include <cstdint>

namespace lanegl::stats {

enum class Stage {
    Calls,  // all that runs on the caller's thread alone
    Vertices,
    Primitives,
    Rasterization,
    Fragments,
    TileTraffic,
    OtherTasks,
    Waiting,
    None,
};

enum class Counter {
    Draws,
    VerticesShaded,
    PrimitivesDrawn,
    PrimitivesBinned,
    FragmentLanes,
    LiveFragmentLanes,
    TilesCompressed,
    PassesResumed,  // after a flush
    QueuedTransfers,
    BytesCopied,  // so that a change to a buffer or an image need not wait
    End,
};

// Why a pass ended.
enum class PassEnd {
    TargetChanged,
    ImageRead,
    ImageWritten,
    BufferWritten,
    TargetSampled,
    Transfer,
    Resolve,
    Result,
    Flush,
    Finish,
    Full,
    Memory,
    End,
};

extern const bool isOn;

// Charges this thread's time so far to the stage that it was in, which is returned.
Stage switchTo(Stage next);
void add(Counter counter, uint64_t amount);
void countPass(PassEnd reason);

inline void count(Counter counter, uint64_t amount = 1) {
    if (isOn) [[unlikely]]
        add(counter, amount);
}

// The thread is in a stage for as long as this lives, except while it is in another.
class During {
public:
    explicit During(Stage stage) {
        if (isOn) [[unlikely]]
            outer = switchTo(stage);
    }
    ~During() {
        if (isOn) [[unlikely]]
            switchTo(outer);
    }
    During(const During&) = delete;
    During& operator=(const During&) = delete;

private:
    Stage outer = Stage::None;
};

}  // namespace lanegl::stats
