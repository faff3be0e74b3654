find_package(Boost 1.74 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_library(CSV_LIBRARY csv REQUIRED)

arbiter_room(arbiter_common fmt::fmt Boost::headers ${CSV_LIBRARY})
# Only ICU's headers: the referee and the players start too often to load its libraries.
target_include_directories(arbiter_common SYSTEM PRIVATE ${ICU_INCLUDE_DIRS})
