/* A plugin in plain C. Build it with:
 *   cc -O2 -shared -fPIC $(pkg-config --cflags qbench) plugin.c -o libplain.so */
#include <qbench/plugin.h>

static uint64_t completions(uint32_t columns, uint32_t left, uint32_t right) {
  uint64_t total = columns == 0;
  for (uint32_t open = columns & ~(left | right); open != 0; open &= open - 1) {
    const uint32_t queen = open & -open;
    total += completions(columns ^ queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return total;
}

static qbench_outcome count(const qbench_problem* problem, qbench_answer* answer) {
  answer->count = completions((1U << problem->n) - 1, 0, 0);
  return QBENCH_ANSWERED;
}

const qbench_plugin* qbench_plugin_entry(void) {
  static const qbench_solver solver = {
      .size = sizeof solver, .name = "plain", .description = "Bit masks in C", .count = count};
  static const qbench_solver* const solvers[] = {&solver};
  static const qbench_plugin plugin = {sizeof plugin, QBENCH_API_VERSION, solvers, 1};
  return &plugin;
}
