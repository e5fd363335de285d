// No two outputs of a run disagree on a rank, a tie or a score. The runs are random, and the checks
// read only what a user would.
#include <fmt/format.h>

#include <cmath>
#include <random>
#include <set>

#include "harness/made_up_run.hpp"
#include "model/json.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

using testing::HasSubstr;
using Names = std::set<std::string>;
using Row = std::vector<std::string>;

class RandomRuns {
 public:
  explicit RandomRuns(std::uint32_t seed) : random_(seed) {}

  Run next() {
    Run run;
    Plan& plan = run.header.plan;
    plan.formats = {"markdown", "json", "html"};
    plan.benchmarks = {{"b", Task::kCount, "s0", {}}};
    const bool are_programs = one_in(3);
    const bool has_instances = !are_programs && one_in(5);
    const std::uint64_t seeds = !are_programs && one_in(4) ? 3 : 1;
    std::vector<Method> methods(pick({1U, 2U, 2U, 3U, 4U, 7U}));
    for (Method& each : methods) each = add_solver(plan, are_programs);
    noise_ = pick({0.0, 0.02, 0.2, 0.8});
    rounds_ = pick({1U, 3U, 6U, 12U});
    failure_odds_ = pick({6U, 25U, 1000U});
    for (std::uint32_t n = pick({4U, 8U, 10U}), rest = pick({1U, 2U, 4U}); rest-- > 0;
         n += pick({1U, 2U})) {
      const std::size_t baseline = plan.cases.size();
      for (std::size_t index = 0; index < methods.size() * seeds; ++index) {
        const std::string& name = plan.solvers[index / seeds].name;
        plan.cases.push_back({.label = name,
                              .solver = name,
                              .problem = {.n = n, .seed = 1 + index % seeds},
                              .baseline = baseline + index % seeds,
                              .is_command = methods[index / seeds].start_up_ns > 0,
                              .instance = has_instances ? std::to_string(n) : ""});
        run.records.push_back(record_of(methods[index / seeds], n));
      }
    }
    return run;
  }

 private:
  struct Method {
    double start_up_ns, factor, growth;
  };

  bool one_in(std::uint32_t odds) { return random_() % odds == 0; }
  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[random_() % values.size()];
  }

  Method add_solver(Plan& plan, bool are_programs) {
    const Method method{are_programs || one_in(2) ? pick({1e5, 3e6}) : 0,
                        pick({1.0, 1.0, 1.05, 1.6, 2.2, 3.0, 30.0}), pick({4.0, 4.0, 7.0})};
    const std::string name = fmt::format("s{}", plan.solvers.size());
    plan.solvers.push_back({{}, name});
    if (method.start_up_ns > 0 && one_in(2))
      plan.solvers.back().start_up_ns = method.start_up_ns * pick({0.9, 1.5});
    return method;
  }

  CaseRecord record_of(const Method& method, std::uint32_t n) {
    CaseRecord record{{}, Outcome{.answer = {AnswerKind::kCount, n}}};
    if (one_in(failure_odds_))
      record.outcome->status = pick({Status::kWrong, Status::kCrashed, Status::kTimeout,
                                     Status::kSkipped, Status::kUnsupported, Status::kUnverified});
    if (one_in(4 * failure_odds_)) record.outcome.reset();
    const double ns = method.start_up_ns + 1e6 * method.factor * std::pow(method.growth, n - 10.0);
    for (std::uint32_t round = 1, last = one_in(5) ? 2 : rounds_; round <= last; ++round) {
      const double luck = static_cast<double>(random_() % 2001) / 1000 - 1;
      record.samples.emplace_back(taking(ns * std::exp(noise_ * luck))).round = round;
    }
    return record;
  }

  std::mt19937 random_;
  double noise_ = 0;
  std::uint32_t rounds_ = 0, failure_odds_ = 0;
};

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string between(const std::string& text, const std::string& start, const std::string& end) {
  const std::size_t found = text.find(start);
  if (found == std::string::npos) return "";
  const std::size_t first = found + start.size();
  return text.substr(first, text.find(end, first) - first);
}

