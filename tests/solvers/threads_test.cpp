// tools/sanitize also runs these under ThreadSanitizer.

#include <gtest/gtest.h>

#include "count/scheduler.hpp"
#include "count/total.hpp"
#include "queens/references.hpp"
#include "solvers/calling.hpp"

namespace qb {
namespace {

TEST(Threads, ChangeNoCount) {
  for (const PluginSolver& solver : load_solvers("")) {
    for (std::uint32_t n = 1; solver.declared.abilities.threaded && n <= 14; ++n) {
      for (const std::uint32_t threads : {1U, 2U, 7U}) {
        EXPECT_EQ(count_with(solver, {.n = n, .threads = threads}), reference_for(n)->total)
            << solver.declared.name;
      }
    }
  }
}

TEST(Threads, ShareAScheduler) {
  const ScratchFolder folder;
  const UnitCounter counter(builtin("color-join").declared, {.n = 15});
  UnitScheduler scheduler(counter, {}, folder.path() / "checkpoint");
  scheduler.work(4);
  Sums stored;
  stored.read(folder.path() / "checkpoint");
  EXPECT_EQ(checked_total(stored), reference_for(15)->total);
}

}  // namespace
}  // namespace qb
