/* The C interface between qbench and a solver. C++ solvers can use <qbench/solver.hpp> instead.
 *
 * A solver is called many times in one process, so it must not keep state between calls. In
 * particular, a count kept in a global variable must be reset at the start of each call.
 *
 * The caller owns every buffer, and no exception may leave a solver. Rows and columns count from 0.
 *
 * A struct that starts with `size` only ever grows at its end. Set `size` to the sizeof of your
 * struct and leave what you do not use zero. The other structs never change. */
#ifndef QBENCH_PLUGIN_H
#define QBENCH_PLUGIN_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Appending a field does not change the version. qbench refuses a version newer than its own. */
#define QBENCH_API_VERSION 1

/* Whether the other side's copy of a growing struct is long enough to hold `field`. */
#define QBENCH_HAS_FIELD(type, pointer, field) ((pointer)->size > offsetof(type, field))

typedef int32_t qbench_outcome;
enum {
  QBENCH_ANSWERED = 0,     /* `count` or `columns` holds the answer */
  QBENCH_NO_SOLUTION = 1,  /* a complete search proved that there is none */
  QBENCH_GAVE_UP = 2,      /* an incomplete search ended without an answer */
  QBENCH_UNSUPPORTED = 3,  /* the solver cannot take this problem */
  QBENCH_TOO_LARGE = 4,    /* the count does not fit in 64 bits */
  QBENCH_ERROR = 5,        /* `message` says what went wrong */
  QBENCH_OUT_OF_MEMORY = 6 /* an allocation failed */
};

enum { QBENCH_INTEGER = 0, QBENCH_REAL = 1, QBENCH_BOOLEAN = 2, QBENCH_TEXT = 3 };

/* A setting that users give as `params:` in a config or as --param KEY=VALUE. */
typedef struct qbench_parameter {
  const char* name;
  uint32_t type;             /* QBENCH_INTEGER, QBENCH_REAL, QBENCH_BOOLEAN or QBENCH_TEXT */
  const char* default_value; /* written as a user would write it */
  const char* description;
  const char* choices; /* the allowed values as "a|b|c", or NULL for any */
} qbench_parameter;

/* A parameter's value, already checked against its type. A boolean is 0 or 1 in `integer`. */
typedef struct qbench_value {
  const char* name;
  const char* text;
  int64_t integer;
  double real;
} qbench_value;

typedef struct qbench_square {
  uint32_t row;
  uint32_t column;
} qbench_square;

/* What a board has on it beforehand. Each list is in rising order, without repeats. The placed
 * queens may attack each other or stand on a forbidden square; then there is no solution. */
typedef struct qbench_constraints {
  uint32_t size;
  const qbench_square* queens;
  size_t queen_count;
  const qbench_square* blocks; /* forbidden squares */
  size_t block_count;
  const uint32_t* sums; /* forbidden values of row + column */
  size_t sum_count;
  const uint32_t* differences; /* forbidden values of row - column + n - 1 */
  size_t difference_count;
} qbench_constraints;

typedef struct qbench_problem {
  uint32_t size;
  uint32_t n;
  uint32_t threads; /* 1 unless the solver is QBENCH_THREADED */
  uint32_t value_count;
  const qbench_value* values; /* one for each declared parameter, in the same order */
  uint64_t seed;
  const void* solver_context; /* the solver's own `context` */
  /* Takes the share of the work done, from 0 to 1, from any thread. May be NULL. */
  void (*progress)(void* progress_context, double done);
  void* progress_context;

  uint64_t unit; /* for `count_unit`: which one, from 0 */

  /* NULL on an empty board. It holds only the kinds that the solver's flags accept. A board that
   * is found includes the placed queens. */
  const qbench_constraints* constraints;
  /* For `enumerate`: takes the n columns of one solution, from one thread at a time. */
  void (*visit)(void* visit_context, const uint32_t* columns);
  void* visit_context;
  /* For work units: the scheme that a checkpoint or the user asks for, or NULL for the default. */
  const char* scheme;
  /* Call it through qbench_report_counter. It is NULL where counters are not wanted. */
  void (*counter)(void* counter_context, const char* name, size_t name_length, double value);
  void* counter_context;
} qbench_problem;

/* Gives the reports a figure of this call, such as its number of restarts, from any thread. A
 * later value replaces an earlier one of the same name. */
