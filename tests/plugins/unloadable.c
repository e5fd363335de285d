/* A library that qbench must refuse. The build picks the defect with a macro. */
#include <qbench/plugin.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef NO_ENTRY
#define qbench_plugin_entry misspelt_entry
#endif

__attribute__((constructor)) static void on_load(void) {
#ifdef CRASHES
  abort();
#endif
#ifdef HANGS
  for (;;) pause();
#endif
}

static qbench_outcome decline(const qbench_problem* problem, qbench_answer* answer) {
  (void)problem;
  (void)answer;
  return QBENCH_UNSUPPORTED;
}

const qbench_plugin* qbench_plugin_entry(void) {
  static const qbench_solver solver = {.size = sizeof solver, .name = "twin", .count = decline};
  static const qbench_solver* const solvers[] = {&solver, &solver};
  static qbench_plugin plugin = {sizeof plugin, QBENCH_API_VERSION, solvers, 1};
#ifdef NEWER
  plugin.api_version = QBENCH_API_VERSION + 1;
#endif
#ifdef TWINS
  plugin.solver_count = 2;
#endif
  return &plugin;
}
