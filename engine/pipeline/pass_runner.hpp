#pragma once

#include <memory>
#include <vector>

#include "pipeline/geometry/geometry_worker.hpp"
#include "pipeline/pass.hpp"
#include "pipeline/tiles/tile_worker.hpp"

namespace lanegl {

// Runs passes: geometry tasks in parallel until the heap is full, then tiles in parallel, and again until none is left.
class PassRunner {
public:
    PassRunner(Isa isa, Workers& workers, Watchdog& watchdog);

    void run(const Pass& pass);

private:
    // One task for each piece of a large draw, or one for a row of small draws.
    struct TaskGroup {
        uint64_t firstTask;
        uint32_t firstDraw, drawCount;
    };

    void planTasks(const Pass& pass);
    void runGeometry(const Pass& pass);
    void runTask(const Pass& pass, uint64_t task, GeometryWorker& worker) const;
    void runTiles(const Pass& pass);

    Isa isa;
    Workers& workers;
    Watchdog& watchdog;
    // Each is made when its thread first has work.
    std::vector<std::unique_ptr<GeometryWorker>> geometryWorkers;
    std::vector<std::unique_ptr<TileWorker>> tileWorkers;
    Heap heap;

    std::vector<TaskGroup> groups;
    uint64_t taskCount = 0, tasksDone = 0;
    std::vector<const Bins*> bins;
    std::vector<uint32_t> clearsDone;  // by tile
};

}  // namespace lanegl
