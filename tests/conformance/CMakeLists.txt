if(NOT LANEGL_FRONTENDS)
  return()
endif()

if(CMAKE_CROSSCOMPILING)
  set(es_options "--sysroot=${CMAKE_SYSROOT}" --timeout=600)
else()
  set(es_options --extensions)
endif()

# Needs Debian's piglit. dEQP is too large for every run: see docs/conformance.md.
add_test(NAME piglit COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/piglit" --renderer LaneGL
                             --known "${CMAKE_CURRENT_SOURCE_DIR}/piglit-es-known-failures.txt" ${es_options}
                             --output "${CMAKE_CURRENT_BINARY_DIR}/piglit-es"
                             ${LANEGL_WITH_SANITIZER} "${LANEGL_COMMAND}" exec -- ${CMAKE_CROSSCOMPILING_EMULATOR})
if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME piglit_desktop
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/piglit" --renderer LaneGL --context core --every 12 --no-skips
                   --known "${CMAKE_CURRENT_SOURCE_DIR}/piglit-core-known-failures.txt"
                   --output "${CMAKE_CURRENT_BINARY_DIR}/piglit-core" ${LANEGL_WITH_SANITIZER} "${LANEGL_COMMAND}" exec --)
endif()
add_test(NAME deqp_runner COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/deqp_test.sh")

if(TARGET lanegl_node)
  add_subdirectory(webgl)
endif()
