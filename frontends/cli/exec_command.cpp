// lanegl exec -- PROGRAM ARGS: becomes PROGRAM, with libglvnd told to load LaneGL's driver and no other.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string_view>
#include <vector>

#include "cli/subcommands.hpp"
#include "cli/support/report.hpp"
#include "cli/support/scene_names.hpp"
#include "egl/desktop_version.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace {

using namespace std::string_view_literals;

// As the shell and env(1) have them.
constexpr int cannotRunStatus = 126;
constexpr int notFoundStatus = 127;

// A path that is about to go into a list of paths.
std::string findInstalled(const char* relativePath) {
    const auto prefix = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
    std::string path = prefix / relativePath;
    if (!std::filesystem::exists(path)) throw Error("the EGL driver is not installed: {} is missing", path);
    if (path.find_first_of(":;") != std::string::npos)
        throw Error("{}: libglvnd cannot load a path that has a colon or a semicolon", path);
    return path;
}

void selectDriver() {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", findInstalled("share/lanegl/egl_vendor.json").c_str(), 1);
    setenv("__GLX_VENDOR_LIBRARY_NAME", "lanegl", 1);
    // An empty entry would mean the working folder.
    const char* others = std::getenv("LD_LIBRARY_PATH");
    const std::string before = others && *others ? others + std::string(":") : "";
    setenv("LD_LIBRARY_PATH", (before + findInstalled("lib/lanegl/glx")).c_str(), 1);
}

// These libraries would try a window system first. MuJoCo insists that the first two agree.
void preferEgl() {
    constexpr std::array paired = {"MUJOCO_GL", "PYOPENGL_PLATFORM"};
    const auto namesAnother = [](const char* name) {
        const char* value = std::getenv(name);
        return value && value != "egl"sv;
    };
    if (std::ranges::none_of(paired, namesAnother))
        for (const char* name : paired) setenv(name, "egl", 0);
    setenv("VTK_DEFAULT_OPENGL_WINDOW", "vtkEGLRenderWindow", 0);
}

void reportGlVersion(const char* version) {
    if (!egl::parseDesktopVersion(version))
        throw CLI::ValidationError(fmt::format("--gl-version is '{}', but must be {}", version, egl::desktopVersions));
    setenv("LANEGL_GL_VERSION", version, 1);
}

// Chromium obeys the last flag of a name, reads none after --, and lets --disable-gpu overrule all others.
void addChromiumFlags(std::vector<const char*>& words) {
    constexpr std::array flags = {LANEGL_CHROMIUM_FLAGS};
    std::erase(words, "--disable-gpu"sv);
    words.insert(std::find(words.begin(), words.end(), "--"sv), flags.begin(), flags.end());
}

[[noreturn]] void execute(std::vector<const char*> words, bool isChromium) {
    selectDriver();
    preferEgl();
    if (isChromium) addChromiumFlags(words);
    words.push_back(nullptr);
    execvp(words[0], const_cast<char**>(words.data()));
    const int cause = errno;
    report(fmt::format("cannot run {}: {}", words[0], std::strerror(cause)));
    std::exit(cause == ENOENT ? notFoundStatus : cannotRunStatus);
}

}  // namespace

void addExecCommand(CLI::App& app, char** argumentsEnd) {
    CLI::App* command = app.add_subcommand("exec", "Run an unmodified OpenGL or OpenGL ES program that uses EGL");
    command
        ->add_option("--gl-version", "Report this version of desktop OpenGL to a program that asks for more than 3.3")
        ->type_name("X.Y");
    command->add_flag("--chromium")->description("Add the flags that make Chromium draw WebGL with it");
    command->add_option("program", "The program and its arguments, after --")->required()->expected(1, -1);
    // The parser would reinterpret some words, such as [a,b] and ++, so it only sees a line that names no program.
    command->preparse_callback([argumentsEnd](size_t remaining) {
        char** words = argumentsEnd - remaining;
        const auto take = [&](std::string_view word) {
            const bool isNext = *words && *words == word;
            if (isNext) ++words;
            return isNext;
        };
        bool isChromium = false;
        for (constexpr auto joined = "--gl-version="sv; *words;) {
            if (take("--chromium"))
                isChromium = true;
            else if (std::string_view(*words).starts_with(joined))
                reportGlVersion(*words++ + joined.size());
            else if (take("--gl-version") && *words)
                reportGlVersion(*words++);
            else
                break;
        }
        const bool hasSeparator = take("--");
        if (*words && (hasSeparator || **words != '-')) execute({words, argumentsEnd}, isChromium);
    });
    command->callback(
        [] { throw CLI::ValidationError("the options of exec are --chromium and --gl-version, before --"); });
}

}  // namespace lanegl::cli
