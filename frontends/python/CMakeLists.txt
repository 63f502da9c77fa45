# The Python package. It is laid out in python/ of the build folder, so that PYTHONPATH can name that.
option(LANEGL_PYTHON "Build the Python package if there is a Python 3.10 or later with nanobind" ON)
set(LANEGL_PYTHONS "" CACHE STRING "The interpreters to build for; by default those in build/pythons, or else python3")

set(pythons ${LANEGL_PYTHONS})
if(SKBUILD)
  set(pythons "${Python_EXECUTABLE}")
elseif(NOT LANEGL_PYTHON OR CMAKE_CROSSCOMPILING OR LANEGL_SANITIZER)
  set(pythons "")
elseif(NOT pythons)
  file(GLOB pythons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/build/pythons/*/bin/python3")
  if(NOT pythons)
    set(pythons python3)
  endif()
endif()

set(package "${PROJECT_BINARY_DIR}/python/lanegl")
set(installed COMPONENT python EXCLUDE_FROM_ALL)

# nanobind's own CMake functions serve one interpreter for each build, so this compiles its sources as it documents.
function(lanegl_python_module target headers suffix nanobind)
  set(library "${nanobind}/src/nb_combined.cpp")
  add_library(${target} MODULE native/fetch.cpp native/module.cpp native/scene.cpp ../cli/support/color.cpp "${library}")
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME _native SUFFIX "${suffix}"
                        LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH "$ORIGIN/lib" BUILD_WITH_INSTALL_RPATH ON)
  target_include_directories(${target} PRIVATE ..)
  target_include_directories(${target} SYSTEM PRIVATE "${headers}" "${nanobind}/include"
                             "${nanobind}/ext/robin_map/include")
  target_compile_definitions(${target} PRIVATE NB_DOMAIN=lanegl LANEGL_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE -Os -fno-strict-aliasing)
  target_link_libraries(${target} PRIVATE lanegl::scene lanegl::fetch)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  install(TARGETS ${target} LIBRARY DESTINATION lanegl ${installed})
  # make-wheel takes its licence from there.
  set(LANEGL_NANOBIND "${nanobind}" CACHE INTERNAL "")
endfunction()

set(modules "")
foreach(python IN LISTS pythons)
  execute_process(COMMAND "${python}" "${CMAKE_CURRENT_SOURCE_DIR}/describe_python.py" OUTPUT_VARIABLE facts)
  list(POP_FRONT facts version headers suffix nanobind)
  if(NOT nanobind OR version VERSION_LESS 3.10 OR NOT EXISTS "${headers}/Python.h")
    continue()
  endif()

  # From 3.12 on, nanobind can keep to the stable ABI, and one module serves every later version.
  if(version VERSION_LESS 3.12 OR SKBUILD)
    set(module lanegl_python_${version})
    lanegl_python_module(${module} "${headers}" "${suffix}" "${nanobind}")
  else()
    set(module lanegl_python_abi3)
    if(NOT TARGET ${module})
      lanegl_python_module(${module} "${headers}" .abi3.so "${nanobind}")
      target_compile_definitions(${module} PRIVATE Py_LIMITED_API=0x030C0000)
    endif()
  endif()
  list(APPEND modules ${module})

  if(LANEGL_TESTS)
    add_test(NAME python_${version} COMMAND "${python}" -B -m pytest WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(python_${version} PROPERTIES TIMEOUT 300
                         ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;LANEGL_SHADER_CACHE=off")
  endif()
endforeach()

if(NOT modules)
  set(needs "a native build with no sanitizer, LANEGL_PYTHON=ON, and Python 3.10 or later with its headers and nanobind")
  if(SKBUILD)
    message(FATAL_ERROR "The Python package needs ${needs}")
  endif()
  set(reason "The Python package and its tests are skipped: they need ${needs}")
  message(STATUS "${reason}")
  add_test(NAME python_needs_nanobind COMMAND "${CMAKE_COMMAND}" -E echo "${reason}")
  set_tests_properties(python_needs_nanobind PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

add_custom_target(lanegl_python)
add_dependencies(lanegl_python ${modules})
if(LANEGL_TESTS)
  add_test(NAME python_exports COMMAND "${PROJECT_SOURCE_DIR}/tests/install/exports_test.sh" $<TARGET_FILE:${module}>
                                       --only PyInit__native)
endif()

file(MAKE_DIRECTORY "${package}")
file(CREATE_LINK "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}" "${package}/lib" SYMBOLIC)
file(GLOB sources CONFIGURE_DEPENDS lanegl/*.py lanegl/*.pyi lanegl/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK "${source}" "${package}/${name}" SYMBOLIC)
endforeach()

install(FILES ${sources} DESTINATION lanegl ${installed})
# A wheel cannot hold links, so each library has the name that it is loaded by.
foreach(library IN ITEMS lanegl lanegl_fetch lanegl_scene)
  install(PROGRAMS $<TARGET_FILE:${library}> RENAME $<TARGET_SONAME_FILE_NAME:${library}> DESTINATION lanegl/lib
          ${installed})
endforeach()
install(FILES ${LANEGL_CARRIED_LIBRARIES} DESTINATION lanegl/lib ${installed})
install(PROGRAMS $<TARGET_FILE:lanegl_import> DESTINATION lanegl/lib/lanegl ${installed})
