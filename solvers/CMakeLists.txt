# Every folder here but api/ is one built-in solver. A folder with a CMakeLists.txt of its own calls
# qbench_add_solver itself, to link a library or to stay out when that library is missing.

# Line numbers for --profile, in a form that Valgrind reads from any compiler.
add_compile_options(-gdwarf-4 -g1)

add_library(qbench_builtins STATIC ${CMAKE_CURRENT_BINARY_DIR}/builtins.cpp)
target_link_libraries(qbench_builtins PUBLIC qbench::api)

# Parsing these takes longer than compiling a small solver.
add_library(solver_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/builtins.cpp)
target_link_libraries(solver_headers PRIVATE qbench::api Threads::Threads)
target_precompile_headers(solver_headers PRIVATE <algorithm> <array> <functional> <numeric>
  <optional> <span> <stdexcept> <string> <vector>)

# Builds the sources of `folder` as the target solver_<folder>, with an entry point of its own name.
function(qbench_add_solver folder)
  string(MAKE_C_IDENTIFIER "solver_${folder}" target)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/solvers/${folder}/*.cpp)
  add_library(${target} OBJECT ${sources})
  target_compile_definitions(${target} PRIVATE QBENCH_ENTRY=qbench_${target})
  target_link_libraries(${target} PUBLIC qbench::api Threads::Threads ${ARGN})
  target_precompile_headers(${target} REUSE_FROM solver_headers)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${QBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(qbench_builtins PRIVATE ${target})
  set_property(GLOBAL APPEND PROPERTY QBENCH_ENTRY_POINTS qbench_${target})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM folders api)
foreach(folder IN LISTS folders)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  elseif(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    qbench_add_solver(${folder})
  endif()
endforeach()

# The list is generated because a static library drops objects that only register themselves.
get_property(entry_points GLOBAL PROPERTY QBENCH_ENTRY_POINTS)
list(JOIN entry_points "(), *" declarations)
list(JOIN entry_points "(), " calls)
file(CONFIGURE OUTPUT builtins.cpp CONTENT [[
#include <qbench/plugin.h>
#include <vector>
extern "C" const qbench_plugin *@declarations@();
std::vector<const qbench_plugin*> builtin_plugins() { return {@calls@()}; }
]] @ONLY)
