# lanegl_fuzzer(NAME SOURCES files... LIBRARIES targets...) makes the libFuzzer program NAME_fuzz under the preset
# "sanitize". Other builds only compile its sources, which keeps them current and shows them to the linter.
function(lanegl_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "SOURCES;LIBRARIES")
  if(LANEGL_SANITIZER STREQUAL "address")
    add_executable(${name}_fuzz ${fuzzer_SOURCES})
    set_target_properties(${name}_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    # Clang would put the C++ library before the ASan runtime, which must be loaded first.
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer -nostdlib++)
    list(APPEND fuzzer_LIBRARIES stdc++)
    add_test(NAME ${name}_fuzz COMMAND ${name}_fuzz -runs=200 -seed=1)
  else()
    add_library(${name}_fuzz OBJECT ${fuzzer_SOURCES})
  endif()
  target_include_directories(${name}_fuzz PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name}_fuzz PRIVATE ${fuzzer_LIBRARIES})
endfunction()

lanegl_add_folders()
