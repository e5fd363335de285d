find_package(GTest CONFIG QUIET)
find_program(PYTEST NAMES pytest-3 pytest)
if(NOT TARGET GTest::gmock_main OR NOT PYTEST)
  message(WARNING "The tests need GoogleTest and pytest, and are left out. Run tools/test to "
                  "install them, or pass -DBUILD_TESTING=OFF.")
  add_test(NAME missing_test_tools COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

add_subdirectory(plugins)

# Unit and property tests: one program for each folder.
foreach(folder solvers harness)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  # As one file, GoogleTest's headers are compiled and linted once.
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ${QBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${folder}_tests PRIVATE qbench_harness GTest::gmock_main)
  qbench_compile_quickly(${folder}_tests)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endforeach()
target_include_directories(solvers_tests PRIVATE ${PROJECT_SOURCE_DIR}/solvers)

add_library(fuzz_targets STATIC fuzz/targets.cpp)
target_include_directories(fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_targets PUBLIC qbench_harness)
qbench_compile_quickly(fuzz_targets)
target_link_libraries(harness_tests PRIVATE fuzz_targets)
# Built only by tools/fuzz, with clang.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)

file(GLOB scripts CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REPLACE "test_" "end_to_end." name ${name})
  add_test(NAME ${name} COMMAND ${PYTEST} -q -rs -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "QBENCH_BUILD=${PROJECT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1"
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in"
    TIMEOUT 900)
endforeach()
