#include "grade/roster.hpp"

#include "model/json.hpp"

namespace qb {
namespace {

constexpr const char* kRosterKey = "roster";

}  // namespace

QB_JSON_MEMBERS(Student, name, file, language, not_graded, id, is_late)

void attach_roster(const Roster& roster, Plan& plan) {
  plan.attachments[kRosterKey] = json_text(roster);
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
