#include "formats/imported/process.hpp"

#include <dlfcn.h>
#include <link.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "formats/files.hpp"
#include "formats/imported/message.hpp"
#include "formats/strings.hpp"
#include "model/array.hpp"

namespace lanegl::scene::imported {
namespace {

namespace fs = std::filesystem;

struct Limits {
    size_t mebibytes;
    size_t seconds;  // of processor time. The program waits for nothing but its parent.
};

Limits limitsFor(size_t fileBytes) {
    const size_t machine = size_t(sysconf(_SC_PHYS_PAGES)) * size_t(getpagesize()) >> 20;
    const char* const chosen = std::getenv("LANEGL_IMPORT_MEMORY_LIMIT");
    const size_t most = parseNumber<size_t>(chosen ? chosen : "").value_or(machine / 2);
    return {.mebibytes = std::min(1024 + (256 * fileBytes >> 20), most), .seconds = 10 + (2 * fileBytes >> 20)};
}

// The library or the program that this code is in.
fs::path ownFile() {
    Dl_info info{};
    link_map* object = nullptr;
    dladdr1(reinterpret_cast<const void*>(&ownFile), &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
    return object && *object->l_name != '\0' ? object->l_name : "/proc/self/exe";
}

fs::path findProgram() {
    const fs::path folder = resolved(ownFile()).parent_path();
    // From a library, from the command as it is installed and as it is built, and from a test.
    for (const char* libraries : {".", LANEGL_LIBRARIES_FROM_COMMAND, "../lib", "../../lib"}) {
        fs::path program = folder / libraries / "lanegl/lanegl-import";
        if (access(program.c_str(), X_OK) == 0) return program;
    }
    throw Error("this format needs the program lib/lanegl/lanegl-import, which is not installed with {}",
                printable(resolved(ownFile()).native()));
}

// A running program, whose standard input and output are a socket.
class Child {
public:
    explicit Child(std::vector<std::string> arguments) {
        std::vector<char*> pointers(arguments.size() + 1);
        std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
        // assimp's many small allocations would spend a third of its time in page faults.
        char tuning[] =
            "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.top_pad=0x1000000:"
            "glibc.malloc.trim_threshold=0x10000000000";
        std::vector<char*> environment{tuning};
        for (char** variable = environ; variable && *variable; ++variable) environment.push_back(*variable);
        environment.push_back(nullptr);
        int ends[2];
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) failTo("start the importer");
        socket = ends[0];
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
            posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
        const int error = posix_spawn(&process, pointers[0], &actions, nullptr, pointers.data(), environment.data());
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        if (error == 0) return;
        close(socket);
        failTo("start the importer", {error, std::generic_category()});
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    // The program waits for this before it exits. So its id cannot have passed to another process, even in a host that
    // ignores SIGCHLD.
    ~Child() {
        if (process > 0) kill(process, SIGKILL);
        close(socket);
        if (process > 0) wait();
    }

    // These return false if it has gone.
    bool send(std::span<const std::byte> bytes) const {
        return moveAll(bytes, [&](auto rest) { return ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL); });
    }
    bool receive(std::span<std::byte> bytes) const {
        return moveAll(bytes, [&](auto rest) { return recv(socket, rest.data(), rest.size(), MSG_WAITALL); });
    }

    // Its status, or 0 if the host has taken that.
    int wait() {
        int status = 0;
        while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
        process = 0;
        return status;
    }

private:
    static bool moveAll(auto bytes, const auto& move) {
        while (!bytes.empty()) {
            const ssize_t count = move(bytes);
            if (count > 0) bytes = bytes.subspan(size_t(count));
            if (count == 0 || (count < 0 && errno != EINTR)) return false;
        }
        return true;
    }

    pid_t process = 0;
    int socket = -1;
};

[[noreturn]] void failAs(int status, const Limits& limits) {
    constexpr int loaderStatus = 127;
    if (WIFEXITED(status) && WEXITSTATUS(status) == loaderStatus)
        throw Error("cannot start the importer: a library that it needs, such as assimp, is not installed");
    if (WIFEXITED(status) && WEXITSTATUS(status) == outOfMemoryStatus)
        throw Error("the file is damaged or too large: importing it needs more than {} MiB", limits.mebibytes);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        throw Error("the file is damaged or too large: importing it takes more than {} seconds", limits.seconds);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        throw Error("the importer was killed, perhaps because the machine ran out of memory");
    throw Error("{}: the importer crashed", unreadable);
}

}  // namespace

SharedBytes runImporter(const std::string& format, const SharedBytes& file) {
    const Limits limits = limitsFor(file.size());
    Child child({findProgram(), format, std::to_string(file.size()), std::to_string(limits.mebibytes),
                 std::to_string(limits.seconds), std::to_string(getpid())});
    size_t size = 0;
    if (child.send(file.span()) && child.receive(std::as_writable_bytes(std::span(&size, 1)))) {
        if (size >> 20 > limits.mebibytes) throw Error("the importer's answer is too long");
        Array<std::byte> answer(size);
        if (child.receive(answer)) return SharedBytes(std::move(answer));
    }
    failAs(child.wait(), limits);
}

}  // namespace lanegl::scene::imported
