# Gathers the programs, the tests and the libraries that they need in <build>/winnow-portable, to be
# copied to a machine that has a GPU driver and nothing else.

set(CMAKE_INSTALL_MESSAGE NEVER)
get_property(tests GLOBAL PROPERTY WINNOW_TESTS)
set(portable_programs winnow-demo winnow-bench winnow-voxels ${tests})
foreach(target IN LISTS portable_programs)
    # An RPATH, unlike a RUNPATH, also serves the libraries' own needs and dlopen.
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
    target_link_options(${target} PRIVATE LINKER:--gc-sections)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
endforeach()
install(TARGETS ${portable_programs} RUNTIME_DEPENDENCY_SET needed DESTINATION bin)

# The core, with its shaders, and the fixture are most of a test program. The tests share one copy,
# which exports the private functions too. It comes first in their links, before the archives.
set(shared_parts winnow winnow-headless winnow-test-support)
foreach(part IN LISTS shared_parts ITEMS winnow-glad demo_common)
    set_target_properties(${part} PROPERTIES C_VISIBILITY_PRESET default POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${part} PRIVATE -fno-semantic-interposition)
endforeach()
file(CONFIGURE OUTPUT empty.c CONTENT "")
add_library(winnow-for-tests SHARED ${PROJECT_BINARY_DIR}/empty.c)
set_target_properties(winnow-for-tests PROPERTIES INSTALL_RPATH "$ORIGIN")
foreach(part IN LISTS shared_parts)
    target_link_options(winnow-for-tests PRIVATE
        "-Wl,--whole-archive,$<TARGET_FILE:${part}>,--no-whole-archive")
endforeach()
target_link_libraries(winnow-for-tests PRIVATE ${shared_parts})
install(TARGETS winnow-for-tests RUNTIME_DEPENDENCY_SET needed DESTINATION lib)
foreach(test IN LISTS tests)
    get_target_property(libraries ${test} LINK_LIBRARIES)
    set_target_properties(${test} PROPERTIES
        LINK_LIBRARIES "-Wl,--no-as-needed;winnow-for-tests;-Wl,--as-needed;${libraries}")
endforeach()

# The programs open EGL at run time. This is only the dispatcher; it finds the machine's driver.
find_library(WINNOW_EGL_LIBRARY libEGL.so.1 REQUIRED)
file(REAL_PATH ${WINNOW_EGL_LIBRARY} egl_file) # a link would be installed as a link
add_library(winnow-dep::egl SHARED IMPORTED)
set_target_properties(winnow-dep::egl PROPERTIES
    IMPORTED_LOCATION ${egl_file} IMPORTED_SONAME libEGL.so.1)
install(IMPORTED_RUNTIME_ARTIFACTS winnow-dep::egl RUNTIME_DEPENDENCY_SET needed DESTINATION lib)

# The C and C++ run times stay behind: the driver needs the machine's own, which may be newer.
install(RUNTIME_DEPENDENCY_SET needed DESTINATION lib
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
# Each library takes the place of the link to it, which scp would turn into a second copy.
install(CODE [[
    file(GLOB files ${CMAKE_INSTALL_PREFIX}/lib/*)
    foreach(file IN LISTS files)
        if(IS_SYMLINK ${file})
            file(REAL_PATH ${file} library)
            file(RENAME ${library} ${file})
        endif()
    endforeach()
]])
install(PROGRAMS cmake/portable-run.sh DESTINATION . RENAME run.sh)
install(PROGRAMS cmake/portable-report.sh DESTINATION lib RENAME report.sh)
install(FILES LICENSE demo/examples/temple.gltf DESTINATION .)

set(folder ${PROJECT_BINARY_DIR}/winnow-portable)
add_custom_target(winnow-portable ALL
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${folder} --strip
    DEPENDS ${portable_programs} COMMENT "Gathering ${folder}" VERBATIM)
