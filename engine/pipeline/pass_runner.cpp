#include "pipeline/pass_runner.hpp"

#include <algorithm>

namespace lanegl {

PassRunner::PassRunner(Isa isa, Workers& workers, Watchdog& watchdog)
    : isa(isa),
      workers(workers),
      watchdog(watchdog),
      geometryWorkers(std::min(workers.count(), Heap::mostWorkers)),
      tileWorkers(workers.count()),
      heap(int(geometryWorkers.size())) {}

void PassRunner::planTasks(const Pass& pass) {
    // Even the smallest draw takes a vector of vertices and some setting up.
    constexpr uint64_t leastWeight = 32;
    groups.clear();
    taskCount = tasksDone = 0;
    uint64_t room = 0;
    for (uint32_t number = 0; number < pass.draws.size(); ++number) {
        const DrawRecord& draw = pass.draws[number];
        const uint64_t weight = std::max(uint64_t(draw.primitives.count) * draw.instances, leastWeight);
        if (weight > room) {
            groups.push_back({taskCount, number, 0});
            taskCount += draw.pieceCount();
            room = chunkPrimitives;
        }
        ++groups.back().drawCount;
        room -= std::min(room, weight);
    }
}

void PassRunner::run(const Pass& pass) {
    planTasks(pass);
    clearsDone.assign(pass.layout.tileCount(), 0);
    bins.clear();
    for (size_t i = 0; i < std::min<uint64_t>(geometryWorkers.size(), taskCount); ++i) {
        if (!geometryWorkers[i]) geometryWorkers[i] = std::make_unique<GeometryWorker>(heap, watchdog, isa);
        bins.push_back(&geometryWorkers[i]->bins());
    }
    do {
        runGeometry(pass);
        runTiles(pass);
    } while (tasksDone < taskCount && !watchdog.hasFired());
}

void PassRunner::runGeometry(const Pass& pass) {
    heap.clear();
    std::atomic<uint64_t> next = tasksDone;
    workers.forEach(bins.size(), [&](size_t slot, int) {
        GeometryWorker& worker = *geometryWorkers[slot];
        worker.reset(pass.layout);
        // Tasks start in order and all finish, so the tiles see a prefix of the pass.
        while (!heap.isFull() && !watchdog.hasFired()) {
            const uint64_t task = next++;
            if (task >= taskCount) break;
            runTask(pass, task, worker);
        }
    });
    tasksDone = std::min<uint64_t>(next, taskCount);
}

void PassRunner::runTask(const Pass& pass, uint64_t task, GeometryWorker& worker) const {
    const TaskGroup& group = std::ranges::upper_bound(groups, task, {}, &TaskGroup::firstTask)[-1];
    for (uint32_t number = group.firstDraw; number < group.firstDraw + group.drawCount; ++number)
        worker.addPiece(pass.draws[number], number, task - group.firstTask, uint32_t(task - tasksDone));
}

void PassRunner::runTiles(const Pass& pass) {
    std::vector<uint8_t> knowsPass(tileWorkers.size());
    workers.forEach(pass.layout.tileCount(), [&](size_t tile, int slot) {
        if (watchdog.poll()) return;
        std::unique_ptr<TileWorker>& worker = tileWorkers[slot];
        if (!worker) worker = std::make_unique<TileWorker>(heap, watchdog, isa);
        if (!knowsPass[slot]) {
            worker->usePass(pass);
            knowsPass[slot] = true;
        }
        worker->draw(int(tile), bins, clearsDone[tile], tasksDone == taskCount);
    });
}

}  // namespace lanegl