// The lines of the first Markdown table after `marker`, by the text of their first cells.
std::map<std::string, Row> table_after(const std::string& text, const std::string& marker) {
  std::map<std::string, Row> rows;
  for (const std::string& line :
       split(between(between(text, marker, "\n#"), "\n|", "\n\n"), '\n')) {
    if (line.empty()) continue;
    Row row = names_in(split(replace_all(line.substr(1), "*", ""), '|'), trim);
    rows[row.front()] = row;
  }
  return rows;
}

// What a line or a cell says about its solver's rank.
std::string verdict_in(const std::string& text) {
  for (const char* word : {"fastest", "slower", "tied", "unclear"}) {
    if (has(text, word)) return word;
  }
  return "";
}

struct Outputs {
  explicit Outputs(const Run& run) {
    const Findings findings(run);
    const Report report{findings, full_report(findings)};
    markdown = to_markdown(report.document);
    html = to_html(report.document);
    json = Json::parse(json_report(report));
    testing::internal::CaptureStdout();
    print_document(summary(findings));
    terminal = testing::internal::GetCapturedStdout();
  }

  const Json& benchmark() const { return json["summary"][0]; }

  // The solvers with this mark in the table of times.
  Names marked(const std::string& board, const std::string& mark) const {
    const Row cells = table_after(markdown, "### The time of one call").at(board);
    Names names;
    for (std::size_t index = 1; index < cells.size(); ++index) {
      if (has(cells[index], mark)) names.insert(fmt::format("s{}", index - 1));
    }
    return names;
  }

  std::string markdown, html, terminal;
  Json json;
};

void check_leaderboard(const std::string& text, const std::string& row_start,
                       const std::string& name_end, const Json& lines) {
  std::size_t position = 0;
  for (const Json& line : lines) {
    const std::string start =
        fmt::format("{}{}{}", row_start, line["solver"].get<std::string>(), name_end);
    position = text.find(start, position);
    ASSERT_NE(position, std::string::npos) << start << " is out of order in\n" << text;
    EXPECT_EQ(verdict_in(between(text.substr(position), start, "\n")),
              line["verdict"].get<std::string>())
        << text;
    EXPECT_EQ(line["tied"], line["verdict"] == "tied" || line["verdict"] == "unclear");
  }
}

void check_marks(const Outputs& outputs) {
  const Json& lines = outputs.benchmark()["leaderboard"];
  const std::string board = outputs.benchmark()["n"].dump();
  for (const Json& line : lines) {
    const bool has_star = outputs.marked(board, "★").contains(line["solver"]);
    EXPECT_EQ(has_star, line["verdict"] == "fastest");
    EXPECT_TRUE(!has_star || line == lines[0]);
    EXPECT_EQ(outputs.marked(board, "≈").contains(line["solver"]), line["tied"]);
  }
}

// A speed-up and a line of the leaderboard speak of the same pair if one of the two is the leader.
void check_speed_ups(const Outputs& outputs) {
  const Json& lines = outputs.benchmark()["leaderboard"];
  auto table = table_after(outputs.markdown, "### Against");
  const auto leaderboard = table_after(outputs.markdown, "## b\n");
  const Row& cells = table[outputs.benchmark()["n"].dump()];
  for (std::size_t column = 1; column + 1 < cells.size(); ++column) {
    const std::string& name = table["N"][column];
    const bool is_leader = lines[0]["solver"] == name;
    const std::string line = join(leaderboard.at(is_leader ? "s0" : name), " ");
    if ((!is_leader && lines[0]["solver"] != "s0") || cells[column].empty() ||
        verdict_in(line).empty() || has(line, "slower than"))
      continue;
    const std::string word = has(cells[column], "×") ? "" : verdict_in(cells[column]);
    EXPECT_EQ(word.empty() ? "slower" : word, verdict_in(line));
    EXPECT_TRUE(!word.empty() || has(cells[column], is_leader ? "faster" : "slower"));
  }
}

