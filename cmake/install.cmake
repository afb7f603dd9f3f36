# Installs the libraries with their headers, CMake and pkg-config files, and the programs.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/winnow)
set(package_files ${PROJECT_BINARY_DIR}/package)
get_property(libraries GLOBAL PROPERTY WINNOW_LIBRARIES)

# Lets what is installed in the folder `from` find our shared libraries, wherever the prefix moves.
function(winnow_find_libraries_from from target)
    if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
        file(RELATIVE_PATH path ${from} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${path}")
    endif()
endfunction()

# What the linker calls a dependency's library.
function(winnow_library_name dependency result)
    if(dependency STREQUAL "tinyobjloader")
        set(dependency tinyobjloader_double)
    endif()
    set(${result} ${dependency} PARENT_SCOPE)
endfunction()

# Only one kind of library is installed, so a static one lists all that it needs under Libs and
# Requires: hosts need not know to pass --static.
function(winnow_install_pkg_config target)
    get_target_property(linked ${target} LINK_LIBRARIES)
    set(requires)
    set(libs -l${target})
    foreach(item IN LISTS linked)
        if(item MATCHES "^winnow::")
            get_target_property(item ${item} ALIASED_TARGET)
        endif()
        if(item IN_LIST libraries)
            list(APPEND requires "${item} = ${PROJECT_VERSION}")
        elseif(BUILD_SHARED_LIBS)
            continue()
        elseif(item STREQUAL "winnow-dep::zstd")
            list(APPEND requires libzstd)
        elseif(item STREQUAL "Threads::Threads")
            list(APPEND libs -pthread)
        elseif(item MATCHES "^winnow-dep::(.+)")
            winnow_library_name(${CMAKE_MATCH_1} name)
            list(APPEND libs -l${name})
        else()
            list(APPEND libs -l${item})
        endif()
    endforeach()
    list(JOIN requires ", " requires)
    list(JOIN libs " " libs)

    set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    file(RELATIVE_PATH to_headers ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/winnow.pc.in ${package_files}/${target}.pc @ONLY)
    install(FILES ${package_files}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

foreach(library IN LISTS libraries)
    winnow_find_libraries_from(${CMAKE_INSTALL_FULL_LIBDIR} ${library})
    winnow_install_pkg_config(${library})
    # An export set each, so that a host of the core alone needs nothing that the others do.
    get_target_property(name ${library} EXPORT_NAME)
    install(TARGETS ${library} EXPORT winnow-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT winnow-${name} NAMESPACE winnow:: FILE ${name}.targets.cmake
        DESTINATION ${package_dir})
endforeach()
install(DIRECTORY engine/include/winnow TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

# Those that a static winnow::assets was built with, as pairs of a name and a library.
set(assets_dependencies)
if(TARGET winnow-assets)
    get_target_property(linked winnow-assets LINK_LIBRARIES)
    foreach(item IN LISTS linked)
        if(item MATCHES "^winnow-dep::(.+)")
            winnow_library_name(${CMAKE_MATCH_1} name)
            list(APPEND assets_dependencies ${CMAKE_MATCH_1}=${name})
        endif()
    endforeach()
endif()
configure_file(cmake/winnow-config.cmake.in ${package_files}/winnow-config.cmake @ONLY)
write_basic_package_version_file(${package_files}/winnow-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${package_files}/winnow-config.cmake ${package_files}/winnow-config-version.cmake
    DESTINATION ${package_dir})

if(WINNOW_BUILD_PROGRAMS)
    foreach(program winnow-demo winnow-bench winnow-voxels)
        winnow_find_libraries_from(${CMAKE_INSTALL_FULL_BINDIR} ${program})
        install(TARGETS ${program})
    endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/cpack.cmake)
endif()
