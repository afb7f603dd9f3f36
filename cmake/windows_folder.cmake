# Gathers the programs in <build>/winnow-windows, and packs that as winnow-windows.zip. Each is one
# file that needs only Windows and a GPU driver.

set(CMAKE_INSTALL_MESSAGE NEVER)
set(programs winnow-demo winnow-bench winnow-voxels)
install(TARGETS ${programs} DESTINATION .)
install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)
install(FILES docs/windows.md DESTINATION .)

# What is linked in asks for its notice to go along.
if(WINNOW_DEBIAN_SOURCES)
    file(GLOB notices ${WINNOW_DEBIAN_FOLDER}/src/*/debian/copyright
        ${WINNOW_DEBIAN_FOLDER}/usr/share/doc/*/copyright /usr/share/doc/mingw-w64-common/copyright)
    foreach(notice IN LISTS notices)
        string(REGEX REPLACE "(/debian)?/copyright$" "" package ${notice})
        cmake_path(GET package FILENAME package)
        install(FILES ${notice} DESTINATION licenses RENAME ${package}.txt)
    endforeach()
endif()

add_custom_target(winnow-windows ALL
    COMMAND ${CMAKE_COMMAND} -E rm -rf winnow-windows
    COMMAND ${CMAKE_COMMAND} --install . --prefix winnow-windows --strip
    COMMAND ${CMAKE_COMMAND} -E tar cf winnow-windows.zip --format=zip winnow-windows
    DEPENDS ${programs} COMMENT "Gathering ${PROJECT_BINARY_DIR}/winnow-windows" VERBATIM)
