add_library(qbench_api INTERFACE)
add_library(qbench::api ALIAS qbench_api)
set_target_properties(qbench_api PROPERTIES EXPORT_NAME api)
target_include_directories(qbench_api INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# A project with only C enabled cannot be asked for a C++ standard.
target_compile_features(qbench_api INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
# Each function starts a cache line, so that unrelated code before it cannot change its time.
target_compile_options(qbench_api INTERFACE -falign-functions=64)
