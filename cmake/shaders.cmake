# winnow_embed_shaders(winnow view/count.comp ...) builds shaders into a target.
#
# Each becomes a header, "embedded/view/count.comp.h", that defines the string view_count_comp, with
# its #include lines expanded, and what WN_SHADER(view_count_comp) says of it (gpu/shader.h).
# The expanded text lies beside it, for glslang. Paths are relative to shaders/, or with
# ROOT <folder> to that folder; includes are looked for in both.
function(winnow_embed_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" ROOT "")
    if(NOT arg_ROOT)
        set(arg_ROOT ${PROJECT_SOURCE_DIR}/shaders)
    endif()
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed_shader.cmake)
    set(generated ${PROJECT_BINARY_DIR}/generated)
    set(headers "")
    foreach(shader IN LISTS arg_UNPARSED_ARGUMENTS)
        set(output ${generated}/embedded/${shader})
        add_custom_command(OUTPUT ${output}.h BYPRODUCTS ${output}
            COMMAND ${CMAKE_COMMAND} -DSHADER=${shader} -DROOT=${arg_ROOT} -DOUTPUT=${output}
                -DPROJECT=${PROJECT_SOURCE_DIR} -P ${script}
            DEPENDS ${arg_ROOT}/${shader} ${script} ${PROJECT_SOURCE_DIR}/shaders/gpu/variants.h
            DEPFILE ${output}.d
            COMMENT "Embedding ${shader}" VERBATIM)
        list(APPEND headers ${output}.h)
    endforeach()
    # A custom command belongs to its folder, and the target may be another folder's.
    list(GET arg_UNPARSED_ARGUMENTS 0 shader)
    string(MAKE_C_IDENTIFIER "${target}_${shader}" group)
    add_custom_target(${group} DEPENDS ${headers})
    add_dependencies(${target} ${group})
    target_include_directories(${target} PRIVATE ${generated})
endfunction()
