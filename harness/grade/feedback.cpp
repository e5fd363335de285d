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

Table points_table(const Mark& mark) {
  Table table{{{"Group"},
               {"Board"},
               {"Result"},
               {"Time", Align::kRight},
               {"Limit", Align::kRight},
               {"Points", Align::kRight}}};
  for (const GroupMark& group : mark.groups) {
    const std::string& name = group.benchmark->name;
    if (group.benchmark->is_hidden) {
      table.rows.push_back({{name},
                            {"hidden", Cell::Style::kMuted},
                            {},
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
                            {readable_limit(result->limits().timeout)},
                            {share_text(is_right ? group.points_each : 0, group.points_each)}});
    }
  }
  return table;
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

void add_failure(Document& document, const Result& failure, bool was_confined) {
  const Outcome& outcome = *failure.outcome;
  const auto show = [&](const char* title, const std::string& text) {
    document.add(Paragraph{title});
    document.add(Verbatim{text});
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
  if (was_confined && outcome.status == Status::kCrashed && outcome.hint.empty() &&
      outcome.message.find('\n') == std::string::npos)
    facts.items.emplace_back(
        "Note: a program starts in an empty folder, may write only there, and has no network.");
  document.add(std::move(facts));
  if (!trim(outcome.printed).empty()) show("It printed:", outcome.printed);
  if (key_line(outcome.message) != outcome.message) show("The whole message:", outcome.message);
}

void add_why_not_graded(Document& document, const Mark& mark) {
  const Result* unreadable = mark.score.unreadable;
  const bool is_secret =
      unreadable != nullptr && unreadable->benchmark->is_hidden && !unreadable->solver->failure;
  const std::string why = is_secret               ? "its answer in a hidden group is unclear"
                          : unreadable != nullptr ? unreadable->outcome->message
                          : mark.student.not_graded.empty() ? "the grading has not finished"
                                                            : mark.student.not_graded;
  document.add(Paragraph{fmt::format("{} was not graded{}: {}.", mark.student.file,
                                     mark.student.points ? " by qbench" : "", why)});
  if (unreadable != nullptr && !is_secret && !trim(unreadable->outcome->printed).empty()) {
    document.add(Paragraph{"It printed:"});
    document.add(Verbatim{unreadable->outcome->printed});
  }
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

std::string overruling_of(const Mark& mark) {
  if (!mark.student.points) return "";
  return mark.is_graded() ? fmt::format("The teacher set this mark, where qbench gave {} points.",
                                        points_text(mark.earned))
                          : "The teacher set this mark, where qbench gave none.";
}

std::string judges_verdict(const Mark& mark) {
  if (!mark.is_graded()) return "qbench cannot tell whether it would pass.";
  std::string text = mark.is_right_everywhere() ? "It would pass." : "It would not pass.";
  std::vector<const Result*> timed = without_hidden_groups(mark).score.results;
  std::erase_if(timed, [](const Result* each) { return !each->timing; });
  if (timed.empty()) return text;
  const Result& slowest = *std::ranges::max(
      timed, {}, [](const Result* each) { return each->seconds() / each->limits().timeout; });
  const Result& largest = *std::ranges::max(timed, {}, [](const Result* each) {
    return static_cast<double>(each->outcome->peak_memory) /
           static_cast<double>(each->limits().memory_limit());
  });
  return fmt::format(
      "{} {} came nearest to the time limit at {}, with {} of {}, and to the memory limit at {}, "
      "with {} of {}.",
      text, mark.is_right_everywhere() ? "It" : "Where it was right, it",
      describe_board(*slowest.planned), readable_time(slowest.seconds()),
      readable_limit(slowest.limits().timeout), describe_board(*largest.planned),
      readable_bytes(largest.outcome->peak_memory),
      readable_bytes(largest.limits().memory_limit()));
}

Document feedback_for(const Mark& whole, FeedbackReader reader) {
  const Mark shown = without_hidden_groups(whole);
  const bool omits_groups =
      reader == FeedbackReader::kResubmitting && shown.groups.size() < whole.groups.size();
  const Mark& mark = omits_groups ? shown : whole;
  const Student& student = mark.student;
  Document document(Heading{1, student.name});
  if (omits_groups) {
    document.add(Paragraph{"The hidden groups are left out until the marks are published."});
    if (shown.groups.empty()) return document;
  }
  const SolverRecord* program = mark.program();
  if (mark.has_points()) {
    const bool is_read = program != nullptr && program->convention && shown.score.passed > 0;
    document.add(Paragraph{fmt::format("Score: {}. {} has {} points.{}", mark.percent(),
                                       student.file, share_text(mark.points(), mark.possible),
                                       is_read ? " It " + program->description + "." : "")});
  }
  if (student.points) document.add(Paragraph{overruling_of(mark)});
  if (!student.comment.empty())
    document.add(Paragraph{"The teacher's comment: " + student.comment});
  if (!mark.is_graded()) {
    add_why_not_graded(document, mark);
    return document;
  }
  if (const std::string reason = reason_for_flag(mark);
      !reason.empty() && reader != FeedbackReader::kResubmitting)
    document.add(Paragraph{"Note: " + reason + "."});
  document.add(points_table(mark));
  if (shown.first_failure != nullptr)
    add_failure(document, *shown.first_failure, mark.was_confined);
  return document;
}

}  // namespace qb
