find_package(Eigen3 REQUIRED NO_MODULE)
find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLite3 REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)
find_library(CMARK_LIBRARY cmark-gfm REQUIRED)
find_library(CMARK_EXTENSIONS_LIBRARY cmark-gfm-extensions REQUIRED)
find_file(DIFF_JS diff.js PATHS /usr/share/nodejs/diff/dist REQUIRED)
find_file(HIGHLIGHT_JS highlight.min.js PATHS /usr/share/javascript/highlight.js REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)

arbiter_library(arbiter_harness arbiter_referee Boost::program_options Eigen3::Eigen LibArchive::LibArchive
                PkgConfig::zstd PkgConfig::microhttpd pugixml::pugixml ${SQLITECPP_LIBRARY} SQLite::SQLite3
                ICU::uc ICU::i18n ${CMARK_EXTENSIONS_LIBRARY} ${CMARK_LIBRARY})
# The harness is most of the code and little of a run's time, so it is built to compile quickly.
target_compile_options(arbiter_harness PRIVATE $<$<CONFIG:Release>:-O1>)
target_precompile_headers(arbiter_harness PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory>
                          <optional> <set> <string> <variant> <vector> <fmt/core.h>)
arbiter_program(arbiter cli/main.cpp arbiter_harness)
# It cannot grade without its referee.
add_dependencies(arbiter arbiter-referee)
arbiter_data(languages.yaml config/languages.yaml)
arbiter_data(kits kits)
arbiter_data(ai-assignment.yaml ../configs/ai-assignment.yaml)
arbiter_data(highlight.js ${HIGHLIGHT_JS})
arbiter_data(diff.js ${DIFF_JS})
arbiter_data(templates report/templates)
arbiter_data(autograder autograder/scripts)

# These come from the tables of commands and of config keys, so they cannot fall behind them.
set(schema ${PROJECT_BINARY_DIR}/share/arbiter/arbiter.schema.json)
set(manual ${PROJECT_BINARY_DIR}/arbiter.1)
set(completion ${PROJECT_BINARY_DIR}/arbiter.bash)
add_custom_command(OUTPUT ${manual} COMMAND arbiter --manual > ${manual} DEPENDS arbiter)
add_custom_command(OUTPUT ${completion} COMMAND arbiter --completion > ${completion} DEPENDS arbiter)
add_custom_command(OUTPUT ${schema} COMMAND ${CMAKE_COMMAND} -E rm -f ${schema} COMMAND arbiter --schema > ${schema}
                   DEPENDS arbiter)
add_custom_target(arbiter_manuals ALL DEPENDS ${manual} ${completion} ${schema})
install(FILES ${schema} DESTINATION share/arbiter)
install(FILES ${manual} DESTINATION share/man/man1)
install(FILES ${completion} DESTINATION share/bash-completion/completions RENAME arbiter)
