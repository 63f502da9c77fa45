#include "image/avif_library.hpp"

#include <dlfcn.h>

#include "image/codec.hpp"

namespace lanegl::scene::image {

const AvifLibrary& AvifLibrary::get() {
    static const AvifLibrary library;
    return library;
}

// A package's own copy has the name that packaging/bundle gave it.
void* AvifLibrary::load() {
    for (const char* name : {"libavif-lanegl.so." LANEGL_AVIF_ABI, "libavif.so." LANEGL_AVIF_ABI})
        if (void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return library;
    refuse("AVIF", std::string("libavif cannot be loaded: ") + dlerror());
}

void* AvifLibrary::find(const char* name) const {
    void* function = dlsym(handle, name);
    if (!function) refuse("AVIF", dlerror());
    return function;
}

}  // namespace lanegl::scene::image
