cmake_minimum_required(VERSION 3.22)
project(solver LANGUAGES CXX)

# Where the qbench that wrote this project was. For another, pass -DCMAKE_PREFIX_PATH=its/prefix.
find_package(qbench REQUIRED HINTS [[@PACKAGE@]])

# The flags of the built-in solvers, so that a race compares ideas and not compilers.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_library(solver MODULE solver.cpp)
set_target_properties(solver PROPERTIES OUTPUT_NAME "@NAME@" CXX_VISIBILITY_PRESET hidden)
target_compile_options(solver PRIVATE -Wall -Wextra -gdwarf-4)  # the last one is for --profile
target_link_libraries(solver PRIVATE qbench::api)
