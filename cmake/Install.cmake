# Installed files find each other by relative paths alone, so the prefix can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/quadproof)
# Not CMAKE_INSTALL_LIBEXECDIR: the programs look beside their own directory, as in the build.
cmake_path(SET libexec_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../libexec/quadproof)
set(generated ${PROJECT_BINARY_DIR}/package)
get_target_property(library_type quadproof TYPE)
string(COMPARE EQUAL ${library_type} STATIC_LIBRARY QP_STATIC)

# The path from one installed directory to another. Each is absolute or counts from the prefix.
function(quadproof_relative_path out from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY "${from}")
    set(${out} "${to}" PARENT_SCOPE)
endfunction()

# Further arguments go to install(TARGETS).
function(quadproof_install target directory)
    if(NOT QP_STATIC AND NOT target STREQUAL "quadproof")
        quadproof_relative_path(to_libraries ${directory} ${CMAKE_INSTALL_LIBDIR})
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_libraries}")
    endif()
    install(TARGETS ${target} ${ARGN} DESTINATION ${directory})
endfunction()

function(quadproof_install_library target headers)
    quadproof_install(${target} ${CMAKE_INSTALL_LIBDIR} EXPORT quadproof)
    target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    install(DIRECTORY ${headers}/ TYPE INCLUDE)
endfunction()

function(quadproof_install_pkg_config name description requires libs)
    quadproof_relative_path(to_includes ${CMAKE_INSTALL_LIBDIR} ${CMAKE_INSTALL_INCLUDEDIR})
    list(JOIN requires " " requires)
    configure_file(cmake/library.pc.in ${generated}/${name}.pc @ONLY)
    install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

quadproof_install_library(quadproof lib/include)
if(QP_STATIC)
    # Public, so that the archive links without --static, which would need all of these as archives.
    quadproof_install_pkg_config(quadproof "Atlas-and-quad text for OpenGL" "${QP_LIB_MODULES}"
        "-lquadproof -lm")
else()
    quadproof_install_pkg_config(quadproof "Atlas-and-quad text for OpenGL" "" -lquadproof)
endif()

if(QUADPROOF_HARNESS)
    set_target_properties(quadproof_test PROPERTIES EXPORT_NAME test)
    set_target_properties(quadproof_cli PROPERTIES EXPORT_NAME cli)
    quadproof_install_library(quadproof_test harness/include)
    quadproof_install_pkg_config(quadproof-test "Golden-image tests with no GPU" "" -lquadproof-test)
    quadproof_install(quadproof_cli ${CMAKE_INSTALL_BINDIR} EXPORT quadproof)
    quadproof_install(quadproof_cli_full ${libexec_dir})
    quadproof_install(quadproof_capture_preload ${libexec_dir})
    install(DIRECTORY harness/cmake/ DESTINATION ${package_dir})

    set_target_properties(quadproof_adapter PROPERTIES EXPORT_NAME adapter)
    target_include_directories(quadproof_adapter INTERFACE
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    install(TARGETS quadproof_adapter EXPORT quadproof)
    get_target_property(adapters quadproof_cli QUADPROOF_SHIPPED_ADAPTERS)
    foreach(adapter IN LISTS adapters)
        quadproof_install(${adapter} ${libexec_dir}/adapters)
    endforeach()
    install(DIRECTORY harness/adapters/stb/
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/quadproof/adapter-template)
endif()

if(QUADPROOF_BENCH)
    quadproof_install(quadproof_bench_cli ${CMAKE_INSTALL_BINDIR})
    quadproof_install(bench-worker ${libexec_dir})
endif()

install(EXPORT quadproof NAMESPACE quadproof:: FILE quadproofTargets.cmake DESTINATION ${package_dir})
configure_file(cmake/quadproofConfig.cmake.in ${generated}/quadproofConfig.cmake @ONLY)
# Source code for an earlier version still compiles. The soname guards the ABI.
write_basic_package_version_file(${generated}/quadproofConfigVersion.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/quadproofConfig.cmake ${generated}/quadproofConfigVersion.cmake
    DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/quadproof)
