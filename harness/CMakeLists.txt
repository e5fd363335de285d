find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)  # before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# These have no CMake package. Each shared library slows the start of a worker, so static ones
# come first.
foreach(name csv seccomp utf8proc)
  find_path(${name}_headers ${name}.h REQUIRED)
  find_library(${name}_library NAMES lib${name}.a ${name} REQUIRED)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${${name}_headers})
  target_link_libraries(${name} INTERFACE ${${name}_library})
endforeach()
find_library(re2_library NAMES libre2.a re2 HINTS ${re2_LIBRARY_DIRS} REQUIRED)

# The reader is a library of its own, which links nothing that knows the reference counts.
file(GLOB base CONFIGURE_DEPENDS util/*.cpp model/*.cpp process/sandbox.cpp)
list(FILTER base EXCLUDE REGEX "/(json|settings)\\.cpp$")
# These three need libraries that the worker must not load.
file(GLOB reader CONFIGURE_DEPENDS reader/*.cpp util/encoding.cpp util/line_file.cpp util/log.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(.*main|mpi)\\.cpp$")
# The files whose inner loops need -O2.
file(GLOB hot_in_reader model/board.cpp reader/board_scanner.cpp)
file(GLOB hot_in_harness queens/placement.cpp count/symmetric.cpp exec/calibration.cpp exec/plugin_job.cpp)
list(REMOVE_ITEM sources ${base} ${reader} ${hot_in_harness})
list(REMOVE_ITEM base ${reader} ${hot_in_reader})
list(REMOVE_ITEM reader ${hot_in_reader})
add_library(qbench_base STATIC ${base})
target_include_directories(qbench_base PUBLIC .)
if(NOT QBENCH_WERROR)  # checking every format string is slow, and is for those who change them
  target_compile_definitions(qbench_base PUBLIC FMT_CONSTEVAL=)
endif()
target_link_libraries(qbench_base
  PUBLIC qbench::api fmt::fmt Threads::Threads ${re2_library}
         PkgConfig::re2 spdlog::spdlog  # whoever reuses the precompiled header needs their flags
  PRIVATE nlohmann_json::nlohmann_json utf8proc)
add_library(qbench_reader STATIC ${reader})
target_link_libraries(qbench_reader PUBLIC qbench_base PRIVATE ICU::uc)
add_library(qbench_harness STATIC ${sources})
target_include_directories(qbench_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(qbench_harness
  PUBLIC qbench_reader
  PRIVATE qbench_builtins benchmark::benchmark csv LibArchive::LibArchive seccomp
          nlohmann_json::nlohmann_json OpenSSL::Crypto yaml-cpp::yaml-cpp ${CMAKE_DL_LIBS})
set(libraries qbench_base qbench_reader qbench_harness)

# Callgrind must find these two in a stripped program too.
target_link_options(qbench_harness INTERFACE LINKER:--export-dynamic-symbol=qbench_*_counting)

# Nearly every file needs these, and parsing them takes longer than compiling the file itself.
target_precompile_headers(qbench_base PRIVATE <algorithm> <array> <filesystem> <functional> <map> <memory>
  <mutex> <optional> <random> <ranges> <set> <span> <string> <variant> <vector> <fmt/format.h>
  model/board.hpp model/run.hpp util/error.hpp util/files.hpp util/format.hpp util/log.hpp util/regex.hpp util/text.hpp)

# Most of the time goes into instantiating the same templates in each file, so files are compiled in
# groups. Each group must need under 800 MB to compile.
set_target_properties(${libraries} PROPERTIES UNITY_BUILD_MODE GROUP UNITY_BUILD ${QBENCH_UNITY})
function(compile_together group)
  file(GLOB_RECURSE files ${ARGN})
  set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
endfunction()
compile_together(processes process/*.cpp exec/*.cpp)
compile_together(values util/*.cpp model/*.cpp reader/*.cpp process/sandbox.cpp)
compile_together(judging queens/*.cpp count/*.cpp config/*.cpp)
compile_together(engine source/*.cpp trial/*.cpp bench/*.cpp)
compile_together(reports document/*.cpp report/*.cpp)
compile_together(commands cli/*.cpp)
compile_together(scores analysis/*.cpp grade/*.cpp)
# The JSON library is compiled once for all its users.
foreach(file IN LISTS sources)
  file(STRINGS ${file} uses_json REGEX "^#include .*/json\\.hpp")
  if(uses_json)
    compile_together(json ${file})
  endif()
endforeach()
# The worker gets the protocol, and must not load the libraries that it does not call.
compile_together(processes exec/protocol.cpp model/json.cpp model/settings.cpp)
# These four need such libraries, and the worker does not call them.
compile_together(judging exec/fault.cpp exec/process_executor.cpp exec/registry.cpp process/side_by_side.cpp)

# Only the code that times, judges or searches gains from -O2. The rest compiles far sooner at -Og.
function(qbench_compile_quickly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
  if(NOT target STREQUAL qbench_base)
    target_precompile_headers(${target} REUSE_FROM qbench_base)
  endif()
endfunction()
foreach(library IN LISTS libraries)
  qbench_compile_quickly(${library})
endforeach()
# These cannot reuse the precompiled header above, which carries -Og with it.
foreach(part reader harness)
  add_library(hot_in_${part} OBJECT ${hot_in_${part}})
  target_include_directories(hot_in_${part} PRIVATE .)
  target_link_libraries(hot_in_${part} PRIVATE qbench::api fmt::fmt benchmark::benchmark Threads::Threads)
  target_precompile_headers(hot_in_${part} REUSE_FROM solver_headers)
  target_sources(qbench_${part} PRIVATE $<TARGET_OBJECTS:hot_in_${part}>)
endforeach()
set_target_properties(hot_in_reader PROPERTIES UNITY_BUILD ${QBENCH_UNITY})

# A file of its own, so that a new commit recompiles nothing else.
set(version ${PROJECT_VERSION})
find_package(Git QUIET)
if(Git_FOUND AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
  execute_process(COMMAND ${GIT_EXECUTABLE} rev-parse --path-format=absolute --git-path logs/HEAD --short HEAD
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE from_git ERROR_QUIET)
  if(from_git MATCHES "^([^\n]+)\n([0-9a-f]+)\n$")
    string(APPEND version +${CMAKE_MATCH_2})
    file(GLOB history ${CMAKE_MATCH_1})  # if git keeps one
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${history})
  endif()
endif()
file(CONFIGURE OUTPUT version.c CONTENT "const char* const kQbenchVersion = \"@version@\";\n" @ONLY)
add_library(qbench_version STATIC ${CMAKE_CURRENT_BINARY_DIR}/version.c)
set_target_properties(qbench_version PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(qbench_harness PRIVATE qbench_version)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
target_compile_definitions(qbench_harness PRIVATE
  QBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  QBENCH_FLAGS="${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")

# See exec/shipped.hpp.
function(ship name installed)
  file(RELATIVE_PATH folder ${CMAKE_INSTALL_FULL_BINDIR} ${installed})
  target_compile_definitions(qbench_harness PRIVATE QBENCH_${name}_FOLDER="${folder}")
endfunction()
ship(PACKAGE ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/qbench)
ship(INCLUDE ${CMAKE_INSTALL_FULL_INCLUDEDIR})
ship(DATA ${CMAKE_INSTALL_FULL_DATADIR}/qbench)
ship(DOCS ${CMAKE_INSTALL_FULL_DOCDIR}/docs)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/solvers/api/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/docs SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/configs SYMBOLIC)

set(template ${PROJECT_SOURCE_DIR}/tools/plugin-template)
foreach(name CMakeLists.txt race.yaml solver.cpp .gitignore bisect.sh .github/workflows/gate.yml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template}/${name})
  file(READ ${template}/${name} text)
  string(APPEND template_files "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT plugin_template.inc CONTENT "@template_files@" @ONLY)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS source/languages.yaml)
file(READ source/languages.yaml languages)
file(CONFIGURE OUTPUT languages.inc CONTENT "R\"yaml(@languages@)yaml\"\n" @ONLY)

foreach(name baekjoon-9663 baekjoon-3344)
  set(file ${PROJECT_SOURCE_DIR}/configs/assignments/${name}.yaml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(APPEND assignments "{\"${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT assignments.inc CONTENT "@assignments@" @ONLY)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(qbench cli/main.cpp)
target_link_libraries(qbench PRIVATE qbench_harness)
qbench_compile_quickly(qbench)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET qbench POST_BUILD COMMAND qbench generate --out ${PROJECT_BINARY_DIR}/share)
endif()

# It starts once for each sample, so it loads only the libraries that it calls.
add_executable(qbench-worker cli/worker_main.cpp)
target_link_libraries(qbench-worker PRIVATE qbench_harness)
target_link_options(qbench-worker PRIVATE LINKER:--as-needed,-z,now)
qbench_compile_quickly(qbench-worker)
add_dependencies(qbench qbench-worker)

# A program of its own, so that qbench never links MPI.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  add_executable(qbench-mpi cli/mpi_main.cpp count/mpi.cpp)
  target_link_libraries(qbench-mpi PRIVATE qbench_harness MPI::MPI_CXX)
  qbench_compile_quickly(qbench-mpi)
else()
  message(STATUS "Leaving out qbench-mpi, which needs MPI (libopenmpi-dev)")
endif()
