find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)  # before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# Builds one folder as the library qb_<folder>. It may use only the folders and libraries named.
function(qbench_add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM layer_USES PREPEND qb_)
  add_library(qb_${folder} STATIC ${sources})
  target_include_directories(qb_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(qb_${folder} PUBLIC fmt::fmt ${layer_USES} PRIVATE ${layer_LIBRARIES})
endfunction()

qbench_add_layer(text)
qbench_add_layer(io USES text LIBRARIES spdlog::spdlog)
qbench_add_layer(model USES text)
qbench_add_layer(process USES io model)
qbench_add_layer(registry USES model LIBRARIES qbench_builtins ${CMAKE_DL_LIBS})
qbench_add_layer(instance USES io model)
qbench_add_layer(config USES instance process registry LIBRARIES yaml-cpp::yaml-cpp)
qbench_add_layer(worker USES process registry
  LIBRARIES benchmark::benchmark nlohmann_json::nlohmann_json)
qbench_add_layer(verify USES io model)
qbench_add_layer(journal USES io model LIBRARIES nlohmann_json::nlohmann_json)
qbench_add_layer(analysis USES model)
qbench_add_layer(run USES analysis journal verify worker
  LIBRARIES nlohmann_json::nlohmann_json)
qbench_add_layer(counting USES analysis process registry verify LIBRARIES Threads::Threads)
qbench_add_layer(report USES analysis journal LIBRARIES nlohmann_json::nlohmann_json)
qbench_add_layer(cli USES config counting report run LIBRARIES CLI11::CLI11)
target_link_libraries(qb_registry PUBLIC qbench::api)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set_property(SOURCE run/environment.cpp PROPERTY COMPILE_DEFINITIONS
  QBENCH_VERSION="${PROJECT_VERSION}"
  QBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  QBENCH_FLAGS="${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")

# The template is compiled in, so that `qbench new` needs no search for it.
set(template ${PROJECT_SOURCE_DIR}/tools/plugin-template)
foreach(name CMakeLists.txt race.yaml solver.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template}/${name})
  file(READ ${template}/${name} text)
  string(APPEND template_files "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT plugin_template.cpp CONTENT [[
#include "cli/plugin_template.hpp"
std::vector<qb::TemplateFile> qb::plugin_template() { return {@template_files@}; }
]] @ONLY)
target_sources(qb_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/plugin_template.cpp)
file(RELATIVE_PATH package_from_program
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/qbench)
set_property(SOURCE cli/new.cpp PROPERTY COMPILE_DEFINITIONS
  QBENCH_PACKAGE_FROM_PROGRAM="${package_from_program}")

add_executable(qbench cli/main.cpp)
target_link_libraries(qbench PRIVATE qb_cli)
set_target_properties(qbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A program of its own, so that qbench never links MPI.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  file(GLOB mpi_sources CONFIGURE_DEPENDS mpi/*.cpp)
  add_executable(qbench-mpi ${mpi_sources})
  target_link_libraries(qbench-mpi PRIVATE qb_cli MPI::MPI_CXX)
  set_target_properties(qbench-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  message(STATUS "Leaving out qbench-mpi, which needs MPI (libopenmpi-dev)")
endif()
