#include "shader/executable.hpp"

#include "shader/background_job.hpp"
#include "shader/cache/encoding.hpp"
#include "shader/jit/object_code.hpp"

namespace lanegl {
namespace {

size_t bytesHeldBy(const LinkedProgram& program) {
    // Names and words are as long in memory as in the encoding. A record has pointers and spare capacity too.
    return sizeof program + 4 * cache::Encoder(program).bytes.size();
}

}  // namespace

struct Executable::Compilation : BackgroundJob {
    Compilation(std::shared_ptr<const LinkedProgram> program, Isa isa) : program(std::move(program)), isa(isa) {}

    const std::shared_ptr<const LinkedProgram> program;
    const Isa isa;
    const std::string cacheFolder = cache::chosenFolder();
    const size_t programBytes = bytesHeldBy(*program);
    Charge charge{programBytes};
    jit::LoadedCode loaded;

    jit::ObjectCode findOrGenerate() {
        const cache::Entry entry(cacheFolder, cache::Encoder(cache::Step::GenerateCode, *program, isa).bytes);
        if (const auto answer = entry.read()) return cache::Decoder(*answer).take<jit::ObjectCode>();
        jit::ObjectCode object = jit::compileProgram(*program, isa);
        unsaved.emplace(entry, cache::Encoder(object).bytes);
        return object;
    }

    void work() override {
        const jit::ObjectCode object = findOrGenerate();
        charge.raiseTo(programBytes + object.bytesOnceLoaded());
        loaded = jit::load(object);
    }
};

Executable::Executable(std::shared_ptr<const LinkedProgram> linked, Isa isa, Workers& workers)
    : program(std::move(linked)), compilation(std::make_shared<Compilation>(program, isa)) {
    BackgroundJob::start(compilation, workers);
}

Executable::~Executable() = default;

bool Executable::isReady() const { return compilation->isReady(); }

const MachineCode& Executable::code() const {
    compilation->finish();
    return compilation->loaded.functions;
}

size_t Executable::bytes() const { return compilation->charge.size(); }

}  // namespace lanegl
