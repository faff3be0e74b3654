# Every top folder is one library that links only those below it, so a wrong include fails to link.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ raises these falsely inside std::string and std::optional.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
        # Raised for any function that takes a temporary and returns a reference to something else.
        add_compile_options(-Wno-dangling-reference)
    endif()
endif()
if(ARBITER_WERROR)
    add_compile_options(-Werror)
endif()

# Compiles the target's sources in groups, up to ten neighbours of one folder at a time. Most of a small file's
# time goes on the same few templates, so this halves the build. Two files of a folder need different private names.
function(arbiter_group_sources name)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${ARBITER_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${name} SOURCES)
    foreach(source ${sources})
        get_filename_component(folder ${source} DIRECTORY)
        string(MAKE_C_IDENTIFIER "in/${folder}" folder)
        math(EXPR group "(0${count_${folder}}) / 10")
        math(EXPR count_${folder} "0${count_${folder}} + 1")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${group})
    endforeach()
endfunction()

# arbiter_library(NAME libraries...): every source below this folder but main.cpp and the kits.
function(arbiter_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    list(FILTER sources EXCLUDE REGEX "(^|/)main\\.cpp$|^kits/")
    add_library(${name} STATIC ${sources})
    arbiter_group_sources(${name})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# arbiter_program(NAME MAIN libraries...)
function(arbiter_program name main)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE ${ARGN})
    target_compile_definitions(${name} PRIVATE ARBITER_VERSION="${PROJECT_VERSION}")
    install(TARGETS ${name} RUNTIME DESTINATION bin)
endfunction()

# arbiter_data(NAME PATH): a file or folder that the programs find as ../share/arbiter/NAME.
function(arbiter_data name path)
    get_filename_component(source ${path} ABSOLUTE)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/arbiter)
    file(CREATE_LINK ${source} ${PROJECT_BINARY_DIR}/share/arbiter/${name} SYMBOLIC)
    if(IS_DIRECTORY ${source})
        install(DIRECTORY ${source}/ DESTINATION share/arbiter/${name} PATTERN __pycache__ EXCLUDE)
    else()
        install(FILES ${source} DESTINATION share/arbiter RENAME ${name})
    endif()
endfunction()
