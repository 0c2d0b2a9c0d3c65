cmake_minimum_required(VERSION 3.24)
file(STRINGS lib/include/fuzzysim/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(fuzzysim VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Deterministic simulation of fuzzy, goal-driven agents")

option(FUZZYSIM_TESTS "Build the tests" OFF)
option(FUZZYSIM_BENCHMARKS "Build the benchmarks" OFF)
option(FUZZYSIM_WERROR "Treat the compiler's warnings as errors" OFF)
option(FUZZYSIM_UNITY "Compile files in batches, which is faster from scratch" ON)
set(FUZZYSIM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(FUZZYSIM_TESTS)
  enable_testing()
endif()

include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

add_subdirectory(lib)
add_subdirectory(cli)
if(FUZZYSIM_TESTS OR FUZZYSIM_BENCHMARKS)
  add_subdirectory(tests)
endif()
