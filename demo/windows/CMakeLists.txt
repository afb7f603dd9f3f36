# What the programs need in order to run well on Windows.
set(stack_size 8388608) # as on Linux, in place of 1 or 2 MiB
if(MSVC)
    set(stack_option /STACK:${stack_size})
    set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/programs.manifest)
    # Its <stdatomic.h> is behind a switch.
    target_compile_options(demo_common PUBLIC $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
else()
    set(stack_option LINKER:--stack,${stack_size})
    add_library(demo_manifest OBJECT programs.rc)
    set_source_files_properties(programs.rc PROPERTIES
        OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/programs.manifest)
    set(manifest $<TARGET_OBJECTS:demo_manifest>)
endif()

get_property(examples GLOBAL PROPERTY WINNOW_EXAMPLES)
foreach(program winnow-demo winnow-bench winnow-voxels ${examples})
    target_sources(${program} PRIVATE ${manifest})
    target_link_options(${program} PRIVATE ${stack_option})
endforeach()

foreach(program winnow-demo winnow-bench)
    target_sources(${program} PRIVATE fast_gpu_windows.c)
endforeach()
