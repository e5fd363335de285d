#include "report/method.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "text/readable.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

// The parameters that each label stands for, and what each solver said about how it ran.
Bullets solver_notes(const Findings& findings) {
  constexpr std::size_t kMostNotes = 4;
  std::map<std::string, std::set<std::string>> notes;
  for (const Result& result : findings.results) {
    const Case& each = *result.planned;
    std::set<std::string>& said = notes[each.label];
    if (each.label != each.solver || !each.problem.parameters.empty()) {
      said.emplace(trim((each.label != each.solver ? each.solver : "") + " " +
                        describe(each.problem.parameters)));
    }
    if (result.timing && !result.outcome->note.empty() && said.size() < kMostNotes) {
      said.insert(result.outcome->note);
    }
  }
  Bullets bullets;
  for (const auto& [label, said] : notes) {
    if (!said.empty())
      bullets.items.push_back(label + ": " + join({said.begin(), said.end()}, "; "));
  }
  return bullets;
}

}  // namespace

bool has_commands(const Findings& findings) {
  return std::ranges::any_of(findings.run.header.plan.cases, &Case::is_command);
}

std::string describe_benchmark(const Benchmark& benchmark) {
  const Settings& settings = benchmark.settings;
  const std::string gate = settings.max_ratio
                               ? fmt::format(
                                     " Gate: no solver may take over {:g} times as long as {}, and "
                                     "sampling goes on until that is decided.",
                                     *settings.max_ratio, benchmark.baseline)
                               : "";
  return fmt::format("{}, within {} and {} for each call. {}, each of at least {}.{}",
                     benchmark.task == Task::kCount ? "Count all solutions" : "Find one solution",
                     readable_limit(settings.timeout), readable_bytes(settings.memory),
                     settings.repetitions
                         ? plural(*settings.repetitions, "sample") + " of each case"
                         : fmt::format("Samples until ±{:g}% or {} on a case",
                                       settings.precision * 100, readable_limit(settings.budget)),
                     readable_limit(settings.min_time), gate);
}

void add_machine_and_method(Document& document, const Findings& findings) {
  const RunHeader& header = findings.run.header;
  if (Bullets notes = solver_notes(findings); !notes.items.empty()) {
    document.add(Heading{2, "Solver notes"});
    document.add(std::move(notes));
  }
  document.add(Heading{2, "Machine"});
  document.add(Bullets{{
      fmt::format("CPU: {}, {}", header.machine.cpu, plural(header.machine.cores, "usable core")),
      "Memory: " + readable_bytes(header.machine.memory),
      "System: " + header.machine.system,
      fmt::format("Build: qbench {}, {}, {}", header.build.version, header.build.compiler,
                  header.build.flags),
      "Started: " + header.started,
  }});
  document.add(Heading{2, "Method"});
  document.add(Bullets{{
      "Every answer is checked, the timed ones too: counts against the published ones (OEIS "
      "A000170), and boards queen by queen. On a board with constraints, a count or a \"none\" is "
      "checked against the answers file or else another trusted solver. A case with a wrong answer "
      "has no time.",
      "Each sample runs in a fresh process, and is the mean of a batch of calls that Google "
      "Benchmark times by the wall clock.",
      "The solvers that share a board are sampled in rounds, in a new random order each round. A "
      "speed-up is the median over the rounds, so a drift in the machine's speed cancels.",
      "Intervals come from order statistics and assume no distribution. Solvers are tied when the "
      "interval of their ratio includes 1, or with too few samples, when they are within a factor "
      "of 2.",
  }});
  if (has_commands(findings)) document.add(Paragraph{kStartUpNote});
}

}  // namespace qb
