cmake_minimum_required(VERSION 3.22)
project(qbench VERSION 1.0.0 DESCRIPTION "Checks and benchmarks N-Queens solvers" LANGUAGES C CXX)

add_subdirectory(solvers/api)

# A project that fetches qbench wants qbench::api, and need not have the harness's libraries.
option(QBENCH_BUILD_HARNESS "Build the qbench program" ${PROJECT_IS_TOP_LEVEL})
if(NOT QBENCH_BUILD_HARNESS)
  return()
endif()

option(BUILD_TESTING "Build the tests" ON)
option(QBENCH_WERROR "Ask the compiler for its warnings, and treat them as errors" OFF)
option(QBENCH_UNITY "Compile the source files in groups" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(QBENCH_WERROR)
  add_compile_options(-Wall -Wextra -Wconversion -Werror)
endif()
# -O2 is what online judges use, so the teaching solvers rank here as they would there.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # false alarms inside std::string: GCC bug 105329
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # It compiles sooner if it collects its garbage only once it holds 480 MB.
  add_compile_options(--param=ggc-min-heapsize=480000 --param=ggc-min-expand=15)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(-Wno-deprecated-declarations)  # raised by libstdc++ 12's own stable_sort
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_subdirectory(solvers)
add_subdirectory(harness)
include(tools/packaging/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
