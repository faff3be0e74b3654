find_library(SECCOMP_LIBRARY seccomp REQUIRED)
find_package(pugixml REQUIRED)

arbiter_library(arbiter_referee arbiter_reference_players Boost::filesystem pugixml::pugixml ${SECCOMP_LIBRARY})
arbiter_program(arbiter-referee cli/main.cpp arbiter_referee Boost::program_options)
