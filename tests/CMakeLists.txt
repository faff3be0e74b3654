find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

# One test program for each library, from the folder of the same name.
foreach(library common games puzzles reference_players referee harness)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${library}/*_test.cpp)
    if(NOT sources OR NOT TARGET arbiter_${library})
        continue()
    endif()
    add_executable(${library}_tests ${sources})
    set_target_properties(${library}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    arbiter_group_sources(${library}_tests)
    # Optimising test code takes longer than running it.
    target_compile_options(${library}_tests PRIVATE -O0)
    target_compile_definitions(${library}_tests PRIVATE ARBITER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${library}_tests PRIVATE arbiter_${library} GTest::gmock GTest::gtest_main
                                                ${RAPIDCHECK_LIBRARY})
    target_precompile_headers(${library}_tests PRIVATE <gtest/gtest.h> <filesystem> <chrono>)
    # In two halves, so that the slowest program does not leave a core idle.
    foreach(half 0 1)
        add_test(NAME ${library}_${half} COMMAND ${library}_tests --gtest_brief=1)
        set_tests_properties(${library}_${half} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${half}")
    endforeach()
endforeach()

add_executable(mutant referee/mutant.cpp)
target_include_directories(mutant PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(mutant PRIVATE -fno-exceptions -fno-sanitize=all)
target_link_options(mutant PRIVATE LINKER:--as-needed -fno-sanitize=all)
add_dependencies(referee_tests mutant)
target_compile_definitions(referee_tests PRIVATE ARBITER_MUTANT="$<TARGET_FILE:mutant>")

add_executable(floors bench/floors.cpp)
set_target_properties(floors mutant PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(floors PRIVATE arbiter_referee)

# Without libFuzzer the targets are still compiled, so that they keep up with what they read.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
add_library(fuzz_targets OBJECT fuzz/entry.cpp ${fuzz_targets})
target_link_libraries(fuzz_targets PRIVATE arbiter_harness)
if(ARBITER_FUZZERS)
    foreach(source ${fuzz_targets})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} fuzz/entry.cpp ${source})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        target_link_libraries(${name} PRIVATE arbiter_harness -fsanitize=fuzzer)
    endforeach()
endif()
