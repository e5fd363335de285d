#include "fuzz/targets.hpp"

#include "bench/journal.hpp"
#include "config/planner.hpp"
#include "count/total.hpp"
#include "exec/plugin.hpp"
#include "queens/answers_file.hpp"
#include "queens/instance.hpp"
#include "queens/judge.hpp"
#include "queens/placement.hpp"
#include "reader/discovery.hpp"
#include "report/reports.hpp"
#include "util/checksum.hpp"
#include "util/encoding.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

void require(bool condition) {
  if (!condition) throw std::logic_error("a property does not hold");
}

void config(std::string_view bytes) {
  static const ScratchFolder empty;
  // Without these, no path can leave the empty folder.
  if (decode_text(bytes).find_first_of("/\\~") != std::string::npos) return;
  const Config parsed = parse_config(decode_text(bytes), empty.path() / "c.yaml");
  Registry registry;
  for (const PluginSolver& each : load_solvers("")) registry.add(each.declared);
  for (const SolverSpec& each : parsed.solvers) {
    if (each.kind == SolverSpec::Kind::kCommand) registry.add(command_solver(each));
  }
  require(!make_plan(parsed, line_up(parsed, {}, registry)).cases.empty());
}

void instance(std::string_view bytes) {
  Problem problem{Task::kFind};
  apply_instance(parse_instance(decode_pasted_text(bytes), "a"), std::nullopt, problem);
  expected_answer(problem);
  if (!problem.constraints) return;
  for (const auto* squares : {&problem.constraints->queens, &problem.constraints->blocks}) {
    for (const auto [row, column] : *squares) require(row < problem.n && column < problem.n);
  }
}

void answers(std::string_view bytes) {
  AnswersFile(path_of(memory_file(bytes)), {"a.param"}).about("a.param", true);
}

void placement(std::string_view bytes) {
  for (const Task task : kTasks) {
    const Problem problem{task, 4};
    require(judge(problem, expected_answer(problem), {.kind = AnswerKind::kText, .text = bytes})
                .status != Status::kUnverified);
  }
  require(valid_utf8(printable(bytes)) == printable(bytes));

  const Descriptor file = memory_file(bytes);
  TextStream stream(file.get(), "a");
  const PlacementReading reading = check_placement(stream, {Task::kFind, 100});
  if (reading.conflict) require(!describe(*reading.conflict, reading.rows).empty());
}

// The bytes are a program's outputs for N = 4 to 7, with "@" between them.
void output(std::string_view bytes) {
  const std::vector<std::string> texts = split(bytes, '@');
  const auto text_for = [&](std::uint32_t n) { return texts[n % 4 % texts.size()]; };
  const auto call = [&](const ProbeCall& asked) {
    return CallReport{.text = text_for(asked.n), .read_standard_input = texts.size() > 1};
  };
  const Reading reading = discover_convention(call, {}, 1).reading;
  if (reading.failure) throw UserError("{}", reading.failure->message);
  for (std::uint32_t n = 1; n < 8; ++n) {
    const std::string text = text_for(n);
    const Answer answer{.kind = AnswerKind::kText, .text = text, .convention = &reading.convention};
    require(judge({.n = n}, {}, answer).status != Status::kUnverified);
  }
}

void journal(std::string_view bytes) {
  const Run run = read_journal(path_of(memory_file(bytes))).history.run;
  const Findings findings(run);
  const Report report{findings, full_report(findings)};
  summary(findings);
  const std::string all = csv_report(report) + json_report(report) + to_markdown(report.document) +
                          to_html(report.document);
  require(valid_utf8(all) == all && all.find('\x1b') == std::string::npos);
  comparison_document(Comparison(run, run, {}), 0.05);
}

