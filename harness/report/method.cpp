// How and where the figures of a report were measured.
#include <fmt/format.h>

#include <array>
#include <ranges>
#include <set>

#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// A line for each different note of each solver, with the sizes at which it was given.
void add_notes_of_calls(const Findings& findings, Bullets& bullets) {
  constexpr std::size_t kMaxNotes = 4;
  std::map<std::string, std::map<std::string, std::set<std::uint64_t>>> by_label;
  for (const Result& result : findings.results) {
    if (result.timing && !result.outcome->note.empty())
      by_label[result.planned->label][result.outcome->note].insert(result.planned->problem.n);
  }
  for (const auto& [label, notes] : by_label) {
    for (const auto& [note, sizes] : notes | std::views::take(kMaxNotes))
      bullets.items.push_back(
          fmt::format("{} notes at N = {}: {}", label, ranges({sizes.begin(), sizes.end()}), note));
    if (notes.size() > kMaxNotes)
      bullets.items.push_back(fmt::format("{} has {} in the CSV and the JSON.", label,
                                          plural(notes.size() - kMaxNotes, "more note")));
  }
}

// What each label stands for, how it was built, and what it said about how it ran.
Bullets solver_notes(const Findings& findings) {
  std::map<std::string, std::set<std::string>> notes;
  for (const Case& each : findings.run.header.plan.cases) {
    if (each.label != each.solver || !each.problem.parameters.empty())
      notes[each.label].emplace(trim((each.label != each.solver ? each.solver : "") + " " +
                                     describe(each.problem.parameters)));
  }
  for (const SolverRecord& solver : findings.run.header.plan.solvers) {
    const std::optional<SourceInfo>& source = solver.source;
    if (!source && !solver.description.empty()) notes[solver.name].insert(solver.description);
    if (!source && !solver.plugin_compiler.empty())
      notes[solver.name].insert("its compiler: " + build_of(solver));
    if (!source) continue;
    notes[solver.name].insert(fmt::format("{} (checksum {}) {}{}{}", source->file, source->checksum,
                                          solver.description,
                                          source->compiler.empty() ? "" : "; " + build_of(solver),
                                          source->build.empty() ? "" : "; " + source->build));
  }
  Bullets bullets;
  for (const auto& [label, said] : notes)
    bullets.items.push_back(label + ": " + join({said.begin(), said.end()}, "; "));
  add_notes_of_calls(findings, bullets);
  return bullets;
}

std::string how_timed(const Plan& plan) {
  std::vector<std::string> ways;
  if (!std::ranges::all_of(plan.cases, &Case::is_command))
    ways.emplace_back(
        "A plugin's sample runs in a fresh process, and is the mean of a batch of calls that "
        "Google Benchmark times by the wall clock.");
  if (std::ranges::any_of(plan.cases, &Case::is_command))
    ways.emplace_back(
        "A program is timed by qbench's own wall clock from its start to its exit, and its "
        "processor time comes from wait4. Both include its start-up: a new process, and any "
        "interpreter or virtual machine.");
  return join(ways, " ");
}

}  // namespace

void add_machine_and_method(Document& document, const Findings& findings) {
  const RunHeader& header = findings.run.header;
  if (Bullets notes = solver_notes(findings); !notes.items.empty()) {
    document.add(Heading{2, "The solvers", true});
    document.add(std::move(notes));
  }
  document.add(Heading{2, "Machine", true});
  document.add(Bullets{{
      fmt::format("CPU: {}, {}", header.machine.cpu, plural(header.machine.cores, "usable core")),
      "Memory: " + readable_bytes(header.machine.memory),
      "System: " + header.machine.system,
      fmt::format("Build: qbench {}, {}, {}", header.build.version, header.build.compiler,
                  header.build.flags),
      "Started: " + header.started,
  }});
  if (const auto confinement = header.plan.confinement) {
    document.add(Paragraph{fmt::format(
        "Confinement: {}. Sources and executables {}.", name_of(*confinement),
        std::array{
            "ran with all the user's rights", "ran as an unprivileged user",
            "could change nothing outside their call",
            "could read only the system and their own files, and change nothing outside their call"}
            .at(static_cast<std::size_t>(*confinement)))});
  }
  if (header.plan.cases.empty()) return;
  document.add(Heading{2, "Method", true});
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): each item takes several lines
  document.add(Bullets{{
      "Every answer is checked, the timed ones too: counts against the published ones (OEIS "
      "A000170, and for N = 28 pnqueens and ColorSplit), and boards queen by queen. On a board "
      "with constraints, a count or a \"none\" is "
      "checked against the answers file or else another trusted solver. A case with a wrong answer "
      "has no time.",
      how_timed(header.plan),
      "The solvers that share a board are sampled in rounds, in a new random order each round. A "
      "speed-up is the median over the rounds, so a drift in the machine's speed cancels.",
      "A randomised solver gets a new seed in each round, unless the benchmark lists seeds. Either "
      "way, its margins are taken over the seeds.",
      "Intervals come from order statistics and assume no distribution. Those of the ratios are "
      "widened, so that the risk of any false difference in a benchmark is 5%. A solver is slower "
      "than another when the interval of their ratio lies above 1, or with too few samples for "
      "one, when it loses every round by over a factor of 2. Otherwise they are tied if the "
      "interval rules out a factor of 2, and else it is unclear.",
  }});
  // NOLINTEND(bugprone-suspicious-missing-comma)
}

}  // namespace qb
