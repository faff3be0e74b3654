arbiter_library(arbiter_games arbiter_common)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    # The solvers count bits all the time. Every such processor since 2008 has the instruction.
    target_compile_options(arbiter_games PRIVATE -mpopcnt)
endif()
