# All that the thread sanitizer's run needs: the tests labelled "threads".
add_custom_target(winnow-threaded-tests)

# winnow_test(test_sort SOURCES sort.c LIBRARIES winnow::render LABELS large)
#
# Each program compiles the kernels that it uses, so prefer few programs of many files.
function(winnow_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(${name} ${arg_SOURCES})
    winnow_target(${name})
    target_link_libraries(${name} PRIVATE winnow-test-support ${arg_LIBRARIES})
    set_property(GLOBAL APPEND PROPERTY WINNOW_TESTS ${name})
    if("threads" IN_LIST arg_LABELS)
        add_dependencies(winnow-threaded-tests ${name})
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 900
        ENVIRONMENT WINNOW_SAMPLE_FILES=${PROJECT_SOURCE_DIR}/../shared/files)
endfunction()

# Lets a test include a frozen sample's bytes as "NAME.inc", and so run away from the source tree.
function(winnow_embed_sample target name)
    file(READ ${CMAKE_CURRENT_SOURCE_DIR}/${name} bytes HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "${bytes}\n")
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_subdirectory(sanitizers)
add_subdirectory(support)
foreach(module governor grid voxel gpu sort scene view worlds draw queries animation lights render
    streaming assets demo bench devices examples fuzz compilers)
    add_subdirectory(${module})
endforeach()
