#include "exec/machine.hpp"

#include <sys/utsname.h>
#include <unistd.h>

#include "process/resources.hpp"
#include "util/files.hpp"
#include "util/strings.hpp"

extern "C" const char* const kQbenchVersion;  // CMake writes it

namespace qb {
namespace {

std::string cpu_field(const std::string& description, std::string_view key) {
  for (const std::string& line : split(description, '\n')) {
    const std::size_t colon = line.find(':');
    if (colon != std::string::npos && trim(line.substr(0, colon)) == key) {
      return std::string(trim(line.substr(colon + 1)));
    }
  }
  return "";
}

std::string cpu_name() {
  const std::string description = read_system_file("/proc/cpuinfo");
  const auto field = [&](std::string_view key) { return cpu_field(description, key); };
  if (field("cpu family").empty()) return "CPU part " + field("CPU part");
  // Virtual machines give several generations one name, so the numbers are needed too.
  return field("model name") + " (family " + field("cpu family") + ", model " + field("model") +
         ")";
}

}  // namespace

Machine this_machine() {
  utsname system{};
  uname(&system);
  return {cpu_name(), usable_cores(),
          static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
          join({system.sysname, system.release, system.machine}, " ")};
}

Build this_build() {
#ifdef __OPTIMIZE__
  constexpr bool kOptimised = true;
#else
  constexpr bool kOptimised = false;
#endif
  return {kQbenchVersion, QBENCH_COMPILER, std::string(trim(QBENCH_FLAGS)), kOptimised};
}

}  // namespace qb
