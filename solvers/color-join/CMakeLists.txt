find_package(hwy REQUIRED)

qbench_add_solver(color-join)
# Only Highway's headers: its shared library calibrates a timer as it loads, which would add 5 ms to
# the start of every worker. Its assertions need that library. The AVX-512 target with vector
# popcount must be asked for.
target_include_directories(solver_color_join SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(solver_color_join PRIVATE .)
target_compile_definitions(solver_color_join PRIVATE HWY_WANT_AVX3_DL HWY_IS_DEBUG_BUILD=0)
