# Third-party libraries, each as a target winnow-dep::<name>. None is copied into the repository.
include(${CMAKE_CURRENT_LIST_DIR}/find_or_fetch.cmake)
if(WINNOW_DEBIAN_SOURCES)
    include(${CMAKE_CURRENT_LIST_DIR}/debian_sources.cmake)
endif()

winnow_dependency(cglm HEADER cglm/cglm.h
    GIT https://github.com/recp/cglm v0.8.8 HEADERS_IN include)
# Only cglm's inline functions are used, so an installed library owes it nothing.
function(winnow_use_cglm target)
    target_include_directories(${target} SYSTEM PRIVATE ${WINNOW_CGLM_INCLUDE_DIRS})
endfunction()
get_target_property(WINNOW_CGLM_INCLUDE_DIRS winnow-dep::cglm INTERFACE_INCLUDE_DIRECTORIES)

if(WINNOW_BUILD_VOXEL)
    winnow_dependency(zstd HEADER zstd.h LIBRARY zstd zstd_static
        GIT https://github.com/facebook/zstd v1.5.7 HEADERS_IN lib BUILD build/cmake libzstd_static
        OPTIONS ZSTD_BUILD_PROGRAMS=OFF ZSTD_BUILD_SHARED=OFF ZSTD_MULTITHREAD_SUPPORT=OFF)
    find_package(Threads REQUIRED)
endif()
if(WINNOW_BUILD_ASSETS)
    enable_language(CXX)
    find_package(Threads REQUIRED)
    winnow_dependency(cjson HEADER cJSON.h IN cjson LIBRARY cjson
        GIT https://github.com/DaveGamble/cJSON v1.7.18 BUILD . cjson
        OPTIONS ENABLE_CJSON_TEST=OFF ENABLE_CUSTOM_COMPILER_FLAGS=OFF)
    winnow_dependency(meshoptimizer HEADER meshoptimizer.h LIBRARY meshoptimizer
        GIT https://github.com/zeux/meshoptimizer v0.18 HEADERS_IN src BUILD . meshoptimizer)
    winnow_dependency(assimp OPTIONAL HEADER assimp/cimport.h LIBRARY assimp
        GIT https://github.com/assimp/assimp v5.4.3 HEADERS_IN include BUILD . assimp
        OPTIONS ASSIMP_BUILD_TESTS=OFF ASSIMP_NO_EXPORT=ON ASSIMP_WARNINGS_AS_ERRORS=OFF)
    winnow_dependency(draco OPTIONAL HEADER draco/compression/decode.h LIBRARY draco)
    winnow_dependency(webp OPTIONAL HEADER webp/decode.h LIBRARY webp)
    winnow_dependency(tinyobjloader HEADER tiny_obj_loader.h LIBRARY tinyobjloader_double
        GIT https://github.com/tinyobjloader/tinyobjloader v2.0.0rc10 BUILD . tinyobjloader_double
        OPTIONS TINYOBJLOADER_USE_DOUBLE=ON)
    winnow_dependency(stb HEADER stb_image.h IN stb
        GIT https://github.com/nothings/stb 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
    get_target_property(WINNOW_STB_HEADERS winnow-dep::stb INTERFACE_INCLUDE_DIRECTORIES)
endif()
if(NOT WINNOW_BUILD_PROGRAMS AND NOT WINNOW_BUILD_TESTS)
    return()
endif()

winnow_dependency(glfw HEADER GLFW/glfw3.h LIBRARY glfw glfw3
    GIT https://github.com/glfw/glfw 3.3.8 HEADERS_IN include BUILD . glfw
    OPTIONS GLFW_BUILD_DOCS=OFF GLFW_BUILD_EXAMPLES=OFF GLFW_BUILD_TESTS=OFF)
target_compile_definitions(winnow-dep::glfw INTERFACE GLFW_INCLUDE_NONE=)
winnow_dependency(openal OPTIONAL HEADER AL/alext.h LIBRARY openal
    GIT https://github.com/kcat/openal-soft 1.23.1 HEADERS_IN include BUILD . OpenAL
    OPTIONS ALSOFT_EXAMPLES=OFF ALSOFT_UTILS=OFF LIBTYPE=STATIC)

# Debian has stb's code as a library; elsewhere it is compiled here.
find_library(WINNOW_STB_LIBRARY stb)
mark_as_advanced(WINNOW_STB_LIBRARY)
if(WINNOW_STB_INCLUDE_DIR AND WINNOW_STB_LIBRARY)
    target_link_libraries(winnow-dep::stb INTERFACE ${WINNOW_STB_LIBRARY} m)
else()
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/fetched/stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
    add_library(winnow-stb STATIC ${PROJECT_BINARY_DIR}/fetched/stb.c)
    target_include_directories(winnow-stb SYSTEM PRIVATE
        $<TARGET_PROPERTY:winnow-dep::stb,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(winnow-dep::stb INTERFACE winnow-stb $<$<BOOL:${UNIX}>:m>)
endif()

# For the one example whose host has them.
winnow_dependency(sdl2 OPTIONAL HEADER SDL.h IN SDL2 LIBRARY SDL2)
winnow_dependency(epoxy OPTIONAL HEADER epoxy/gl.h LIBRARY epoxy)

# For the benchmark's baseline in the case scene-graph.
if(WINNOW_BENCH_OSG)
    winnow_dependency(osg OPTIONAL HEADER osg/Geometry LIBRARY osg)
    winnow_dependency(osg_util OPTIONAL HEADER osgUtil/SceneView LIBRARY osgUtil)
endif()

if(WINNOW_BUILD_TESTS)
    winnow_dependency(cmocka HEADER cmocka.h LIBRARY cmocka
        GIT https://gitlab.com/cmocka/cmocka.git cmocka-1.1.5 HEADERS_IN include BUILD . cmocka
        OPTIONS WITH_EXAMPLES=OFF)
endif()
