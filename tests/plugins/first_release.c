/* A plugin that knows only the first fields of interface version 1. It declares the structs itself,
 * so that a change to the header cannot hide a break. Never edit it: it must keep working. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct parameter {
  const char* name;
  uint32_t type;
  const char *default_value, *description, *choices;
};

struct value {
  const char *name, *text;
  int64_t integer;
  double real;
};

struct problem {
  uint32_t size, n, threads, value_count;
  const struct value* values;
  uint64_t seed;
  const void* solver_context;
  void (*progress)(void*, double);
  void* progress_context;
};

struct answer {
  uint32_t size;
  uint64_t count, nodes;
  uint32_t* columns;
  char message[512], note[128];
};

typedef int32_t (*function)(const struct problem*, struct answer*);

struct solver {
  uint32_t size, flags;
  const char *name, *description;
  function count, find, count_nodes;
  uint32_t min_n, max_n;
  const struct parameter* parameters;
  size_t parameter_count;
  const void* context;
};

struct plugin {
  uint32_t size, api_version;
  const struct solver* const* solvers;
  size_t solver_count;
};

/* Stops at the first solution if `answer` has room for one. */
static int search(struct answer* answer, uint32_t n, uint32_t row, uint64_t down, uint64_t sums,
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

static int32_t solve(const struct problem* problem, struct answer* answer) {
  if (problem->size < sizeof *problem || answer->size < sizeof *answer) return 5;
  if (problem->value_count != 1 || problem->values[0].integer != 42) return 5;
  memcpy(answer->note, problem->solver_context, sizeof "context");
  answer->count = answer->nodes = 0;
  return !search(answer, problem->n, 0, 0, 0, 0) && answer->columns;
}

static const struct parameter magic = {"magic", 0, "42", "Must stay 42", NULL};

/* What follows the solver in memory must not be read as its newer fields. */
static const struct {
  struct solver solver;
  uint64_t after[4];
} padded = {{sizeof(struct solver), 0, "first-release", "Plain C", solve, solve, solve, 1, 20,
             &magic, 1, "context"},
            {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

const struct plugin* qbench_plugin_entry(void) {
  static const struct solver* const solvers[] = {&padded.solver};
  static const struct plugin plugin = {sizeof plugin, 1, solvers, 1};
  return &plugin;
}
