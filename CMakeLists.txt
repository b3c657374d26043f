cmake_minimum_required(VERSION 3.22)
file(STRINGS include/warlife/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+[.][0-9.]+" version "${version_line}")
project(warlife VERSION ${version} DESCRIPTION "Life with factions" LANGUAGES C CXX)

option(WARLIFE_TESTS "Build the tests and benchmarks" OFF)
option(WARLIFE_WERROR "Treat warnings as errors" OFF)
set(WARLIFE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

# The layers, lowest first. Each links only those before it.
add_subdirectory(src/core)
add_subdirectory(src/circuit)
add_subdirectory(src/engine)
add_subdirectory(src/world)
add_subdirectory(src/io)
add_subdirectory(src/cli)

if(WARLIFE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