void check_conclusion(const Outputs& outputs) {
  const std::string text = outputs.benchmark()["conclusion"];
  const Names winners = outputs.benchmark()["winners"];
  const Json& leader = outputs.benchmark()["leaderboard"][0];
  const std::string word = has(text, "unclear") ? "unclear"
                           : has(text, "tied")  ? "tied"
                                                : "fastest";
  EXPECT_THAT(outputs.markdown, HasSubstr(text));
  EXPECT_THAT(outputs.html, HasSubstr(text));
  if (has(text, "in total")) {
    EXPECT_EQ(leader["verdict"].get<std::string>(), word);
    EXPECT_TRUE(winners.contains(leader["solver"]));
  }
  if (!has(text, "fastest at")) return;
  const std::string board = outputs.benchmark()["n"].dump();
  EXPECT_EQ(std::stoi(between(text, "N = ", " ")), std::stoi(board));
  EXPECT_EQ(outputs.marked(board, word == "fastest" ? "★" : "≈"), winners);
  EXPECT_EQ(leader["verdict"].get<std::string>(), word);
}

void check_cases(const Outputs& outputs) {
  const Json& summary = outputs.benchmark();
  for (const Json& each : outputs.json["cases"]) {
    const Json& line = *std::ranges::find_if(
        summary["leaderboard"], [&](const Json& it) { return it["solver"] == each["solver"]; });
    if (each["median_ns"].is_number()) {
      EXPECT_LE(line.value("start_up_ns", 0.0), each["median_ns"].get<double>());
    }
    if (each["status"] != "wrong" && each["status"] != "crashed") continue;
    EXPECT_EQ(line["verdict"], "");
    EXPECT_FALSE(summary["winners"].get<Names>().contains(each["solver"]));
    for (const auto& [board, cells] : table_after(outputs.markdown, "### The time of one call")) {
      EXPECT_FALSE(outputs.marked(board, "★").contains(each["solver"]));
      EXPECT_FALSE(outputs.marked(board, "≈").contains(each["solver"]));
    }
  }
}

void check_scores(const Outputs& outputs, const Plan& plan) {
  const auto table = table_after(outputs.markdown, "Cases passed<");

  for (const SolverRecord& solver : plan.solvers) {
    std::map<std::string, std::ptrdiff_t> counts;
    for (const Json& each : outputs.json["cases"])
      counts[each["status"]] += each["solver"] == solver.name ? 1 : 0;
    const auto all = std::ranges::count(plan.cases, solver.name, &Case::label);
    const auto left_out = counts["skipped"] + counts["unsupported"];
    const std::string& passed = table.at(solver.name)[1];

    EXPECT_EQ(split(passed, ' ')[0], fmt::format("{}/{}", counts["ok"], all - left_out));
  }
}

TEST(Outputs, AgreeOnRanksTiesAndScores) {
  for (std::uint32_t seed = 1; seed <= 500 && !HasFailure(); ++seed) {
    const qb::Run run = RandomRuns(seed).next();
    const Outputs outputs(run);
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, outputs.markdown));
    const Json& lines = outputs.benchmark()["leaderboard"];
    check_leaderboard(between(outputs.markdown, "## b\n", "\n#"), "\n| ", " ", lines);
    check_leaderboard(between(outputs.html, "<h2>b</h2>", "</table>"), "\n<tr><td class=\"left\">",
                      "<", lines);

    check_leaderboard(between(outputs.terminal, "\nSolver ", "\n\n"), "\n", " ", lines);
    if (!outputs.benchmark()["n"].is_null()) {
      check_marks(outputs);
      check_speed_ups(outputs);
    }
    check_conclusion(outputs);
    check_cases(outputs);
    check_scores(outputs, run.header.plan);
  }
}

}  // namespace
}  // namespace qb
