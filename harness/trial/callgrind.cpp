#include "trial/callgrind.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "process/process.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The columns are the line, and then those of --branch-sim: instructions, and conditional and
// indirect branches, each followed by its misses. Zeros at the end are left out.
void read_columns(std::string_view text, LineCost& cost) {
  std::array<std::uint64_t, 6> columns{};
  const char* const end = text.data() + text.size();
  const char* next = text.data();
  for (std::uint64_t& column : columns)
    next = std::min(std::from_chars(next, end, column).ptr + 1, end);
  cost.line = columns[0];
  cost.instructions = columns[1];
  cost.branch_misses = columns[3] + columns[5];
}

}  // namespace

void require_valgrind(std::string_view purpose) {
  if (!find_program("valgrind", "").has_parent_path())
    throw MachineFault("{} needs valgrind, which is not on PATH; install the package valgrind",
                       purpose);
}

CallgrindRun::CallgrindRun(Job job, double seconds, Referee& referee) {
  job.kind = Job::Kind::kCountInstructions;
  job.settings.min_time = 0;
  job.settings.timeout = 120 + 1000 * seconds;
  job.settings.memory = 2 * job.settings.memory_limit() + (1 << 30);
  if (job.solver.sandbox) {
    job.solver.sandbox->writable = {fs::canonical(folder_.path())};
    fs::permissions(folder_.path(), fs::perms::all);
  }
  const std::string path = replace_all(folder_.path(), "%", "%%");
  // Python's hashes, and so its instructions, would otherwise differ from run to run.
  job.wrapper = {"env",
                 "PYTHONHASHSEED=0",
                 "valgrind",
                 "--command-line-only=yes",
                 "--tool=callgrind",
                 "--branch-sim=yes",
                 "--vgdb=no",
                 "--compress-strings=no",
                 "--compress-pos=no",
                 "--separate-recs=1",
                 "--log-file=" + path + "/log.%p",
                 "--callgrind-out-file=" + path + "/profile.%p"};
  if (job.solver.program() != nullptr) {
    // A forked child would inherit the counts so far, and an exec would lose them.
    job.wrapper.insert(job.wrapper.end(),
                       {"--trace-children=yes", "--dump-before=fork", "--dump-before=vfork",
                        "--dump-before=posix_spawn*", "--dump-before=execve"});
  } else {
    job.wrapper.insert(job.wrapper.end(), {"--zero-before=qbench_start_counting",
                                           "--dump-before=qbench_stop_counting"});
  }
  const Outcome outcome = referee.run(job).outcome;
  if (outcome.status == Status::kWrong) {
    wrong = outcome;
    return;
  }
  int processes = 0;
  for (const auto& entry : fs::directory_iterator(folder_.path())) {
    const fs::path& file = entry.path();
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    if (file.stem() == "log") ++processes;
    const bool is_the_call = file.extension() == ".1" && file.stem().has_extension();
    if (file.filename().native().starts_with("profile") &&
        (job.solver.program() != nullptr || is_the_call))
      files.push_back(file);
  }
  if (files.empty()) problem = "Callgrind wrote no count";
  if (job.solver.program() == nullptr && processes > 1)
    problem = "it is a plugin that starts other processes";
  // The solver has just run without Valgrind, which lacks some instructions and is slow.
  if (!is_timed(outcome.status))
    problem = "it does not run under Valgrind (" + key_line(outcome.message) + ")";
  if (!problem.empty()) files.clear();
}

void for_each_cost(const fs::path& file, const std::function<void(const LineCost&)>& visit) {
  const Mapping content(open_for_reading(file).get());
  LineCost cost;
  bool is_of_a_call = false;
  for (std::string_view rest = content.bytes(); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (line.starts_with("fl=") || line.starts_with("fi=") || line.starts_with("fe="))
      cost.file = line.substr(3);
    if (line.starts_with("ob=")) cost.object = line.substr(3);
    if (line.starts_with("fn=")) cost.function = line.substr(3);
    if (std::exchange(is_of_a_call, line.starts_with("calls=")) || line.empty() || line[0] < '0' ||
        line[0] > '9')
      continue;
    read_columns(line, cost);
    visit(cost);
  }
}

}  // namespace qb
