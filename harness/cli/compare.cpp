#include "bench/journal.hpp"
#include "cli/command.hpp"
#include "report/reports.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string parse_markdown_path(const std::string& text) {
  if (text.empty()) throw UserError("the path is empty; name a file");
  if (fs::path(text).extension() == fs::path(kJournalName).extension())
    throw UserError("{} would replace a journal; name a file such as comparison.md", quote(text));
  return text;
}

int compare(const Arguments& arguments) {
  constexpr const char* kUsage = "`qbench compare OLD NEW` with two run folders";
  const double threshold =
      arguments.parsed("--threshold", parse_fraction).value_or(Thresholds().time);
  const Undecided undecided =
      arguments.parsed("--undecided", parse_undecided).value_or(Undecided::kSkip);
  const Run old_run = read_whole_run(arguments.required("OLD", kUsage));
  const Run new_run = read_whole_run(arguments.required("NEW", kUsage));
  const Comparison comparison(old_run, new_run, {threshold});
  const Document document = comparison_document(comparison, threshold);
  const std::optional<std::string> markdown = arguments.parsed("--markdown", parse_markdown_path);
  if (markdown == "-") {
    print(to_markdown(document));
  } else {
    if (markdown) replace_file(*markdown, to_markdown(document));
    print_document(document);
  }
  if (!comparison.passes()) return kFailure;
  if (undecided == Undecided::kPass ||
      std::ranges::count(comparison.changes, Change::Verdict::kCannotTell, &Change::verdict) == 0)
    return kSuccess;
  log_warning(
      "some cases cannot tell; more samples, one race of both versions, or --metric instructions "
      "would decide them");
  return undecided == Undecided::kFail ? kFailure : kUndecided;
}

}  // namespace

Command compare_command() {
  return {"compare",
          "Compare two runs, and fail on a sure slowdown or a case that broke",
          {{"OLD", "", "The earlier run's folder"},
           {"NEW", "", "The later run's folder"},
           {"--threshold", "PERCENT", "The slowdown that is tolerated; 5% by default"},
           {"--undecided", "ACTION",
            "If a case cannot tell: skip with exit code 125 (the default), pass or fail"},
           {.name = "--markdown",
            .value = "FILE",
            .help = "Also write Markdown for a pull request; - prints only that",
            .takes_dash = true}},
          compare};
}

}  // namespace qb
