# A user's project. It takes LaneGL from the git URL in LANEGL_URL if there is one, and otherwise from an install.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(LANEGL_URL)
  include(FetchContent)
  FetchContent_Declare(lanegl GIT_REPOSITORY "${LANEGL_URL}" GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(lanegl)
else()
  find_package(lanegl 0.1 REQUIRED)
endif()

add_executable(triangle triangle.cpp)
target_link_libraries(triangle PRIVATE lanegl::lanegl)
