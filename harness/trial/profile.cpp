#include "trial/profile.hpp"

#include <set>

#include "analysis/grid.hpp"
#include "process/file_view.hpp"
#include "source/source_text.hpp"
#include "trial/callgrind.hpp"
#include "util/checksum.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// A plugin that was built elsewhere has whatever lines its author gave it.
std::optional<std::string> why_no_profile(const Solver& solver) {
  if (solver.recipe ? !solver.recipe->debug_flags.empty() : !solver.program || solver.source)
    return std::nullopt;
  return (solver.source ? solver.source->language + " programs" : "commands") +
         " cannot be profiled; C, C++, Rust and plugins can";
}

// Valgrind is some fifty times as slow. All solvers get one board, so that they can be compared.
const GridRow& row_to_profile(const Grid& grid, const Registry& solvers) {
  constexpr double kAffordableSeconds = 0.1;
  return *std::ranges::max_element(grid.rows, {}, [&](const GridRow& row) {
    std::size_t solved = 0;
    double longest = 0;
    for (const GridCell& cell : row.cells) {
      if (!cell.is_solved() || why_no_profile(solvers.at(cell.typical().planned->solver))) continue;
      ++solved;
      longest = std::max(longest, cell.typical().seconds());
    }
    return std::pair(solved, longest <= kAffordableSeconds ? longest : -longest);
  });
}

// The timed program stays as it was built.
Solver with_line_numbers(Solver solver, Builds& builds) {
  if (solver.recipe) {
    return builds.build_copy(solver, [&](Program& program) {
      const CommandLine& flags = solver.recipe->debug_flags;
      for (CommandLine& step : program.build)
        step.insert(step.begin() + 1, flags.begin(), flags.end());
    });
  }
  // Valgrind reads no lines from a copy in memory.
  if (solver.library.starts_with("/proc/")) {
    const fs::path file = builds.new_folder() / "plugin.so";
    write_file(file, Mapping(open_for_reading(solver.library).get()).bytes());
    solver.library = file;
  }
  return solver;
}

std::string text_at(const fs::path& file, std::uint64_t line) {
  std::error_code absent;
  if (file.is_relative() || !fs::is_regular_file(file, absent)) return "";
  const std::vector<std::string> lines = split(start_of(file, kMaxSource), '\n');
  return line <= lines.size() ? valid_utf8(shortened(trim(lines[line - 1]), 200)) : "";
}

template <class Key>
std::vector<std::pair<Key, Cost>> hottest(const std::map<Key, Cost>& costs, std::size_t most) {
  std::vector<std::pair<Key, Cost>> sorted(costs.begin(), costs.end());
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const auto& each) { return each.second.instructions; });
  sorted.resize(std::min(sorted.size(), most));
  return sorted;
}

Profile profile_in(const std::vector<fs::path>& files, const fs::path& build_folder) {
  Profile profile;
  std::map<std::pair<std::string, std::uint64_t>, Cost> lines;
  std::map<std::string, Cost> functions;
  for (const fs::path& file : files) {
    for_each_cost(file, [&](const LineCost& cost) {
      const auto add_to = [&](Cost& sum) {
        sum.instructions += cost.instructions;
        sum.branch_misses += cost.branch_misses;
      };
      add_to(profile.total);
      Cost& function = functions[std::string(cost.function)];
      add_to(function);
      if (cost.object.starts_with("/usr/lib") && cost.object.find(".so") != std::string_view::npos)
        function.text = "in " + name_text(fs::path(cost.object).filename().native());
      if (cost.line > 0) add_to(lines[{std::string(cost.file), cost.line}]);
    });
  }
  for (auto& [where, cost] : hottest(lines, 20)) {
    const fs::path file = fs::path(replace_all(where.first, kOutside, "")).lexically_normal();
    const bool is_own =
        !build_folder.empty() && file.is_absolute() && is_within(file, build_folder);
    cost.place = fmt::format(
        "{}:{}",
        name_text((is_own ? file.lexically_relative(build_folder) : file.filename()).native()),
        where.second);
    cost.text = text_at(file, where.second);
    profile.lines.push_back(cost);
  }
  for (auto& [name, cost] : hottest(functions, 100)) {
    cost.place = valid_utf8(shortened(name, 300));
    profile.functions.push_back(cost);
  }
  return profile;
}

// They name the author's sources in place of qbench's copies, which will be gone. Returns the
// largest file's name.
std::string keep_files(std::vector<fs::path> files, const Solver& solver, const std::string& name,
                       const fs::path& folder) {
  std::ranges::sort(files, std::greater(),
                    [](const fs::path& each) { return fs::file_size(each); });
  std::string first = "profiles/callgrind.out." + name;
  make_folder((folder / first).parent_path());
  for (std::size_t index = 0; index < files.size(); ++index) {
    std::string text(Mapping(open_for_reading(files[index]).get()).bytes());
    if (solver.recipe)
      text = replace_all(replace_all(text, kOutside, ""), solver.recipe->program.folder,
                         fs::absolute(solver.source->file).parent_path().native());
    replace_file(folder / (index == 0 ? first : fmt::format("{}.{}", first, index)), text);
  }
  return first;
}

Outcome profiled(const Result& result, const Solver& timed, Builds& builds,
                 const fs::path& folder) {
  Outcome outcome = *result.outcome;
  Profile& profile = outcome.profile.emplace(Profile{why_no_profile(timed).value_or("")});
  if (!profile.problem.empty()) return outcome;
  const Case& each = *result.planned;
  const Solver solver = with_line_numbers(timed, builds);
  if (solver.failure) {
    profile.problem = key_line(solver.failure->message);
    return outcome;
  }
  show_progress("profiling " + each.label);
  ReferenceOracle oracle(each.problem, each.published);
  const CallgrindRun run({Job::Kind::kSample, solver, each.problem, result.benchmark->settings},
                         std::max(result.seconds(), result.timing->cpu_ns * 1e-9), oracle);
  profile.problem = run.problem;
  if (run.wrong) {
    outcome = *run.wrong;
    outcome.message.insert(0, "while it was profiled: ");
  }
  if (run.files.empty()) return outcome;
  profile = profile_in(run.files, solver.recipe ? solver.recipe->program.folder : "");
  const std::string name = shortened(file_name_for(each.label), 100) + "-" +
                           checksum_of(each.label + each.fingerprint).substr(0, 6);
  profile.file = keep_files(run.files, solver, name, folder);
  return outcome;
}

}  // namespace

void profile_solvers(const Run& run, RunFolder& folder, const Registry& solvers, Builds& builds) {
  const std::vector<Result> results = results_of(run);
  for (const Grid& grid : grids_of(run.header.plan, results)) {
    const GridRow& row = row_to_profile(grid, solvers);
    std::set<std::string> labels;  // the first of each has the fewest threads
    for (std::size_t series = 0; series < grid.series.size(); ++series) {
      const Result* result = row.cells[series].is_solved() ? &row.cells[series].typical()
                                                           : grid.series[series].largest;
      if (result == nullptr || grid.series[series].error != nullptr ||
          !labels.insert(result->planned->label).second || result->outcome->profile)
        continue;
      folder.journal.append(
          record_of(static_cast<std::size_t>(result - results.data()),
                    profiled(*result, solvers.at(result->planned->solver), builds, folder.path)));
    }
  }
}

}  // namespace qb
