// tools/sanitize also runs these under ThreadSanitizer.

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "count/scheduler.hpp"
#include "count/total.hpp"
#include "queens/references.hpp"
#include "solvers/calling.hpp"
#include "util/error.hpp"
#include "util/files.hpp"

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

TEST(Threads, RepeatALateUnitAndKeepItsFirstSum) {
  const ScratchFolder folder;
  const fs::path file = folder.path() / "checkpoint";
  const UnitCounter counter(builtin("color-join").declared, {.n = 15});
  UnitScheduler scheduler(counter, {}, file);
  const std::uint64_t late = *scheduler.exchange(std::nullopt);
  scheduler.work(2);
  EXPECT_FALSE(scheduler.has_every_sum());

  auto repeated = scheduler.overdue();
  for (; !repeated; repeated = scheduler.overdue())
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  ASSERT_EQ(repeated, late);
  UnitSum sum = counter.count(late);
  scheduler.exchange(sum);
  EXPECT_TRUE(scheduler.has_every_sum());
  EXPECT_EQ(scheduler.overdue(), std::nullopt);

  const auto bytes = fs::file_size(file);
  scheduler.exchange(sum);
  ++sum.sum;
  EXPECT_THROW(scheduler.exchange(sum), BadResult);
  EXPECT_EQ(fs::file_size(file), bytes);
  EXPECT_EQ(checked_total(scheduler.sums()), reference_for(15)->total);
}

}  // namespace
}  // namespace qb
