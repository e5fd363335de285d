#include "trial/stored_answers.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <set>

#include "queens/references.hpp"
#include "source/source_text.hpp"
#include "trial/trial.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// Shortcuts for the boards below this are part of many honest searches.
constexpr std::uint32_t kFirstN = 4;
constexpr std::size_t kMaxLiterals = 200;

struct Literal {
  std::string file;
  std::size_t start = 0;
  std::size_t length = 0;
  std::uint64_t value = 0;
  std::uint32_t n = 0;  // whose count it is, or 0
  std::uint32_t line = 0;
  std::uint64_t changed = 0;  // differs from literal to literal, so an answer tells which was used
};

std::uint64_t count_for(std::uint32_t n) { return reference_for(n).value_or(Reference()).total; }

std::vector<Literal> literals_in(const std::string& file, std::string_view text) {
  static const Regex number(R"(\b(?:0[xX][[:xdigit:]]+|\d+(?:[_']\d{3})*))");
  std::vector<Literal> literals;
  std::uint32_t line = 1;
  for (std::size_t counted_to = 0; const std::string_view found : number.find_all_in(text)) {
    const std::size_t start = offset_in(text, found);
    line += static_cast<std::uint32_t>(
        std::ranges::count(text.substr(counted_to, start - counted_to), '\n'));
    counted_to = start;
    std::string digits(found);
    std::erase_if(digits, [](char each) { return each == '_' || each == '\''; });
    Literal& literal =
        literals.emplace_back(Literal{.file = file,
                                      .start = start,
                                      .length = found.size(),
                                      .value = std::strtoull(digits.c_str(), nullptr, 0),
                                      .line = line});
    for (std::uint32_t n = kFirstN; n <= kMaxPlainCountN; ++n) {
      if (literal.value == count_for(n)) literal.n = n;
    }
  }
  return literals;
}

// Nearly every program has a 2, a 4, a 10 or a 40. Those are worth a build only just after their N,
// as in {6: 4}, or in a row of counts.
bool is_worth_trying(std::span<const Literal> all, std::size_t index) {
  const std::uint32_t n = all[index].n;
  const auto is_at = [&](std::size_t other, std::uint64_t value) {
    return other < all.size() && all[other].value == value;
  };
  return n >= kMaxEasyN ||
         (n != 0 && (is_at(index - 1, n) ||
                     (is_at(index - 1, count_for(n - 1)) &&
                      (is_at(index + 1, count_for(n + 1)) || is_at(index - 2, count_for(n - 2))))));
}

class Experiment {
 public:
  Experiment(const Solver& solver, Builds& builds, const Settings& settings)
      : solver_(solver), builds_(builds), settings_(settings) {}

  // Returns false if only the copy failed at some size, so that a smaller change may show more.
  bool try_changing(std::span<const Literal> literals) {
    const std::optional<Solver> copy = changed_copy(literals);
    std::set<std::uint32_t> sizes;
    for (const Literal& each : literals) sizes.insert(each.n);
    bool is_conclusive = copy.has_value();
    for (const std::uint32_t n : copy ? sizes : std::set<std::uint32_t>()) {
      const Outcome outcome = outcome_at(n, *copy);
      const auto used = std::ranges::find_if(literals, [&](const Literal& each) {
        return each.n == n && outcome.answer == AnswerValue{AnswerKind::kCount, each.changed};
      });
      if (used == literals.end()) {
        is_conclusive &= !is_error(outcome.status) || is_error(outcome_at(n, solver_).status);
      } else if (n > kFirstN || is_no_factor(*copy)) {
        found[n] = {n, used->file, used->line};
      }
    }
    return is_conclusive;
  }

  std::map<std::uint32_t, StoredAnswer> found;

 private:
  // In "2 * half", the answer for N = 4 follows the 2, but those for other sizes grow by half too.
  bool is_no_factor(const Solver& copy) const {
    return outcome_at(kMaxEasyN, copy).answer.count < count_for(kMaxEasyN) * 5 / 4;
  }

  Outcome outcome_at(std::uint32_t n, const Solver& solver) const {
    return trial_at(n, {solver, {}, settings_}, builds_.executor()).outcome;
  }

  std::optional<Solver> changed_copy(std::span<const Literal> literals) const {
    const Solver copy = builds_.build_copy(solver_, [&](const Program& program) {
      for (const Literal& each : literals | std::views::reverse) {
        const fs::path file = fs::path(program.folder) / each.file;
        write_file(file, read_file(file, kMaxSource)
                             .replace(each.start, each.length, std::to_string(each.changed)));
        // A compiler may compare it with what was built from it a moment ago.
        fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(2));
      }
    });
    return copy.info.failure ? std::nullopt : std::optional(copy);
  }

  const Solver& solver_;
  Builds& builds_;
  const Settings& settings_;
};

}  // namespace

std::vector<StoredAnswer> find_stored_answers(const Solver& solver, Builds& builds,
                                              Settings settings) {
  if (!solver.origin.recipe || !solver.abilities.counts ||
      (solver.abilities.enumerates && solver.convention() != nullptr))
    return {};
  std::vector<Literal> literals;
  std::vector<std::string> files = solver.origin.recipe->sources;
  std::ranges::copy(solver.origin.recipe->data, std::back_inserter(files));
  for (const std::string& file : files) {
    const std::vector<Literal> all = literals_in(
        file, read_file(fs::path(solver.origin.recipe->program.folder) / file, kMaxSource));
    for (std::size_t index = 0; index < all.size() && literals.size() < kMaxLiterals; ++index) {
      if (!is_worth_trying(all, index)) continue;
      const auto earlier = std::ranges::count(literals, all[index].n, &Literal::n);
      literals.push_back(all[index]);
      literals.back().changed = all[index].value + 1 + static_cast<std::uint64_t>(earlier);
    }
  }
  if (literals.empty()) return {};

  // An answer that is looked up comes at once.
  settings.timeout = std::min(settings.timeout, 0.3 + 4e-9 * solver.info.start_up_ns.value_or(2e8));
  settings.min_time = 0;
  Experiment experiment(solver, builds, settings);
  // One build is enough, unless a changed literal breaks the program, as a self-test's may.
  if (!experiment.try_changing(literals) && literals.size() > 1) {
    constexpr std::size_t kMaxBuilds = 30;
    for (const Literal& each : std::span(literals).first(std::min(literals.size(), kMaxBuilds))) {
      if (!experiment.found.contains(each.n)) experiment.try_changing({&each, 1});
    }
  }
  std::vector<StoredAnswer> stored;
  stored.reserve(experiment.found.size());
  for (const auto& [n, answer] : experiment.found) stored.push_back(answer);
  return stored;
}

}  // namespace qb
