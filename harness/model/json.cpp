#include "model/json.hpp"

namespace qb {

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised
#define QB_JSON_BY_NAME(Type, parse)                                     \
  void to_json(Json& json, const Type& value) { json = name_of(value); } \
  void from_json(const Json& json, Type& value) { value = parse(json.get<std::string>()); }
// NOLINTEND(bugprone-macro-parentheses)

QB_JSON_BY_NAME(Task, parse_task)
QB_JSON_BY_NAME(Status, parse_status)
QB_JSON_BY_NAME(Mistake, parse_mistake)
QB_JSON_BY_NAME(AnswerValue, parse_answer)
QB_JSON_BY_NAME(Input, parse_input)
QB_JSON_BY_NAME(Output, parse_output)
QB_JSON_BY_NAME(Notation::Kind, parse_notation)
QB_JSON_BY_NAME(Confinement, parse_confinement)
QB_JSON_BY_NAME(Metric, parse_metric)
QB_JSON_BY_NAME(Undecided, parse_undecided)

QB_JSON_MEMBERS(InstructionCount, instructions, branch_misses, problem)
QB_JSON_MEMBERS(Notation, kind, base, queen, empty)
QB_JSON_MEMBERS(Convention, input, output, notation, pattern, fixed_n, waits, uses_output_file,
                total_is_unlabelled, second_notation, second_shows_all, arguments, known_places)
QB_JSON_MEMBERS(SourceInfo, file, language, checksum, compiler, build, flags)
QB_JSON_MEMBERS(Allowance::Rule, factor, extra)
QB_JSON_MEMBERS(Allowance, timeout, memory)
QB_JSON_MEMBERS(StoredAnswer, n, file, line)
QB_JSON_MEMBERS(Failure, status, message, remedy, mistake, printed)
QB_JSON_MEMBERS(SolverInfo, description, source, commit, submission_checksum, failure,
                does_not_build, never_answered, remedy, start_up_ns, is_lookup_table, stored,
                plugin_compiler, is_unoptimised)
QB_JSON_SOME_MEMBERS(Problem, task, n, threads, seed, parameters, scheme)
QB_JSON_SOME_MEMBERS(ExpectedAnswer, count, solvable)
QB_JSON_MEMBERS(Benchmark, name, task, baseline, settings, points, is_hidden)
QB_JSON_SOME_MEMBERS(Case, benchmark, label, solver, problem, baseline, is_command, fingerprint,
                     instance, diagonals, constraints_checksum, published, sweep, is_pinned,
                     is_randomised, draws_seeds, is_only_checked)
QB_JSON_MEMBERS(Sample, round, wall_ns, cpu_ns, calls, peak_memory, first_call_ns, calibration_ns,
                other_load, first_call_cpu_ns, shared_the_machine, seed, call_memory, nodes,
                counters)
QB_JSON_MEMBERS(FailedSeed, round, seed, failure, seconds)
QB_JSON_MEMBERS(Cost, place, text, instructions, branch_misses)
QB_JSON_MEMBERS(Profile, problem, file, total, lines, functions)
QB_JSON_MEMBERS(Outcome, status, answer, expected, message, hint, note, nodes, peak_memory, board,
                attackers, printed, counted, blocked, remedy, profile, mistake, seed)
QB_JSON_MEMBERS(Machine, cpu, cores, memory, system)
QB_JSON_MEMBERS(Build, version, compiler, flags, optimised)

void to_json(Json& json, const SolverRecord& value) {
  json = {{"name", value.name}};
  json.update(static_cast<const SolverInfo&>(value));
  QB_STORE(convention)
  QB_STORE(max_n)
  QB_STORE(allowance)
}

void from_json(const Json& json, SolverRecord& value) {
  // Journals without the key does_not_build say so in the description.
  value.does_not_build = json.value("description", "") == "does not build";
  from_json(json, static_cast<SolverInfo&>(value));
  QB_RESTORE(name)
  QB_RESTORE(convention)
  QB_RESTORE(max_n)
  QB_RESTORE(allowance)
}

#define QB_PLAN_KEYS name, formats, benchmarks, cases, warnings, solvers, files, confinement

void to_json(Json& json, const Plan& value) {
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(QB_STORE, QB_PLAN_KEYS))
  for (const auto& [key, text] : value.attachments) json[key] = parse_json(text);
}

void from_json(const Json& json, Plan& value) {
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(QB_RESTORE, QB_PLAN_KEYS))
  static const Json own_keys = Plan{.confinement = Confinement::kNone};
  for (auto each = json.begin(); each != json.end(); ++each) {
    if (!own_keys.contains(each.key())) value.attachments[each.key()] = json_text(*each);
  }
}

QB_JSON_MEMBERS(RunHeader, started, config, machine, build, plan, retry, flags)

// Json's parser and writer are slow to compile, so they are compiled only here.
std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) { return Json::parse(text, nullptr, false); }

Json parse_json(std::string_view text, const std::set<std::string>& keys) {
  const auto keeps = [&](int /*depth*/, Json::parse_event_t event, const Json& parsed) {
    return event != Json::parse_event_t::key || keys.contains(parsed.get_ref<const std::string&>());
  };
  return Json::parse(text, keeps, false);
}

}  // namespace qb