static inline void qbench_report_counter(const qbench_problem* problem, const char* name,
                                         double value) {
  if (QBENCH_HAS_FIELD(qbench_problem, problem, counter) && problem->counter)
    problem->counter(problem->counter_context, name, name ? strlen(name) : 0, value);
}

typedef struct qbench_answer {
  uint32_t size;
  uint64_t count;
  uint64_t nodes;    /* optional: the queens that were placed */
  uint32_t* columns; /* for `find`: room for n columns, one for each row */
  char message[512]; /* optional: why there is no answer */
  char note[128];    /* optional: shown in reports, such as the name of the kernel that ran */
} qbench_answer;

typedef qbench_outcome (*qbench_function)(const qbench_problem* problem, qbench_answer* answer);

/* A count cut into parts that can be computed in any order, anywhere. */
typedef struct qbench_units {
  uint32_t size;
  uint32_t divisor; /* the sums of all units add up to the count times this */
  uint64_t count;
  /* NULL on a first call. On a second, room for a guess at each unit's time, on any scale. */
  uint64_t* costs;
  char scheme[64]; /* one word, which must change whenever any unit's sum does */
} qbench_units;

enum {
  QBENCH_THREADED = 1,        /* uses `threads` */
  QBENCH_RANDOMISED = 2,      /* uses `seed` */
  QBENCH_TAKES_QUEENS = 4,    /* respects placed queens */
  QBENCH_TAKES_BLOCKS = 8,    /* respects forbidden squares */
  QBENCH_TAKES_DIAGONALS = 16 /* respects forbidden diagonals */
};

typedef struct qbench_solver {
  uint32_t size;
  uint32_t flags;
  const char* name;
  const char* description; /* one line on the method */
  qbench_function count;   /* at least one of `count`, `find` and `enumerate` */
  qbench_function find;
  /* Optional: like `count`, and also sets `nodes`. It is called once, outside the timing. */
  qbench_function count_nodes;
  uint32_t min_n; /* 0 for no bound */
  uint32_t max_n; /* 0 for no bound */
  const qbench_parameter* parameters;
  size_t parameter_count;
  const void* context;

  /* Optional, both or neither: work units, through which qbench can checkpoint a count and spread
   * it over machines. They must not depend on `threads` or the parameters. `count_unit` puts one
   * unit's sum in `count`, and is called from several threads at once. */
  qbench_outcome (*list_units)(const qbench_problem* problem, qbench_units* units,
                               qbench_answer* answer);
  qbench_function count_unit;
  /* Optional: passes every solution to the problem's `visit`, once each and in any order. */
  qbench_function enumerate;
  /* Optional: what `count_nodes` is to `count`, this is to `find`. */
  qbench_function find_nodes;
  /* Optional: a quick guess at the seconds that `count` takes on one thread, by which a solver is
   * chosen. Any figure above `enough` will do once the time is sure to be above that. */
  double (*estimate)(const qbench_problem* problem, double enough);
} qbench_solver;

typedef struct qbench_plugin {
  uint32_t size;
  uint32_t api_version; /* QBENCH_API_VERSION */
  const qbench_solver* const* solvers;
  size_t solver_count;
} qbench_plugin;

/* How the plugin was built, for the reports. Including this header is all that it takes. */
typedef struct qbench_build {
  const char* compiler;
  uint32_t is_optimised;
} qbench_build;

#ifdef __clang__
#define QBENCH_COMPILER_NAME __VERSION__
#else
#define QBENCH_COMPILER_NAME "GCC " __VERSION__
#endif
#ifdef __OPTIMIZE__
#define QBENCH_IS_OPTIMISED 1
#else
#define QBENCH_IS_OPTIMISED 0
#endif
#ifdef __GNUC__
__attribute__((weak, visibility("default"))) extern const qbench_build qbench_plugin_build;
const qbench_build qbench_plugin_build = {QBENCH_COMPILER_NAME, QBENCH_IS_OPTIMISED};
#endif

/* The one function that a plugin exports. What it returns must live until the process ends.
 * Built-in solvers share one program, so their build gives each a name of its own. */
#ifndef QBENCH_ENTRY
#define QBENCH_ENTRY qbench_plugin_entry
/* By this text, qbench notices that a library is older than its source. */
__attribute__((used)) static const char qbench_built_from[] = "qbench source: " __BASE_FILE__;
#endif
__attribute__((visibility("default"))) const qbench_plugin* QBENCH_ENTRY(void);

#ifdef __cplusplus
}
#endif

#endif
