function(add_test_plugin name source)
  add_library(${name} MODULE ${source})
  target_link_libraries(${name} PRIVATE qbench::api)
  target_compile_definitions(${name} PRIVATE ${ARGN})
endfunction()

add_test_plugin(faulty faulty.cpp)
add_test_plugin(tunable tunable.cpp)
add_test_plugin(first_release first_release.c)
foreach(defect no_entry newer crashes hangs twins)
  string(TOUPPER ${defect} macro)
  add_test_plugin(unloadable_${defect} unloadable.c ${macro})
endforeach()

# Built here so that the compiler's warnings and the linter see them.
add_test_plugin(example_plugin ${PROJECT_SOURCE_DIR}/configs/examples/plugin.c)
add_test_plugin(template_plugin ${PROJECT_SOURCE_DIR}/tools/plugin-template/solver.cpp)

# Not plugins: they are preloaded into qbench.
add_test_plugin(smb_locks smb_locks.c)
add_test_plugin(no_namespaces no_namespaces.c)
