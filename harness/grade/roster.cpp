#include "grade/roster.hpp"

#include "model/json.hpp"

namespace qb {
namespace {

constexpr const char* kRosterKey = "roster";
constexpr const char* kIntakeKey = "intake";

}  // namespace

QB_JSON_MEMBERS(Student, name, file, language, not_graded, id, is_late, is_absent, points,
                possible_points, comment)

void attach_roster(const Roster& roster, Plan& plan) {
  plan.attachments[kRosterKey] = json_text(roster);
}

void attach_intake(const std::string& sentences, Plan& plan) {
  plan.attachments[kIntakeKey] = json_text(sentences);
}

std::string intake_of(const Plan& plan) {
  const Json text =
      plan.attachments.contains(kIntakeKey) ? parse_json(plan.attachments.at(kIntakeKey)) : Json();
  return text.is_string() ? text.get<std::string>() : "";
}

Roster roster_of(const Plan& plan) try {
  return plan.attachments.contains(kRosterKey)
             ? parse_json(plan.attachments.at(kRosterKey)).get<Roster>()
             : Roster();
} catch (const Json::exception&) {
  throw UserError(
      "the roster in the journal's header is damaged; grade the class again with --force");
}

}  // namespace qb
