# Compiles kernels once per instruction set. The names are those of lanegl::Isa.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(LANEGL_ONLY_ISA "" CACHE STRING "Sse42, Avx2 or Avx512, for a quicker build that runs on nothing less")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(LANEGL_ONLY_ISA Neon)
else()
  message(FATAL_ERROR "LaneGL runs on x86-64 and AArch64, not on ${CMAKE_SYSTEM_PROCESSOR}")
endif()
if(LANEGL_ONLY_ISA)
  set(LANEGL_ISAS ${LANEGL_ONLY_ISA})
  add_compile_definitions(LANEGL_ONLY_ISA=${LANEGL_ONLY_ISA})
else()
  set(LANEGL_ISAS Sse42 Avx2 Avx512)
endif()
set(LANEGL_FLAGS_Sse42 -march=x86-64-v2)
set(LANEGL_FLAGS_Avx2 -march=x86-64-v3)
set(LANEGL_FLAGS_Avx512 -march=x86-64-v4)
set(LANEGL_FLAGS_Neon -march=armv8-a)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # objcopy cannot hide unique symbols, and GCC 12 warns inside its own AVX-512 headers.
  set(LANEGL_KERNEL_FLAGS -fno-gnu-unique -Wno-psabi -Wno-uninitialized -Wno-maybe-uninitialized)
endif()

# With Clang, CMake would choose LLVM's tools, whose linker cannot dissolve section groups.
foreach(tool ld.bfd objcopy)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-prog-name=${tool} OUTPUT_VARIABLE LANEGL_GNU_${tool}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# lanegl_per_isa(TARGET MODULE SOURCES...) adds one object per ISA to TARGET. Inline functions that such objects share
# could reach an SSE caller in their AVX form, so each object keeps its own copies and exports kernelsBuiltFor alone.
function(lanegl_per_isa target module)
  foreach(isa IN LISTS LANEGL_ISAS)
    set(objects lanegl_${module}_${isa})
    add_library(${objects} OBJECT ${ARGN})
    target_compile_definitions(${objects} PRIVATE LANEGL_KERNEL_ISA=${isa})
    target_compile_options(${objects} PRIVATE -O3 -fno-lto ${LANEGL_FLAGS_${isa}} ${LANEGL_KERNEL_FLAGS}
                                              ${LANEGL_SANITIZED_KERNEL_FLAGS})
    target_include_directories(${objects} PRIVATE "${PROJECT_BINARY_DIR}/layers/kernels")
    target_link_libraries(${objects} PRIVATE lanegl_xsimd)
    set(sealed "${CMAKE_CURRENT_BINARY_DIR}/${module}_${isa}.o")
    add_custom_command(
      OUTPUT "${sealed}"
      COMMAND "${LANEGL_GNU_ld.bfd}" -r --force-group-allocation -o "${sealed}" "$<TARGET_OBJECTS:${objects}>"
      COMMAND "${LANEGL_GNU_objcopy}" --wildcard "--keep-global-symbol=*kernelsBuiltFor*" "${sealed}"
      DEPENDS ${objects} "$<TARGET_OBJECTS:${objects}>"
      COMMENT "Sealing the ${isa} ${module} kernels"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${sealed}")
  endforeach()
endfunction()