// A line that ends in "check=" gets its checksum, which no mutation would find.
void checkpoint(std::string_view bytes) {
  std::string text;
  std::string header;
  for (std::string line : split(bytes, '\n')) {
    const bool is_header = line.starts_with("qbench");
    if (line.ends_with(" check="))
      line += checksum_of((is_header ? "" : header) + line.substr(0, line.rfind(' ')));
    if (is_header) header = line;
    text.append(text.empty() ? "" : "\n").append(line);
  }
  try {
    Sums sums;
    require(sums.read(path_of(memory_file(text))) <= text.size());
    if (sums.scheme) checked_total(sums);
  } catch (const BadResult& refusal) {
    throw UserError("{}", refusal.what());
  }
}

constexpr const char* kConfig = R"(name: a
commands: [{name: c, task: find, build: [[x], [y]], run: [z, "{n}"], placed_queens: yes}]
defaults: &d {timeout: 1.5min, memory: 2g, precision: 2%, fail_on: [timeout], repetitions: auto}
benchmarks:
  - <<: *d
    solvers: ["bit*", {name: min-conflicts, label: m, params: {restarts: 1e2}}]
    n: [4..6, 010]
    threads: 1, 2
    seeds: 1-2
    max_ratio: 1.05
reports: {dir: r, formats: [csv]}
)";

constexpr const char* kJournal =
    R"({"type":"header","format_version":1,"plan":{"name":"a","formats":["csv"],
"benchmarks":[{"name":"b","task":"find","baseline":"x","settings":{"timeout":1,"max_ratio":1.1}}],
"cases":[{"benchmark":0,"label":"x","problem":{"n":4,"threads":1,"seed":1},"baseline":0},
{"benchmark":0,"label":"y","problem":{"n":4},"baseline":0},{"label":"x","problem":{"n":5},"instance":"","baseline":2},
{"label":"y","problem":{"n":5},"baseline":2}]}}
{"type":"sample","case":0,"round":1,"wall_ns":5,"calls":2,"calibration_ns":3}
{"type":"sample","case":1,"round":1,"wall_ns":7,"calls":2,"calibration_ns":3}
{"type":"sample","case":2,"round":2,"wall_ns":50,"other_load":0.5}
{"type":"outcome","case":0,"status":"ok","answer":"solution","board":[1,3,0,2],"nodes":4}
{"type":"outcome","case":1,"status":"ok","answer":"solution"}
{"type":"outcome","case":2,"status":"ok"}
{"type":"outcome","case":3,"status":"wrong","message":"a: b\nc","board":[0,1],"attackers":[0,1]}
)";

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
  set_verbosity(Verbosity::kQuiet);
  static const std::vector<FuzzTarget> targets{
      {"config", config, {kConfig}},
      {"instance",
       instance,
       {"letting n be 8 $ a\ninit = [[3, 1],]\nblocks = [[1, 2]]\nnumdiags = 1 diags = [[7, 1]]",
        "4\r\n0 4 0 0"}},
      {"answers",
       answers,
       {"title\n\"instance\";diagonals;solvable;count\na.param;2;yes;3\n;;\nb;;no;"}},
      {"placement",
       placement,
       {"2 4\r\n1 +3", "-1",
        std::string("\xFF\xFE"
                    "1\0",
                    4)}},
      {"output",
       output,
       {"N=4: 2 solutions in 3 ms@N=5: 10 solutions in 0.5 s@N=6: 4 solutions in 1 ms@N=7: 40 "
        "solutions",
        "  1 2 3 4\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .\n[1, 3, 0, 2]\nTotal: 1,000",
        "| |Q| | |\n| | | |Q|\n|Q| | | |\n| | |Q| |\nrow 1, col 2",
        "@a1 b3 c5 d2 e4\n10@a2 b4 c6 d1 e3 f5\n4@a1 b3 c5 d7 e2 f4 g6\n40"}},
      {"journal", journal, {replace_all(kJournal, ",\n", ",")}},
      {"checkpoint",
       checkpoint,
       {"qbench-checkpoint format=1 n=4 solver=a scheme=b units=2 divisor=3 check=\n"
        "unit=0 sum=4 seconds=0.1 note=c check=\nunit=1 sum=2 check=\n"}},
  };
  return targets;
}

}  // namespace qb
