/* A plugin that knows only the first fields of interface version 1. It declares the structs itself,
 * so that a change to the header cannot hide a break. Never edit it: it must keep working. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct Parameter {
  const char* name;
  uint32_t type;
  const char *default_value, *description, *choices;
};

struct Value {
  const char *name, *text;
  int64_t integer;
  double real;
};

struct Problem {
  uint32_t size, n, threads, value_count;
  const struct Value* values;
  uint64_t seed;
  const void* solver_context;
  void (*progress)(void*, double);
  void* progress_context;
};

struct Answer {
  uint32_t size;
  uint64_t count, nodes;
  uint32_t* columns;
  char message[512], note[128];
};

typedef int32_t (*function)(const struct Problem*, struct Answer*);

struct Solver {
  uint32_t size, flags;
  const char *name, *description;
  function count, find, count_nodes;
  uint32_t min_n, max_n;
  const struct Parameter* parameters;
  size_t parameter_count;
  const void* context;
};

struct Plugin {
  uint32_t size, api_version;
  const struct Solver* const* solvers;
  size_t solver_count;
};

/* Stops at the first solution if `answer` has room for one. */
static int search(struct Answer* answer, uint32_t n, uint32_t row, uint64_t down, uint64_t sums,
                  uint64_t differences) {
  if (row == n) return ++answer->count && answer->columns;
  for (uint32_t column = 0; column < n; ++column) {
    const uint64_t bit = (uint64_t)1 << column;
    if ((down | sums >> row | differences >> (n - row)) & bit) continue;
    ++answer->nodes;
    if (answer->columns) answer->columns[row] = column;
    if (search(answer, n, row + 1, down | bit, sums | bit << row, differences | bit << (n - row))) {
      return 1;
    }
  }
  return 0;
}

static int32_t solve(const struct Problem* problem, struct Answer* answer) {
  if (problem->size < sizeof *problem || answer->size < sizeof *answer) return 5;
  if (problem->value_count != 1 || problem->values[0].integer != 42) return 5;
  memcpy(answer->note, problem->solver_context, sizeof "context");
  answer->count = answer->nodes = 0;
  return !search(answer, problem->n, 0, 0, 0, 0) && answer->columns;
}

static const struct Parameter magic = {"magic", 0, "42", "Must stay 42", NULL};

/* What follows the solver in memory must not be read as its newer fields. */
static const struct {
  struct Solver solver;
  uint64_t after[4];
} padded = {{sizeof(struct Solver), 0, "first-release", "Plain C", solve, solve, solve, 1, 20,
             &magic, 1, "context"},
            {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

const struct Plugin* qbench_plugin_entry(void) {
  static const struct Solver* const solvers[] = {&padded.solver};
  static const struct Plugin plugin = {sizeof plugin, 1, solvers, 1};
  return &plugin;
}
