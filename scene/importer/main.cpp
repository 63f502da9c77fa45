// lanegl-import FORMAT BYTES MEBIBYTES SECONDS PARENT
// Reads a file of BYTES from standard input, and writes the size of an encoded Import and then the Import itself.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "formats/strings.hpp"
#include "importer/formats.hpp"

namespace lanegl::scene::importer {
namespace {

constexpr struct {
    std::string_view name;
    Import (*import)(std::string_view file);
} formats[] = {
    {"fbx", importFbx}, {"collada", importCollada}, {"3mf", import3mf}, {"off", importOff}, {"3ds", import3ds}};

void lowerLimit(auto resource, rlim_t soft, rlim_t hard) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit = {std::min(soft, limit.rlim_max), std::min(hard, limit.rlim_max)};
    if (setrlimit(resource, &limit) != 0) _exit(1);
}

void confine(size_t mebibytes, size_t seconds, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    // With descriptors 0 and 1 in use and no others allowed, no file can be opened.
    closefrom(STDERR_FILENO);
    lowerLimit(RLIMIT_NOFILE, 2, 2);
    lowerLimit(RLIMIT_CORE, 0, 0);
    lowerLimit(RLIMIT_AS, mebibytes << 20, mebibytes << 20);
    lowerLimit(RLIMIT_CPU, seconds, seconds + 1);
    std::set_new_handler([] { _exit(imported::outOfMemoryStatus); });
}

Import importInput(std::string_view formatName, size_t bytes) try {
    std::string file(bytes, '\0');
    if (std::fread(file.data(), 1, bytes, stdin) != bytes) _exit(1);
    for (const auto& format : formats)
        if (format.name == formatName) return format.import(file);
    throw Error("the importer does not know the format {}", formatName);
} catch (const std::bad_alloc&) {
    _exit(imported::outOfMemoryStatus);
} catch (const std::exception& error) {
    return {.failure = error.what()};
}

void answer(const Import& import) {
    size_t size = 0;
    imported::Encoder([&](std::span<const std::byte> bytes) { size += bytes.size(); })(import);
    std::fwrite(&size, sizeof size, 1, stdout);
    imported::Encoder([](std::span<const std::byte> bytes) { std::fwrite(bytes.data(), 1, bytes.size(), stdout); })(
        import);
    std::fflush(stdout);
}

}  // namespace
}  // namespace lanegl::scene::importer

int main(int count, char** arguments) {
    using namespace lanegl::scene;
    if (count != 6) {
        std::fputs("lanegl-import is a part of LaneGL, which runs it to read some formats of model\n", stderr);
        return 2;
    }
    const auto number = [&](int index) { return parseNumber<size_t>(arguments[index]).value_or(0); };
    importer::confine(number(3), number(4), pid_t(number(5)));
    importer::answer(importer::importInput(arguments[1], number(2)));
    std::getchar();  // until the parent ends this process
    _exit(0);
}
