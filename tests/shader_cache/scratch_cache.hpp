#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>

#include "support/environment.hpp"

namespace lanegl::test {

namespace fs = std::filesystem;

// Moves the cache to a folder that does not exist yet.
class ScratchCache {
public:
    ~ScratchCache() { fs::remove_all(top); }

    // With their inodes, which change when an entry is written again.
    std::map<fs::path, ino_t> files() const {
        std::map<fs::path, ino_t> found;
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(top))
            if (struct stat status{}; !file.is_directory() && lstat(file.path().c_str(), &status) == 0)
                found[file] = status.st_ino;
        return found;
    }

    const fs::path top = makeTop(), folder = top / "caches/lanegl";

private:
    static fs::path makeTop() {
        std::string name = fs::temp_directory_path() / "lanegl-cache-XXXXXX";
        if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
        return name;
    }

    const ScopedVariable variable{"LANEGL_SHADER_CACHE", folder.native()};
};

inline std::string contentsOf(const fs::path& path) {
    std::string bytes(fs::file_size(path), 0);
    std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

inline void overwrite(const fs::path& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

}  // namespace lanegl::test
