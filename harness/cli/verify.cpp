#include "cli/commands.hpp"
#include "io/files.hpp"
#include "text/quantity.hpp"
#include "text/readable.hpp"
#include "verify/judge.hpp"
#include "verify/placement_file.hpp"

#include <unistd.h>

namespace qb {
namespace {

int valid(const std::string& why) {
  print("valid: " + why + "\n");
  return kSuccess;
}

int invalid(const std::string& why) {
  print("invalid: " + why + "\n");
  return kFailure;
}

int verify_none(std::optional<std::uint32_t> n) {
  if (!n) throw UserError("-1 says that there is no solution, but not for which board; add --n");
  if (*truth_of_empty_board(*n).solvable) {
    return invalid(fmt::format("-1 says that there is no solution, but N = {} has one", *n));
  }
  return valid(fmt::format("N = {} has no solution", *n));
}

int verify(const Arguments& arguments) {
  const std::optional<std::uint32_t> n = arguments.parsed("--n", [](std::string_view text) {
    return static_cast<std::uint32_t>(parse_whole(text, {1, kLargestN}));
  });
  const std::string path = arguments.text("FILE").value_or("-");
  const Descriptor file = path == "-" ? Descriptor() : open_for_reading(path);
  const std::string name = file ? path : "standard input";
  const PlacementReading reading =
      check_placement(file ? file.get() : STDIN_FILENO, name, n.value_or(kLargestN));

  if (reading.rows == 0) {
    throw UserError("{} is empty; give the column of each row's queen, or -1", name);
  }
  if (reading.says_none) return verify_none(n);
  if (!n && reading.rows > kLargestN) {
    throw UserError("{} passes the limit of {} columns; check that it is a placement", name,
                    grouped(kLargestN));
  }
  if (n && reading.rows != *n) {
    return invalid(fmt::format("N = {} needs {}, but {} has {}", *n, plural(*n, "column"), name,
                               reading.rows > *n ? "more" : std::to_string(reading.rows)));
  }
  if (reading.flaw) return invalid(describe(*reading.flaw, reading.rows));
  return valid(plural(reading.rows, "queen") + ", and none attacks another");
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check a placement in the form that solve prints",
          {{"FILE", "", "The placement; standard input if not given"},
           {"--n", "N", "The size of the board; by default the number of columns"}},
          verify};
}

}  // namespace qb
