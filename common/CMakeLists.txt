find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(yaml-cpp REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# The target has no namespace before yaml-cpp 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

arbiter_library(arbiter_common fmt::fmt Boost::headers nlohmann_json::nlohmann_json OpenSSL::Crypto yaml-cpp::yaml-cpp
                ${CSV_LIBRARY} ICU::uc)
# The referee and the players start too often to load ICU. They call nothing in these files, so the linker drops it.
set_source_files_properties(csv.cpp encoding.cpp yaml_file.cpp PROPERTIES UNITY_GROUP decoding)
target_link_options(arbiter_common INTERFACE LINKER:--as-needed)
