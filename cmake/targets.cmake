# The settings that all our targets share.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_C_COMPILER_LAUNCHER)
    find_program(WINNOW_CCACHE ccache)
    if(WINNOW_CCACHE)
        set(CMAKE_C_COMPILER_LAUNCHER ${WINNOW_CCACHE})
        set(CMAKE_CXX_COMPILER_LAUNCHER ${WINNOW_CCACHE})
    endif()
endif()

# Plain C11 with strict warnings; programs land in bin/.
function(winnow_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    # A parent's choice stands, so that our DLLs lie beside its programs.
    if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
        set_target_properties(${target} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    endif()
    if(MSVC)
        target_compile_definitions(${target} PRIVATE
            _CRT_NONSTDC_NO_WARNINGS _CRT_SECURE_NO_WARNINGS NOMINMAX)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${WINNOW_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
            "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>" -Wformat=2 -Wundef
            $<$<BOOL:${WINNOW_WERROR}>:-Werror>)
    endif()
    if(CMAKE_C_COMPILER_ID MATCHES Clang AND NOT MSVC)
        # Unlike GCC, it objects to a format that is passed on with its va_list.
        target_compile_options(${target} PRIVATE -Wno-format-nonliteral)
    endif()
    if(MINGW)
        # Its isfinite macro narrows every double, in a branch that is never taken.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
        # What is built then needs none of MinGW's own DLLs beside it.
        target_link_options(${target} PRIVATE -static)
    endif()
    if(UNIX)
        target_link_libraries(${target} PRIVATE m)
        # So that a linker can leave out what a program does not use.
        target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
    endif()
endfunction()

# winnow_library(winnow-render render): an empty library, known to hosts as winnow::render. Its
# sources include private headers as "gpu/context.h", and those shared with GLSL as "shaders/...".
function(winnow_library target name)
    add_library(${target})
    add_library(winnow::${name} ALIAS ${target})
    winnow_target(${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name} C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
        DEFINE_SYMBOL WN_BUILDING_SHARED
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    set_property(GLOBAL APPEND PROPERTY WINNOW_LIBRARIES ${target})
    if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # A static dependency's symbols stay inside.
        target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
    endif()
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR})
endfunction()
