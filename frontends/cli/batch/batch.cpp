#include "cli/batch/batch.hpp"

#include <unistd.h>

#include <algorithm>
#include <lanegl/system.hpp>

#include "cli/batch/contact_sheet.hpp"
#include "cli/batch/file_names.hpp"
#include "cli/batch/job.hpp"
#include "cli/batch/manifest.hpp"
#include "cli/batch/old_views.hpp"
#include "cli/batch/replaced_pictures.hpp"
#include "cli/batch/supervisor.hpp"
#include "cli/support/report.hpp"
#include "cli/support/writing.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace {

namespace fs = std::filesystem;

WorkerLimits limitsFor(size_t inputs, const BatchOptions& options) {
    const SystemInfo system = systemInfo();
    const size_t memory = system.memory / 4 * 3;
    const size_t leastDefaultBytes = std::min(size_t(2) << 30, memory);
    const int threads = system.threads;
    const int workers = int(std::clamp<size_t>(inputs, 1, options.jobs.value_or(threads)));
    return {.workers = workers,
            .threads = threads,
            .seconds = options.secondsForModel(),
            .bytes = options.maxMemory.value_or(std::max(memory / workers, leastDefaultBytes))};
}

Tally drawAll(const std::vector<Input>& inputs, const BatchOptions& options, const fs::path& scratch,
              const RecordVisitor& onRecord) {
    const WorkerLimits limits = limitsFor(inputs.size(), options);
    Progress progress(inputs.size());

    const auto perform = [&](size_t task, int place) {
        // A worker of a run that was killed may not have ended yet, so the folder is named after this run too.
        const fs::path staging = scratch / fmt::format("{}-{}", getppid(), place);
        const std::optional<Record> record = runJob(inputs[task], options, staging);
        return record ? std::optional(formatRecord(*record)) : std::nullopt;
    };
    const auto onAnswer = [&](size_t, const std::string& line) {
        const Record record = parseRecord(line).value();
        onRecord(record, line);
        progress.add(record);
    };
    const auto onLoss = [&](size_t task, const std::string& cause, double seconds) {
        const Input& input = inputs[task];
        onAnswer(task, formatRecord(
                           {.input = input.path, .name = input.name, .reason = cause, .timings = {.total = seconds}}));
    };
    supervise({inputs.size(), perform, onAnswer, onLoss, [&] { progress.draw(); }}, limits);
    return progress.tally();
}

std::optional<size_t> indexOf(const Record& record, const std::vector<Input>& inputs) {
    const auto found = std::ranges::lower_bound(inputs, record.name, {}, &Input::name);
    if (found == inputs.end() || found->name != record.name) return std::nullopt;
    return found - inputs.begin();
}

bool isCurrent(Record record, const Input& input, const BatchOptions& options) {
    record.input = input.path;
    return record.status() == Status::Ok &&
           record.fingerprint == fingerprintOf(record, options.digest, sourceStamps(record), options.output);
}

// Returns the inputs that are left to draw, and removes their lines. Lines of other runs' inputs stay.
std::vector<Input> pruneManifest(Manifest& manifest, ReplacedPictures& replaced, const std::vector<Input>& inputs,
                                 const BatchOptions& options) {
    std::vector<bool> isDone(inputs.size());
    manifest.prune([&](const Record& record, const std::string& line) {
        const std::optional<size_t> index = indexOf(record, inputs);
        if (!index) return true;
        if (options.resume && !isDone[*index] && isCurrent(record, inputs[*index], options))
            return bool(isDone[*index] = true);
        replaced.keep(record, line);
        return false;
    });
    std::vector<Input> left;
    for (size_t i = 0; i < inputs.size(); ++i)
        if (!isDone[i]) left.push_back(inputs[i]);
    return left;
}

// A cell for each input, or for each view if there is just one input.
std::vector<Cell> cellsOf(const Manifest& manifest, const std::vector<Input>& inputs) {
    std::vector<Cell> cells;
    forEachRecord(manifest.path, [&](const Record& record, const std::string&) {
        if (!indexOf(record, inputs)) return;
        if (inputs.size() > 1 || record.hasFailed())
            return cells.push_back({record.name, record.outputs.empty() ? "" : record.outputs[0]});
        for (const std::string& file : record.outputs)
            if (isColorFile(file, record.name)) cells.push_back({file, file});
    });
    std::ranges::sort(cells, {}, &Cell::label);
    return cells;
}

fs::path sheetPath(size_t page, const BatchOptions& options) {
    const std::string number = page == 0 ? "" : fmt::format(".{}", page + 1);
    return options.output / fmt::format("contact-sheet{}{}.png", shardTag(options.shard), number);
}

// Returns the number of pages.
size_t writeContactSheets(std::span<const Cell> cells, const BatchOptions& options) {
    size_t page = 0;
    for (size_t first = 0; first < cells.size(); first += cellsPerSheet) {
        const image::Bitmap sheet = drawContactSheet(
            cells.subspan(first, std::min(cellsPerSheet, cells.size() - first)), options.output, options.largestSize());
        const fs::path path = sheetPath(page++, options);
        concerning(path.native(), [&] { writeFileAtomically(path, image::encodePng(sheet)); });
    }
    return page;
}

void removeContactSheets(size_t firstPage, const BatchOptions& options) {
    for (size_t page = firstPage; isContactSheet(sheetPath(page, options)); ++page)
        removeOutput(sheetPath(page, options));
}

}  // namespace

Tally runBatch(std::vector<Input> inputs, const BatchOptions& options) {
    surviveFileSizeLimit();
    if (options.isToStandardOutput()) surviveClosedPipe();
    if (options.isOneFile) {
        const fs::path folder = fs::absolute(options.output).parent_path();
        if (access(folder.c_str(), F_OK) != 0) concerning(options.output.native(), [] { failTo("write"); });
        return drawAll(inputs, options, "", [](const Record&, const std::string&) {});
    }

    inputs = takeShard(std::move(inputs), options.shard);
    Manifest manifest(options.output, options.shard);
    ReplacedPictures replaced(options.output, options.shard);
    const std::vector<Input> left = pruneManifest(manifest, replaced, inputs, options);
    const Tally tally = drawAll(left, options, manifest.scratch, [&](const Record& record, const std::string& line) {
        if (!record.hasFailed()) replaced.removeFor(record);
        manifest.append(line);
    });
    replaced.finish();
    if (options.contactSheet)
        removeContactSheets(writeContactSheets(cellsOf(manifest, inputs), options), options);
    else if (tally.failed < tally.total())
        removeContactSheets(0, options);
    report(fmt::format("{} rendered, {}{}{} failed; see {}", tally.ok,
                       tally.partial > 0 ? fmt::format("{} partial, ", tally.partial) : "",
                       options.resume ? fmt::format("{} already done, ", inputs.size() - left.size()) : "",
                       tally.failed, printable(manifest.path.native())));
    return tally;
}

}  // namespace lanegl::cli
