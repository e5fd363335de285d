#include "trial/profile.hpp"

#include <set>

#include "process/file_view.hpp"
#include "source/source_text.hpp"
#include "trial/callgrind.hpp"
#include "util/checksum.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The timed program stays as it was built.
Solver with_line_numbers(Solver solver, Builds& builds) {
  if (solver.origin.recipe) {
    return builds.build_copy(solver, [&](Program& program) {
      const CommandLine& flags = solver.origin.recipe->debug_flags;
      for (CommandLine& step : program.build)
        step.insert(step.begin() + 1, flags.begin(), flags.end());
    });
  }
  // Valgrind reads no lines from a copy in memory.
  if (Plugin* plugin = solver.plugin();
      plugin != nullptr && plugin->library.starts_with("/proc/")) {
    const fs::path file = builds.new_folder() / "plugin.so";
    write_file(file, Mapping(open_for_reading(plugin->library).get()).bytes());
    plugin->library = file;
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
    if (solver.origin.recipe)
      text = replace_all(replace_all(text, kOutside, ""), solver.origin.recipe->program.folder,
                         fs::absolute(solver.info.source->file).parent_path().native());
    replace_file(folder / (index == 0 ? first : fmt::format("{}.{}", first, index)), text);
  }
  return first;
}

}  // namespace

// A plugin that was built elsewhere has whatever lines its author gave it.
std::optional<std::string> why_no_profile(const Solver& solver) {
  if (solver.origin.recipe ? !solver.origin.recipe->debug_flags.empty() : !solver.is_command())
    return std::nullopt;
  return (solver.info.source ? solver.info.source->language + " programs" : "commands") +
         " cannot be profiled; C, C++, Rust and plugins can";
}

Outcome with_profile(Outcome outcome, Job job, const Case& planned, double seconds, Builds& builds,
                     const fs::path& folder) {
  Profile& profile = outcome.profile.emplace(Profile{why_no_profile(job.solver).value_or("")});
  if (!profile.problem.empty()) return outcome;
  const Solver& solver = job.solver = with_line_numbers(job.solver, builds);
  if (solver.info.failure) {
    profile.problem = key_line(solver.info.failure->message);
    return outcome;
  }
  show_progress("profiling " + planned.label);
  Referee referee(builds.executor(), planned.problem, planned.published);
  const CallgrindRun run(job, seconds, referee);
  profile.problem = run.problem;
  if (run.wrong) {
    outcome = *run.wrong;
    outcome.message.insert(0, "while it was profiled: ");
  }
  if (run.files.empty()) return outcome;
  profile = profile_in(run.files, solver.origin.recipe ? solver.origin.recipe->program.folder : "");
  const std::string name = shortened(file_name_for(planned.label), 100) + "-" +
                           checksum_of(planned.label + planned.fingerprint).substr(0, 6);
  profile.file = keep_files(run.files, solver, name, folder);
  return outcome;
}

}  // namespace qb
