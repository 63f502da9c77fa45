#include "platform/stats.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "platform/float_mode.hpp"

namespace lanegl::stats {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::array<const char*, int(Stage::None)> stageNames = {
    "calls, on one thread",           "fetching and shading vertices",
    "clipping, culling and binning",  "rasterizing",
    "shading and blending fragments", "loading, clearing and storing tiles",
    "transfers and other tasks",      "waiting for other threads",
};

constexpr std::array<const char*, int(PassEnd::End)> passEndNames = {
    "a change of target",
    "a read of its image",
    "a write to its image",
    "a write to its buffer",
    "sampling its target",
    "a blit, copy or mipmap",
    "a resolve",
    "a query or a fence",
    "flush",
    "finish",
    "its size",
    "memory",
};

std::array<std::atomic<uint64_t>, passEndNames.size()> passEnds;

struct alignas(64) Tally {
    std::array<std::atomic<uint64_t>, stageNames.size()> nanoseconds, intervals;
    std::array<std::atomic<uint64_t>, int(Counter::End)> counts;
};

// Threads spread over these, so that they seldom share a cache line.
std::array<Tally, 64> tallies;

Tally& ownTally() {
    static std::atomic<size_t> threads = 0;
    thread_local Tally& own = tallies[threads++ % tallies.size()];
    return own;
}

template <class Member>
double total(Member member, size_t index) {
    uint64_t sum = 0;
    for (const Tally& tally : tallies) sum += (tally.*member)[index];
    return double(sum);
}

double percent(double part, double whole) { return 100 * part / std::max(whole, 1.0); }

// What timing adds to each interval. It is as much as a small call takes, so the report leaves it out.
double nanosecondsOfTiming() {
    constexpr int rounds = 20, intervals = 100;
    const std::atomic<uint64_t>& tally = ownTally().nanoseconds[size_t(Stage::Calls)];
    uint64_t least = UINT64_MAX;
    for (int round = 0; round < rounds; ++round) {
        const uint64_t before = tally;
        for (int interval = 0; interval < intervals; ++interval) const During empty(Stage::Calls);
        least = std::min(least, tally - before);
    }
    return double(least) / intervals;
}

[[gnu::destructor]] void report() {
    if (!isOn) return;
    const FloatMode mode;
    const auto counted = [](Counter counter) { return total(&Tally::counts, size_t(counter)); };
    double passes = -counted(Counter::PassesResumed);
    for (const auto& count : passEnds) passes += double(count);
    if (passes == 0) return;
    const double timing = nanosecondsOfTiming();
    const auto spentIn = [&](size_t stage) {
        return std::max(total(&Tally::nanoseconds, stage) - timing * total(&Tally::intervals, stage), 0.0);
    };
    double all = 0;
    for (size_t stage = 0; stage < stageNames.size(); ++stage) all += spentIn(stage);

    std::fprintf(stderr, "LaneGL: %.0f draws in %.0f passes; times are summed over threads\n", counted(Counter::Draws),
                 passes);
    for (size_t stage = 0; stage < stageNames.size(); ++stage) {
        const double spent = spentIn(stage);
        std::fprintf(stderr, "  %-36s %12.2f ms %5.1f%%\n", stageNames[stage], spent / 1e6, percent(spent, all));
    }
    const auto line = [](const char* name, double count) { std::fprintf(stderr, "  %-36s %12.0f\n", name, count); };
    const auto share = [](const char* name, double part, double whole) {
        std::fprintf(stderr, "  %-36s %12.0f    %5.1f%%\n", name, part, percent(part, whole));
    };
    const double drawn = counted(Counter::PrimitivesDrawn), lanes = counted(Counter::FragmentLanes);
    line("vertices shaded", counted(Counter::VerticesShaded));
    line("primitives", drawn);
    share("primitives culled", drawn - counted(Counter::PrimitivesBinned), drawn);
    line("fragment lanes shaded", lanes);
    share("fragment lanes that drew a pixel", counted(Counter::LiveFragmentLanes), lanes);
    line("tiles of depth compressed", counted(Counter::TilesCompressed));
    for (size_t reason = 0; reason < passEnds.size(); ++reason)
        if (passEnds[reason] > 0)
            std::fprintf(stderr, "  ended by %-27s %12.0f\n", passEndNames[reason], double(passEnds[reason]));
    line("resumed after a flush", counted(Counter::PassesResumed));
    line("transfers queued", counted(Counter::QueuedTransfers));
    line("bytes copied for pending work", counted(Counter::BytesCopied));
}

bool isAskedFor() noexcept {
    const char* variable = std::getenv("LANEGL_STATS");
    return variable && std::string_view(variable) == "1";
}

}  // namespace

const bool isOn = isAskedFor();

Stage switchTo(Stage next) {
    thread_local Stage current = Stage::None;
    thread_local Clock::time_point since;
    const Clock::time_point now = Clock::now();
    const std::chrono::nanoseconds spent = now - std::exchange(since, now);
    if (current != Stage::None) {
        ownTally().nanoseconds[size_t(current)] += spent.count();
        ++ownTally().intervals[size_t(current)];
    }
    return std::exchange(current, next);
}

void countPass(PassEnd reason) {
    if (isOn) ++passEnds[size_t(reason)];
}

void add(Counter counter, uint64_t amount) { ownTally().counts[size_t(counter)] += amount; }

}  // namespace lanegl::stats
