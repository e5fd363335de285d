qbench_add_solver(color-join)
target_include_directories(solver_color_join PRIVATE .)
# Highway includes this file again for each instruction set.
set_source_files_properties(vector_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# This works around GCC bug 110702, which g++ 12.2 has. In a valid loop over arrays whose elements
# differ in size, the pass ivopts can write an address as 0 + x + y. The passes modref and
# pure-const take that for a null pointer and ignore the loop's stores, so calls to the function are
# deleted. The sign is "NULL memory access" in the output of -fdump-tree-modref2.
target_compile_options(solver_color_join PRIVATE
  $<$<CXX_COMPILER_ID:GNU>:-fno-delete-null-pointer-checks>)

# Only Highway's headers: its shared library calibrates a timer as it loads, which would add 5 ms to
# the start of every worker. Its assertions need that library.
find_path(hwy_headers hwy/foreach_target.h HINTS ${PROJECT_SOURCE_DIR}/build/highway/include)
if(hwy_headers)
  file(STRINGS ${hwy_headers}/hwy/highway.h too_old REGEX "^#define HWY_MAJOR 0")
endif()
if(NOT hwy_headers OR too_old)
  message(WARNING "Leaving out color-join's vector kernels, which need Highway 1.0 or later; "
                  "tools/setup gets it")
  unset(hwy_headers CACHE)
  target_compile_definitions(solver_color_join PRIVATE COLOR_JOIN_WITHOUT_HIGHWAY)
  return()
endif()
target_include_directories(solver_color_join SYSTEM PRIVATE ${hwy_headers})
# The AVX-512 target with vector popcount must be asked for, and -march must not drop any target.
target_compile_definitions(solver_color_join PRIVATE
  HWY_WANT_AVX3_DL HWY_COMPILE_ALL_ATTAINABLE HWY_IS_DEBUG_BUILD=0)
