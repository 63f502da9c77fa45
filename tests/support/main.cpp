#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

int main(int argc, char** argv) {
    setenv("LANEGL_SHADER_CACHE", "off", 1);  // as under ctest
    return Catch::Session().run(argc, argv);
}
