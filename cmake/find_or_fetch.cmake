# How a dependency is had: the installed one first, and otherwise a pinned release.

# Downloads a release without building it, and sets `source` to its folder.
function(winnow_fetch name repository tag)
    if(WINNOW_FETCH STREQUAL "NONE")
        message(FATAL_ERROR "${name} is not installed, and WINNOW_FETCH is NONE.")
    endif()
    message(STATUS "${name} is not installed: fetching ${tag} from ${repository}")
    include(FetchContent)
    FetchContent_Declare(winnow_${name}
        GIT_REPOSITORY ${repository} GIT_TAG ${tag} SOURCE_SUBDIR no-such-folder)
    FetchContent_MakeAvailable(winnow_${name})
    set(source ${winnow_${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Adds a downloaded project as static libraries, without its install rules. The further arguments
# are its options, as NAME=VALUE; they hold in this function alone.
function(winnow_add_fetched name folder)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(BUILD_SHARED_LIBS OFF)
    foreach(option IN LISTS ARGN)
        string(REPLACE = ";" option ${option})
        set(${option})
    endforeach()
    add_subdirectory(${folder} ${PROJECT_BINARY_DIR}/fetched/${name} EXCLUDE_FROM_ALL)
endfunction()

# Defines the target winnow-dep::<name>, unless it exists; an OPTIONAL one only if it can be had.
#
#   HEADER, IN   a header as we include it, and the folder under include/ that may hold it
#   LIBRARY      the library's names; none if the headers are enough
#   GIT          the repository and the pinned release
#   HEADERS_IN   the headers' folder within that release
#   BUILD        the folder of its CMakeLists.txt and the target to link; OPTIONS are that build's
function(winnow_dependency name)
    if(TARGET winnow-dep::${name})
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg OPTIONAL "HEADER;IN;HEADERS_IN" "LIBRARY;GIT;BUILD;OPTIONS")
    string(TOUPPER WINNOW_${name} cached)
    find_path(${cached}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_IN})
    if(arg_LIBRARY)
        find_library(${cached}_LIBRARY NAMES ${arg_LIBRARY})
    endif()
    mark_as_advanced(${cached}_INCLUDE_DIR ${cached}_LIBRARY)

    if(${cached}_INCLUDE_DIR AND (${cached}_LIBRARY OR NOT arg_LIBRARY))
        set(headers ${${cached}_INCLUDE_DIR})
        set(library ${${cached}_LIBRARY})
    elseif(arg_OPTIONAL AND NOT (arg_GIT AND WINNOW_FETCH STREQUAL "ALL"))
        message(STATUS "${name} is not installed: leaving out what needs it")
        return()
    else()
        winnow_fetch(${name} ${arg_GIT})
        set(headers ${source}/${arg_HEADERS_IN})
        set(library)
        if(arg_BUILD)
            list(POP_FRONT arg_BUILD folder library)
            winnow_add_fetched(${name} ${source}/${folder} ${arg_OPTIONS})
        endif()
    endif()
    add_library(winnow-dep::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(winnow-dep::${name} INTERFACE ${headers})
    target_link_libraries(winnow-dep::${name} INTERFACE ${library})
endfunction()
