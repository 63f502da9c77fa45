#include "pipeline/geometry/geometry_stage.hpp"

#include <algorithm>

#include "platform/stats.hpp"

namespace lanegl {

GeometryStage::GeometryStage(GeometryMemory& memory, const TargetLayout& layout)
    : memory(memory), layout(layout), lease(memory.heap, layout.bytes()) {}

bool GeometryStage::add(DrawRecord& draw, uint32_t number, RecordMemory& records) {
    // Even the smallest draw takes a vector of vertices and some setting up.
    constexpr uint64_t leastWeight = 32;
    const uint64_t weight = std::max(draw.weight(), leastWeight);
    if (weight <= roomInLastGroup && number == lastGroup->firstDraw + lastGroup->drawCount) {
        std::exchange(lastDraw, &draw)->next = &draw;
        ++lastGroup->drawCount;
        roomInLastGroup -= weight;
        return false;
    }
    memory.heap.map();
    publish();
    const uint64_t first = published;
    auto* group = new (records.allocate<TaskGroup>()) TaskGroup{&draw, number, 1, first, first + draw.pieceCount()};
    if (lastGroup)
        lastGroup->next = group;
    else
        firstGroup = group;
    lastGroup = group;
    lastDraw = &draw;
    if (weight < chunkPrimitives)
        roomInLastGroup = chunkPrimitives - weight;
    else
        publish();

    // Waking a thread costs the recording one as much as tens of draws, so it is not done for every task.
    constexpr uint64_t tasksForWaking = 8;
    if (published < tasksAnnounced + tasksForWaking) return false;
    tasksAnnounced = published;
    return true;
}

void GeometryStage::publish() {
    if (!lastGroup || lastGroup->endTask == published) return;
    roomInLastGroup = 0;
    lastGroup->recorded = trace::callsSoFar();
    published = lastGroup->endTask;
}

uint64_t GeometryStage::tasksToStart() const {
    const uint64_t next = nextTask, end = published;
    const bool mayStart = firstRefused == none && !lease.isFull() && (!awaitsEarlierWork || lease.isOldest());
    return mayStart ? end - next : 0;
}

const GeometryStage::TaskGroup* GeometryStage::groupOf(uint64_t task, const TaskGroup* earlier) const {
    const TaskGroup* group = earlier ? earlier : firstGroup;
    while (task >= group->endTask) group = group->next;
    return group;
}

void GeometryStage::runTask(GeometryWorker& worker, const TaskGroup& group, uint64_t task) {
    const trace::Task traced("geometry", {group.recorded, roundBegun}, roundEnded);
    const DrawRecord* draw = nullptr;
    for (uint32_t i = 0; i < group.drawCount; ++i) {
        draw = i == 0 ? group.draws : draw->next;
        if (worker.addPiece(*draw, group.firstDraw + i, task - group.firstTask, uint32_t(task - firstOfRound)))
            continue;
        for (uint64_t first = none; task < first && !firstRefused.compare_exchange_weak(first, task);) {
        }
        return;
    }
}

void GeometryStage::runTasks(Turn& turn) {
    const stats::During stage(stats::Stage::Primitives);
    Pool<GeometryWorker>::Loan worker(memory.workers, nullptr, memory.heap, memory.watchdog, memory.isa);
    Pool<GeometryOutput>::Loan output(outputs, &memory.outputs, kernels<SetupKernels>(memory.isa));
    if (!output->isInRound) {
        constexpr size_t mostKeptInBins = 40 << 20;
        output->bins.reset(layout.tilesAcross(), layout.tilesInLayer(), mostKeptInBins / memory.threads,
                           layout.target.layers);
        output->stretch = {};
        output->isInRound = true;
    }
    worker->begin(lease, *output);

    const TaskGroup* group = startedGroup;
    for (uint64_t task = nextTask; tasksToStart() > 0 && !memory.watchdog.hasFired(); task = nextTask) {
        if (!nextTask.compare_exchange_weak(task, task + 1)) continue;
        group = groupOf(task, group);
        runTask(*worker, *group, task);
        if (turn.isOver()) break;
    }
    startedGroup = group;
    worker->end();
}

GeometryStage::Round GeometryStage::endRound() {
    Round round;
    if (firstRefused != none) {
        const uint64_t refused = firstRefused.exchange(none);
        outputs.forEach([&](GeometryOutput& output) { output.bins.dropFrom(uint32_t(refused - firstOfRound)); });
        nextTask = refused;
        startedGroup = nullptr;
    }
    outputs.forEach([&](const GeometryOutput& output) { round.bins.push_back(&output.bins); });
    firstOfRound = nextTask;
    round.isLast = hasStartedAll();
    if (!round.isLast && firstOfRound > 0) {
        const TaskGroup& last = *groupOf(firstOfRound - 1, startedGroup);
        round.lastDraw = last.firstDraw + last.drawCount - 1;
    }
    return round;
}

void GeometryStage::release() {
    outputs.forEach([](GeometryOutput& output) { output.isInRound = false; });
    outputs.moveTo(memory.outputs);
    lease.release();
}

}  // namespace lanegl
