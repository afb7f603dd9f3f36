# What to build. As a subproject, the default is the libraries alone.

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_SHARED_LIBS "Build shared libraries" OFF)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
    endif()
endif()

# The tests use POSIX, and call private functions.
set(programs OFF)
set(tests OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT APPLE)
    set(programs ON)
    if(UNIX AND NOT BUILD_SHARED_LIBS)
        set(tests ON)
    endif()
endif()

option(WINNOW_BUILD_RENDER "Build winnow::render" ON)
option(WINNOW_BUILD_VOXEL "Build winnow::voxel, which needs zstd" ${PROJECT_IS_TOP_LEVEL})
option(WINNOW_BUILD_STREAMING "Build winnow::streaming" ${PROJECT_IS_TOP_LEVEL})
option(WINNOW_BUILD_ASSETS "Build winnow::assets, which needs C++17" ${programs})
option(WINNOW_BUILD_PROGRAMS "Build the demo, the benchmark, the tools and the examples" ${programs})
option(WINNOW_BUILD_TESTS "Build the tests" ${tests})
option(WINNOW_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(WINNOW_PORTABLE "Gather the programs and tests in a folder that can be copied" OFF)
option(WINNOW_FUZZ "Link the fuzz targets with libFuzzer, which needs clang" OFF)
option(WINNOW_BENCH_OSG "Link the benchmark to OpenSceneGraph, if it is installed"
    ${WINNOW_BUILD_TESTS})
option(WINNOW_WERROR "Treat warnings as errors" OFF)
set(WINNOW_DEBIAN_SOURCES OFF CACHE STRING
    "Which dependencies MinGW builds from Debian's source packages: OFF, NEEDED or ALL")
set(WINNOW_FETCH NEEDED CACHE STRING "Which missing dependencies to download: NONE, NEEDED or ALL")
set_property(CACHE WINNOW_FETCH PROPERTY STRINGS NONE NEEDED ALL)

# A part brings in those that it is built on.
if(WINNOW_BUILD_PROGRAMS OR WINNOW_BUILD_TESTS)
    set(WINNOW_BUILD_STREAMING ON)
    set(WINNOW_BUILD_ASSETS ON)
endif()
if(WINNOW_BUILD_ASSETS)
    set(WINNOW_BUILD_RENDER ON)
endif()
if(WINNOW_BUILD_STREAMING)
    set(WINNOW_BUILD_RENDER ON)
    set(WINNOW_BUILD_VOXEL ON)
endif()

if(WINNOW_BUILD_TESTS AND BUILD_SHARED_LIBS)
    message(FATAL_ERROR "The tests call private functions, so they need static libraries. "
        "Turn off WINNOW_BUILD_TESTS or BUILD_SHARED_LIBS.")
endif()
if(NOT WINNOW_FETCH MATCHES "^(NONE|NEEDED|ALL)$")
    message(FATAL_ERROR "WINNOW_FETCH is '${WINNOW_FETCH}', and must be NONE, NEEDED or ALL.")
endif()
