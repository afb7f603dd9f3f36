# The dependencies for MinGW, for which Debian has no binaries: the needed files of its source
# packages, as the targets that dependencies.cmake would otherwise look for.
if(NOT MINGW)
    message(FATAL_ERROR "WINNOW_DEBIAN_SOURCES is for cross-compiling with MinGW.")
endif()
enable_language(CXX)

set(packages libcglm-dev libstb-dev src:cjson src:glfw3 src:libzstd src:meshoptimizer
    src:tinyobjloader)
if(WINNOW_DEBIAN_SOURCES STREQUAL "ALL")
    list(APPEND packages src:draco src:libwebp)
endif()
string(TOLOWER ${WINNOW_DEBIAN_SOURCES} which)
set(WINNOW_DEBIAN_FOLDER ${PROJECT_BINARY_DIR}/debian-${which})
if(NOT EXISTS ${WINNOW_DEBIAN_FOLDER})
    execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/unpack-packages.sh ${WINNOW_DEBIAN_FOLDER}
        bookworm ${packages} COMMAND_ERROR_IS_FATAL ANY)
endif()

# Defines winnow-dep::<name>. HEADERS and the patterns in SOURCES are relative to the folder IN.
# Files whose names match the expression BUT are left out.
# With UNITY the sources are compiled as one, which reads the system's headers only once.
function(winnow_debian_dependency name)
    cmake_parse_arguments(PARSE_ARGV 1 arg UNITY "IN;HEADERS;BUT" "SOURCES;DEFINE")
    set(folder ${WINNOW_DEBIAN_FOLDER}/${arg_IN})
    add_library(winnow-dep::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(winnow-dep::${name} INTERFACE ${folder}/${arg_HEADERS})
    if(arg_SOURCES)
        list(TRANSFORM arg_SOURCES PREPEND ${folder}/)
        file(GLOB sources ${arg_SOURCES})
        if(arg_BUT)
            list(FILTER sources EXCLUDE REGEX "(${arg_BUT})[^/]*$")
        endif()
        add_library(debian-${name} STATIC EXCLUDE_FROM_ALL ${sources})
        target_compile_definitions(debian-${name} PRIVATE ${arg_DEFINE})
        target_compile_options(debian-${name} PRIVATE -w)
        set_target_properties(debian-${name} PROPERTIES
            UNITY_BUILD ${arg_UNITY} UNITY_BUILD_BATCH_SIZE 0)
        target_link_libraries(winnow-dep::${name} INTERFACE debian-${name})
    endif()
endfunction()

winnow_debian_dependency(cglm IN usr/include)
winnow_debian_dependency(stb IN usr/include/stb)
winnow_debian_dependency(cjson IN src/cjson SOURCES cJSON.c DEFINE CJSON_HIDE_SYMBOLS ENABLE_LOCALES)
target_compile_definitions(winnow-dep::cjson INTERFACE CJSON_HIDE_SYMBOLS)
winnow_debian_dependency(glfw IN src/glfw3 HEADERS include UNITY DEFINE _GLFW_WIN32 UNICODE
    SOURCES src/context.c src/init.c src/input.c src/monitor.c src/vulkan.c src/window.c
        src/win32_*.c src/egl_context.c src/osmesa_context.c src/wgl_context.c)
winnow_debian_dependency(meshoptimizer IN src/meshoptimizer HEADERS src UNITY SOURCES src/*.cpp)
winnow_debian_dependency(tinyobjloader IN src/tinyobjloader
    SOURCES tiny_obj_loader.cc DEFINE TINYOBJLOADER_USE_DOUBLE)
# Its forced inlining takes most of the time of a build that is not optimised.
winnow_debian_dependency(zstd IN src/libzstd HEADERS lib UNITY
    SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
    DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INTRINSICS $<$<CONFIG:None,Debug>:ZSTD_NO_INLINE>)

# The decoders of glTF's optional extensions.
if(WINNOW_DEBIAN_SOURCES STREQUAL "ALL")
    winnow_debian_dependency(webp IN src/libwebp HEADERS src
        SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c BUT "cost|enc|mips|msa|neon|ssim|writer")
    target_include_directories(debian-webp PRIVATE ${WINNOW_DEBIAN_FOLDER}/src/libwebp)

    set(draco ${WINNOW_DEBIAN_FOLDER}/src/draco/src)
    file(CONFIGURE OUTPUT ${draco}/draco/draco_features.h CONTENT [[
#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
]])
    winnow_debian_dependency(draco IN src/draco/src/draco HEADERS .. UNITY
        SOURCES attributes/*.cc compression/*.cc compression/*/*.cc core/*.cc mesh/*.cc
            metadata/*.cc point_cloud/*.cc
        BUT "/encode[._]|_encode|encoding|kd_tree|test|timer")
    target_include_directories(debian-draco PRIVATE ${draco})
endif()
