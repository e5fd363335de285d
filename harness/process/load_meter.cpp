#include "process/load_meter.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "io/files.hpp"
#include "process/supervise.hpp"

namespace qb {
namespace {

// The kernel counts in ticks of 10 ms.
constexpr double kShortestStretch = 0.5;

}  // namespace

LoadMeter::LoadMeter() : start_(read()) {}

LoadMeter::Totals LoadMeter::read() {
  Totals totals;
  std::istringstream line(read_system_file("/proc/stat"));
  line.ignore(3);  // "cpu", and then user, nice, system, idle, iowait, irq, softirq and steal
  double ticks = 0;
  for (int field = 0; field < 8 && line >> ticks; ++field) {
    const double seconds = ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
    totals.all += seconds;
    if (field != 3 && field != 4) totals.busy += seconds;
  }
  for (const auto whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(whose, &usage);
    totals.own += cpu_seconds(usage);
  }
  return totals;
}

double LoadMeter::other_load() {
  if (clock_.seconds() < kShortestStretch) return latest_;
  const Totals now = read();
  const double others = now.busy - start_.busy - (now.own - start_.own);
  latest_ = now.all > start_.all ? std::clamp(others / (now.all - start_.all), 0.0, 1.0) : 0;
  start_ = now;
  clock_ = {};
  return latest_;
}

}  // namespace qb
