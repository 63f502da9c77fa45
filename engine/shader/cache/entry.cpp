// An entry is the file FOLDER/SHARD/KEY.lanegl, which holds a digest of the key and the answer, and then the answer.
// Files are reached through open folders, so that what was checked is what is used.
#include "shader/cache/entry.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <link.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/FileSystem.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <span>
#include <vector>

// The linker's name for the start of the library or program that holds this code.
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start;  // NOLINT

namespace lanegl::cache {
namespace {

// Nothing without it is ever deleted, so the folder may hold other things.
constexpr const char* suffix = ".lanegl";
constexpr size_t blockBytes = 4096;
constexpr time_t secondsBetweenTouches = 3600;

// The notes of this binary, among which is the GNU build id that the linker is told to write.
std::string buildNotes() {
    const auto* start = reinterpret_cast<const char*>(&__ehdr_start);
    const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(start + __ehdr_start.e_phoff), __ehdr_start.e_phnum);
    const ElfW(Addr) base = std::ranges::find(segments, PT_LOAD, &ElfW(Phdr)::p_type)->p_vaddr;
    std::string notes;
    for (const auto& segment : segments)
        if (segment.p_type == PT_NOTE) notes.append(start + (segment.p_vaddr - base), segment.p_filesz);
    return notes;
}

std::string_view bytesOf(const Digest& digest) { return llvm::toStringRef(digest); }
std::string fileName(const Digest& key) { return llvm::toHex(key, true) + suffix; }

// An open file or folder. It is false unless it is this user's, and nobody else can write to it.
class PrivateFile {
public:
    PrivateFile(int parent, const std::string& name, int flags)
        : descriptor(openat(parent, name.c_str(), flags | O_CLOEXEC | O_NONBLOCK, S_IRUSR | S_IWUSR)),
          isPrivate(descriptor >= 0 && fstat(descriptor, &status) == 0 && status.st_uid == geteuid() &&
                    !(status.st_mode & (S_IWGRP | S_IWOTH))) {}
    ~PrivateFile() {
        if (descriptor >= 0) close(descriptor);
    }
    PrivateFile(const PrivateFile&) = delete;
    PrivateFile& operator=(const PrivateFile&) = delete;

    explicit operator bool() const { return isPrivate; }
    // If it is not private, every call on this fails.
    int get() const { return isPrivate ? descriptor : -1; }

    struct stat status{};

private:
    int descriptor;
    bool isPrivate;
};

PrivateFile openShard(const std::string& folder, const Digest& key, bool creates) {
    if (creates) std::ignore = llvm::sys::fs::create_directories(folder, true, llvm::sys::fs::owner_all);
    const PrivateFile root(AT_FDCWD, folder, O_RDONLY | O_DIRECTORY);
    const std::string name = std::to_string(key[0] % shardCount);
    if (creates) mkdirat(root.get(), name.c_str(), S_IRWXU);
    return {root.get(), name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW};
}

size_t spaceFor(size_t bytes) { return llvm::alignTo(std::max<size_t>(bytes, 1), blockBytes); }

struct Listed {
    time_t used;
    size_t bytes;
    std::string name;
};

std::vector<Listed> list(const PrivateFile& shard) {
    dirent** names = nullptr;
    const auto isOurs = [](const dirent* file) { return int(std::string_view(file->d_name).ends_with(suffix)); };
    const int count = scandirat(shard.get(), ".", &names, isOurs, nullptr);
    std::vector<Listed> files;
    for (dirent* file : std::span(names, std::max(count, 0))) {
        if (struct stat status{}; fstatat(shard.get(), file->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            files.push_back({status.st_mtime, spaceFor(status.st_size), file->d_name});
        std::free(file);
    }
    std::free(static_cast<void*>(names));
    return files;
}

// Keeps the files that were used last. What a killed writer left behind ages like the rest.
void makeRoom(const PrivateFile& shard, size_t bytes) {
    std::vector<Listed> files = list(shard);
    std::ranges::sort(files, std::greater(), &Listed::used);
    for (const Listed& file : files) {
        bytes += file.bytes;
        if (bytes > shardBytes) unlinkat(shard.get(), file.name.c_str(), 0);
    }
}

// Past the process's own limit, a write would raise SIGXFSZ.
size_t largestFile() {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    return std::min<size_t>(limit.rlim_cur, shardBytes);
}

// A program with raised privileges sees none of these, and so has no cache.
std::string variable(const char* name) {
    const char* value = secure_getenv(name);
    return value ? value : "";
}

}  // namespace

Digest digestOf(std::string_view first, std::string_view second) {
    llvm::BLAKE3 hash;
    hash.update(first);
    hash.update(second);
    return hash.final();
}

std::string chosenFolder() {
    if (const std::string own = variable("LANEGL_SHADER_CACHE"); !own.empty()) return own.starts_with('/') ? own : "";
    if (const std::string caches = variable("XDG_CACHE_HOME"); caches.starts_with('/')) return caches + "/lanegl";
    const std::string home = variable("HOME");
    return home.starts_with('/') ? home + "/.cache/lanegl" : "";
}

Entry::Entry(std::string folder, std::string_view question)
    : folder(std::move(folder)), digest(digestOf(buildNotes(), question)) {}

std::optional<std::string> Entry::read() const {
    if (!isEnabled()) return {};
    const PrivateFile file(openShard(folder, digest, false).get(), fileName(digest), O_RDONLY | O_NOFOLLOW);
    const size_t size = file.status.st_size;
    if (!file || size < sizeof(Digest) || size > shardBytes) return {};
    std::string bytes(size, 0);
    if (::read(file.get(), bytes.data(), size) != ssize_t(size)) return {};
    if (!bytes.starts_with(bytesOf(digestOf(bytesOf(digest), std::string_view(bytes).substr(sizeof(Digest))))))
        return {};
    if (std::time(nullptr) - file.status.st_mtime > secondsBetweenTouches) futimens(file.get(), nullptr);
    return std::move(bytes.erase(0, sizeof(Digest)));
}

// There is no fsync: after a crash, the digest shows whether the file is whole.
void Entry::write(std::string_view answer) const {
    if (!isEnabled() || sizeof(Digest) + answer.size() > largestFile()) return;
    const PrivateFile shard = openShard(folder, digest, true);
    Digest random{};
    if (!shard || getrandom(random.data(), random.size(), GRND_NONBLOCK) < 0) return;
    std::string bytes(bytesOf(digestOf(bytesOf(digest), answer)));
    bytes += answer;
    makeRoom(shard, spaceFor(bytes.size()));

    const std::string draft = fileName(random);
    const PrivateFile file(shard.get(), draft, O_WRONLY | O_CREAT | O_EXCL);
    if (::write(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        renameat(shard.get(), draft.c_str(), shard.get(), fileName(digest).c_str()) != 0)
        unlinkat(shard.get(), draft.c_str(), 0);
}

PendingWrite::~PendingWrite() {
    try {
        entry.write(answer);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the answer can be worked out again
    }
}

}  // namespace lanegl::cache
