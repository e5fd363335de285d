#include "grade/feedback.hpp"

#include <fmt/format.h>

#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string share_text(double earned, double possible) {
  return points_text(earned) + " of " + points_text(possible);
}

Table points_table(const Mark& mark, bool shows_hidden) {
  Table table{
      {{"Group"}, {"Board"}, {"Result"}, {"Time", Align::kRight}, {"Points", Align::kRight}}};
  for (const GroupMark& group : mark.groups) {
    const std::string& name = group.benchmark->name;
    if (group.benchmark->is_hidden && !shows_hidden) {
      table.rows.push_back({{name},
                            {"hidden", Cell::Style::kMuted},
                            {},
                            {},
                            {share_text(group.earned(), group.possible())}});
      continue;
    }
    for (const Result* result : group.results) {
      const bool is_right = result->has_passed();
      table.rows.push_back({{name},
                            {describe_board(*result->planned)},
                            {is_right ? "right" : state_of(*result),
                             is_right ? Cell::Style::kPlain : Cell::Style::kBad},
                            {result->timing ? readable_time(result->seconds()) : ""},
                            {share_text(is_right ? group.points_each : 0, group.points_each)}});
    }
  }
  return table;
}

const Result* first_failure_shown(const Mark& mark, bool shows_hidden) {
  std::vector<const Result*> shown = mark.score.results;
  std::erase_if(shown,
                [&](const Result* each) { return each->benchmark->is_hidden && !shows_hidden; });
  return first_failure_in(shown);
}

std::string input_of(const Result& result) {
  const std::uint32_t n = result.planned->problem.n;
  const Convention convention = result.solver->convention.value_or(Convention());
  switch (convention.input) {
    case Input::kArgument:
      return fmt::format("the argument {}", n);
    case Input::kFile:
      return fmt::format("{} in input.txt", n);
    case Input::kFunction:
      return fmt::format("a call of its function with {}", n);
    default:
      return one_line(trim(standard_input(convention, {n}))) + " on standard input";
  }
}

void add_failure(Document& document, const Result& failure) {
  const Outcome& outcome = *failure.outcome;
  const auto show = [&](const char* title, const std::string& text) {
    document.blocks.insert(document.blocks.end(), {Paragraph{title}, Verbatim{text}});
  };
  if (failure.solver->does_not_build) {
    document.add(Heading{2, "It does not build"});
    if (const auto& source = failure.solver->source; source && !source->compiler.empty())
      document.add(Paragraph{"The compiler is " + source->compiler + "."});
    return document.add(Verbatim{outcome.message});
  }
  const bool is_of_one_case = !failure.solver->failure;
  document.add(Heading{2, is_of_one_case
                              ? "The first failure is at " + describe_board(*failure.planned)
                              : "It fails at every size"});
  Bullets facts{{fmt::format("Result: {}: {}", state_of(failure), key_line(outcome.message))}};
  if (is_of_one_case && !failure.is_left_out() && failure.planned->instance.empty())
    facts.items.push_back("Input: " + input_of(failure));
  if (is_of_one_case && outcome.expected) {
    facts.items.push_back("Right answer: " + (outcome.expected.kind == AnswerKind::kSolution
                                                  ? "any valid board"
                                                  : name_of(outcome.expected)));
  }
  if (!outcome.hint.empty()) facts.items.push_back("Hint: " + outcome.hint);
  if (outcome.status == Status::kCrashed && outcome.hint.empty() &&
      outcome.message.find('\n') == std::string::npos)
    facts.items.emplace_back(
        "Note: a program starts in an empty folder, may write only there, and has no network.");
  document.add(std::move(facts));
  if (!trim(outcome.printed).empty()) show("It printed:", outcome.printed);
  if (key_line(outcome.message) != outcome.message) show("The whole message:", outcome.message);
}

std::string why_not_graded(const Mark& mark, bool shows_hidden) {
  if (const Result* result = mark.score.unreadable) {
    const bool is_secret =
        result->benchmark->is_hidden && !shows_hidden && result != mark.score.results.front();
    return is_secret ? "its answer in a hidden group is unclear" : result->outcome->message;
  }
  return mark.student.not_graded.empty() ? "the grading has not finished" : mark.student.not_graded;
}

}  // namespace

std::string points_text(double points) {
  return without_trailing_zeros(fmt::format("{:.2f}", points));
}

std::string reason_for_flag(const Mark& mark) {
  const SolverRecord* program = mark.program();
  if (program != nullptr && !program->stored.empty()) return describe(program->stored);
  return program != nullptr && program->is_lookup_table
             ? "it is quicker than any search, so it seems to look its answers up"
             : "";
}

Document feedback_for(const Mark& mark, FeedbackReader reader) {
  const bool shows_hidden = reader == FeedbackReader::kWithTheConfig;
  const std::string& file = mark.student.file;
  Document document{{Heading{1, mark.student.name}}};
  if (!mark.is_graded()) {
    document.add(
        Paragraph{fmt::format("{} was not graded: {}.", file, why_not_graded(mark, shows_hidden))});
    return document;
  }
  const SolverRecord* program = mark.program();
  document.add(Paragraph{fmt::format(
      "Score: {}. {} has {} points.{}", mark.percent(), file,
      share_text(mark.earned, mark.possible),
      program->convention && mark.score.passed > 0 ? " It " + program->description + "." : "")});
  if (const std::string reason = reason_for_flag(mark);
      !reason.empty() && reader != FeedbackReader::kResubmitting)
    document.add(Paragraph{"Note: " + reason + "."});
  document.add(points_table(mark, shows_hidden));
  if (const Result* failure = first_failure_shown(mark, shows_hidden))
    add_failure(document, *failure);
  return document;
}

}  // namespace qb
