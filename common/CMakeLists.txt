find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(yaml-cpp REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# The target has no namespace before yaml-cpp 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

arbiter_library(arbiter_common fmt::fmt Boost::headers nlohmann_json::nlohmann_json OpenSSL::Crypto yaml-cpp::yaml-cpp
                ${CSV_LIBRARY})
# Only ICU's headers: the referee and the players start too often to load its libraries.
target_include_directories(arbiter_common SYSTEM PRIVATE ${ICU_INCLUDE_DIRS})
