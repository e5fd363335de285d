# What `cmake --install` and CPack deliver. Every path is relative, so an installed copy can move.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/qbench)

install(TARGETS qbench qbench-worker)
if(TARGET qbench-mpi)
  install(TARGETS qbench-mpi OPTIONAL COMPONENT mpi)
endif()
install(TARGETS qbench_api EXPORT qbench INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY solvers/api/include/ TYPE INCLUDE)
install(DIRECTORY configs DESTINATION ${CMAKE_INSTALL_DATADIR}/qbench PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ TYPE DATA OPTIONAL)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY reports/sample DESTINATION ${CMAKE_INSTALL_DOCDIR}/reports)
install(FILES README.md CHANGELOG.md TYPE DOC)

install(EXPORT qbench NAMESPACE qbench:: FILE qbenchConfig.cmake DESTINATION ${package_folder})
export(EXPORT qbench NAMESPACE qbench:: FILE qbenchConfig.cmake)
write_basic_package_version_file(qbenchConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/qbenchConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pc_file
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/qbench.pc.in qbench.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/qbench.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
# Without qbench-mpi, which must be built against a cluster's own MPI.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};qbench;Unspecified;/")
set(CPACK_PACKAGE_CONTACT "The qbench project")
set(CPACK_PACKAGE_DESCRIPTION
  "Checks N-Queens solvers against reference counts, times them, and writes reports.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")
include(CPack)
