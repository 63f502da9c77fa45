# LANEGL_SANITIZER instruments the whole build with Clang. The presets "sanitize" and "tsan" set it.
set(LANEGL_SANITIZER "" CACHE STRING "address (with UBSan, and libFuzzer's coverage), thread, or nothing")
if(NOT LANEGL_SANITIZER)
  return()
endif()

if(LANEGL_SANITIZER STREQUAL "address")
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
  # Generated code has no type signatures, and Debian's glslang no type information.
  string(APPEND CMAKE_CXX_FLAGS " -fno-sanitize=function,vptr")
  add_compile_options(-fsanitize=fuzzer-no-link)
  # These checks keep every vector in memory or guard every access to one, which multiplies compile time.
  set(LANEGL_SANITIZED_KERNEL_FLAGS -fno-sanitize=fuzzer-no-link,null,alignment,object-size,pointer-overflow
                                    -fno-sanitize-address-use-after-scope -U_GLIBCXX_ASSERTIONS)
  # One shared runtime serves the libraries too, and can be preloaded into a program that was built without it.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
                  OUTPUT_VARIABLE LANEGL_ASAN_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(LANEGL_WITH_SANITIZER env "LD_PRELOAD=${LANEGL_ASAN_RUNTIME}" ASAN_OPTIONS=detect_leaks=0)
  cmake_path(GET LANEGL_ASAN_RUNTIME PARENT_PATH runtime_folder)
  string(APPEND CMAKE_CXX_FLAGS " -shared-libsan -Wl,-rpath,${runtime_folder} -Wno-unused-command-line-argument")
elseif(LANEGL_SANITIZER STREQUAL "thread")
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=thread")
else()
  message(FATAL_ERROR "LANEGL_SANITIZER must be address or thread, not ${LANEGL_SANITIZER}")
endif()

# Line tables are all that a report needs. They name no checkout, so every checkout shares one ccache.
string(APPEND CMAKE_CXX_FLAGS " -O1 -gline-tables-only -fno-omit-frame-pointer -fdebug-compilation-dir=.")
set(LANEGL_CCACHE_SETTINGS CCACHE_NOHASHDIR=1)
list(APPEND LANEGL_SANITIZED_KERNEL_FLAGS -O1)
