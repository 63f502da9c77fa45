#pragma once

#include <array>
#include <vector>

#include "kernels/setup/setup.hpp"
#include "pipeline/heap.hpp"

namespace lanegl {

// Where one worker drafts a piece's vertices and primitives, and how they get from there to the heap.
//
// Other cores read the heap in the last round, and an ordinary store has to take each line back from them. Between
// cores that share no cache, that is a third as fast as streaming past the caches. So a draft stays in this core's own
// cache until it is complete, and is streamed while the next is being made.
class Outbox {
public:
    Outbox(Heap& heap, const SetupKernels& kernels) : heap(heap), kernels(kernels) {}

    // For when the heap has been cleared.
    void reset();

    std::byte* draft() { return reinterpret_cast<std::byte*>(drafts[current].data()); }
    // Keeps what the draft holds, but may move it.
    void reserve(size_t bytes);

    // Finds a place in the heap for this much of the draft.
    uint32_t address(size_t bytes);
    // Queues the draft that was addressed, and starts another. `binBytes` are freed with the heap, so count against it.
    void post(size_t binBytes);

    // Sends up to this many lines. A few at a time cost nothing, since the processor does not wait for them.
    void send(size_t mostLines);
    // Before another thread reads the heap.
    void sendAll();

private:
    struct Letter {
        const std::byte* from = nullptr;
        uint32_t to = 0;
        size_t bytes = 0;
    };

    Heap& heap;
    const SetupKernels& kernels;
    std::array<std::vector<Row>, 2> drafts;
    int current = 0;
    Letter addressed, posted;
    uint32_t next = 0, end = 0;  // this worker's stretch of the heap
    size_t uncharged = 0;
};

}  // namespace lanegl
