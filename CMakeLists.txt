cmake_minimum_required(VERSION 3.22)
project(Arbiter VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "A grading and tournament harness for game-playing programs")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(ARBITER_TESTS "Build the tests and benchmarks" ON)
option(ARBITER_WERROR "Treat compiler warnings as errors" OFF)
option(ARBITER_UNITY "Compile the files of a folder together" ON)
option(ARBITER_FUZZERS "Link the fuzz targets with libFuzzer (needs clang)" OFF)

include(cmake/Targets.cmake)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem program_options)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)

add_subdirectory(common)
add_subdirectory(games)
add_subdirectory(puzzles)
add_subdirectory(reference_players)
add_subdirectory(referee)
add_subdirectory(harness)

# The solvers are too slow to test unoptimised.
foreach(library common games puzzles reference_players)
    target_compile_options(arbiter_${library} PRIVATE $<$<CONFIG:Sanitize>:-O2>)
endforeach()

include(cmake/Package.cmake)

if(ARBITER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
