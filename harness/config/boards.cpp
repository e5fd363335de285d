#include <set>

#include "config/config.hpp"
#include "queens/answers_file.hpp"
#include "queens/instance.hpp"
#include "util/checksum.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

using Diagonals = std::optional<std::uint64_t>;

// Those that the config asks for, or else those that have answers, or else all.
std::set<Diagonals> diagonals_for(const Instance& instance, const std::vector<std::uint64_t>& asked,
                                  const std::vector<AnswersRow>& known) {
  if (!instance.diagonals) return {std::nullopt};
  std::set<Diagonals> counts(asked.begin(), asked.end());
  if (!counts.empty()) return counts;
  for (const AnswersRow& answer : known)
    counts.insert(answer.diagonals.value_or(instance.diagonals->size()));
  return counts.empty() ? std::set<Diagonals>{instance.diagonals->size()} : counts;
}

void add_boards(const fs::path& file, Case board, const std::vector<std::uint64_t>& asked,
                const std::vector<AnswersRow>& known, std::vector<Case>& boards) {
  const Instance instance = read_instance(file);
  for (const Diagonals& diagonals : diagonals_for(instance, asked, known)) {
    apply_instance(instance, diagonals, board.problem);
    board.diagonals = diagonals;
    board.published = {};
    board.constraints_checksum =
        board.problem.constraints ? checksum_of(to_bytes(*board.problem.constraints)) : "";
    const std::size_t listed = instance.diagonals ? instance.diagonals->size() : 0;
    for (const AnswersRow& answer : known) {
      if (answer.diagonals.value_or(listed) == diagonals.value_or(0))
        board.published = answer.expected;
    }
    boards.push_back(board);
  }
}

std::vector<Case> read_instances(const Section& benchmark, const Node& patterns, Task task,
                                 const fs::path& folder, std::vector<std::string>& warnings) {
  std::vector<std::uint64_t> asked;
  read_numbers(benchmark.find("diagonals"), asked, add_numbers);
  const Node* table = benchmark.find("answers");
  const std::vector<fs::path> files = paths_matching(patterns, folder, warnings);
  std::optional<AnswersFile> answers;
  if (table != nullptr) answers.emplace(path_in(*table, folder), files);

  std::vector<Case> boards;
  std::set<fs::path> seen;
  // A pattern such as boards/* takes in the table too.
  if (table != nullptr) seen.insert(path_in(*table, folder).lexically_normal());

  std::map<fs::path, std::set<fs::path>> by_name;
  for (const fs::path& file : files) by_name[file.filename()].insert(file.lexically_normal());
  for (const fs::path& file : files) {
    if (!seen.insert(file.lexically_normal()).second) continue;
    if (std::error_code absent; fs::is_directory(file, absent))
      throw UserError("{}: {} is a folder; name the files in it, as in {}", patterns.place,
                      file.string(), (file.lexically_proximate(folder) / "*").string());
    const Case board{
        .problem = {task},
        .instance = escaped_bytes(file.lexically_normal().lexically_proximate(folder).string())};
    add_boards(file, board, asked,
               answers ? answers->about(file, by_name[file.filename()].size() == 1)
                       : std::vector<AnswersRow>(),
               boards);
    check_case_limit(boards.size(), patterns.place);
  }
  if (boards.empty())
    throw UserError("{}: this matches only the answers; name instance files", patterns.place);
  if (!asked.empty() &&
      std::ranges::none_of(boards, [](const Case& each) { return each.diagonals.has_value(); })) {
    throw UserError("{}: none of the instances lists diagonals; remove this",
                    benchmark.find("diagonals")->place);
  }
  std::vector<std::string> unanswered;
  for (const Case& each : boards) {
    if (answers && !each.published.solvable) unanswered.push_back(describe_board(each));
  }
  if (!unanswered.empty())
    warnings.push_back(
        fmt::format("{}: the table has no answer for {}.", table->place, some_of(unanswered)));
  return boards;
}

std::vector<std::uint64_t> sizes_in(const Node* list, Task task,
                                    std::vector<std::string>& warnings) {
  std::vector<std::uint64_t> sizes;
  read_numbers(list, sizes,
               [&](std::string_view text, auto& numbers) { add_sizes(text, task, numbers); });
  if (list != nullptr && looks_like_one_number(*list))
    warnings.push_back(list->place +
                       ": this is read as a list of sizes. For one number, leave out the commas.");
  return sizes;
}

}  // namespace

std::vector<Case> boards_of_sizes(Task task, const std::vector<std::uint64_t>& sizes) {
  std::vector<Case> boards;
  for (const std::uint64_t n : std::set(sizes.begin(), sizes.end()))
    boards.push_back({.problem = {task, static_cast<std::uint32_t>(n)}});
  return boards;
}

std::vector<Case> read_boards(const Section& benchmark, Task task, const fs::path& folder,
                              std::vector<std::string>& warnings) {
  if (const Node* patterns = benchmark.find("instances")) {
    for (const char* key : {"n", "check"}) {
      if (const Node* sizes = benchmark.find(key))
        throw UserError("{}: an instance has its own size; keep either '{}' or 'instances'",
                        sizes->place, key);
    }
    return read_instances(benchmark, *patterns, task, folder, warnings);
  }
  for (const char* key : {"diagonals", "answers"}) {
    if (const Node* stray = benchmark.find(key))
      throw UserError("{}: '{}' goes with 'instances'; add that, or remove this", stray->place,
                      key);
  }
  const Node* checked = benchmark.find("check");
  const std::vector<std::uint64_t> timed = sizes_in(
      checked != nullptr ? benchmark.find("n") : &benchmark.require("n", "4..12"), task, warnings);
  std::vector<std::uint64_t> sizes = sizes_in(checked, task, warnings);
  sizes.insert(sizes.end(), timed.begin(), timed.end());
  std::vector<Case> boards = boards_of_sizes(task, sizes);
  const std::set is_timed(timed.begin(), timed.end());
  for (Case& each : boards) each.is_only_checked = !is_timed.contains(each.problem.n);
  return boards;
}

}  // namespace qb
