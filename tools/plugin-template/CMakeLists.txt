# For a plugin that needs libraries. In race.yaml, name build/lib@NAME@.so in place of solver.cpp.
cmake_minimum_required(VERSION 3.22)
project(solver LANGUAGES CXX)

# Where the qbench that wrote this project was. For another, pass -DCMAKE_PREFIX_PATH=its/prefix.
find_package(qbench REQUIRED HINTS [[@PACKAGE@]])

# The flags of the built-in solvers, so that a race compares ideas and not compilers.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# The other sources here join solver.cpp, unless one is a program or a plugin of its own.
set(sources solver.cpp)
file(GLOB neighbours CONFIGURE_DEPENDS *.cpp)
foreach(file IN LISTS neighbours)
  file(STRINGS ${file} entry_points REGEX "^(QBENCH_PLUGIN|int main) *\\(")
  if(NOT entry_points)
    list(APPEND sources ${file})
  endif()
endforeach()

add_library(solver MODULE ${sources})
set_target_properties(solver PROPERTIES OUTPUT_NAME "@NAME@" CXX_VISIBILITY_PRESET hidden)
target_compile_options(solver PRIVATE -Wall -Wextra -gdwarf-4)  # the last one is for --profile
target_link_libraries(solver PRIVATE qbench::api)
