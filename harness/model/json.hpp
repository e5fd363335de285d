// The model as JSON, for the worker protocol and the journal. Include it in source files only.
//
// The member names are the keys that journals store, so never rename or remove one. A key that is
// absent keeps its default, which is how a journal stays readable after a member is added.
#pragma once

#include <nlohmann/json.hpp>

#include <concepts>
#include <limits>

#include "model/run.hpp"
#include "util/error.hpp"

namespace qb {

template <class Value>
void store(Json& json, const char* key, const Value& value) {
  json[key] = value;
}
template <class Value>
void store(Json& json, const char* key, const std::optional<Value>& value) {
  if (value) json[key] = *value;
}
template <class Value>
void convert(const Json& json, Value& value) {
  json.get_to(value);
}

// The library would cast any number to the type, which wraps or is undefined.
template <std::unsigned_integral Value>
  requires(!std::same_as<Value, bool>)
void convert(const Json& json, Value& value) {
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() > std::numeric_limits<Value>::max())
    throw UserError("a whole number is out of range");
  json.get_to(value);
}

inline void convert(const Json& json, std::vector<std::uint32_t>& values) {
  for (const Json& each : json) convert(each, values.emplace_back());
}

template <class Value>
void restore(const Json& json, const char* key, Value& value) {
  if (const auto found = json.find(key); found != json.end()) convert(*found, value);
}
template <class Value>
void restore(const Json& json, const char* key, std::optional<Value>& value) {
  if (json.contains(key)) restore(json, key, value.emplace());
}

#define QB_STORE(member) store(json, #member, value.member);
#define QB_RESTORE(member) restore(json, #member, value.member);
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised
#define QB_JSON_MEMBERS(Type, ...)                                     \
  inline void to_json(Json& json, const Type& value) {                 \
    json = Json::object();                                             \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(QB_STORE, __VA_ARGS__))   \
  }                                                                    \
  inline void from_json(const Json& json, Type& value) {               \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(QB_RESTORE, __VA_ARGS__)) \
  }
#define QB_JSON_BY_NAME(Type, parse)                                     \
  inline void to_json(Json& json, Type value) { json = name_of(value); } \
  inline void from_json(const Json& json, Type& value) { value = parse(json.get<std::string>()); }
// NOLINTEND(bugprone-macro-parentheses)

QB_JSON_BY_NAME(Task, parse_task)
QB_JSON_BY_NAME(Status, parse_status)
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
                total_is_unlabelled, second_notation, second_shows_all)
QB_JSON_MEMBERS(SourceInfo, file, language, checksum, compiler, build)
QB_JSON_MEMBERS(StoredAnswer, n, file, line)
QB_JSON_MEMBERS(SolverRecord, name, description, source, convention, is_lookup_table, start_up_ns,
                stored, submission_checksum, next_idea, commit)
QB_JSON_MEMBERS(IdeaWorth, idea, without, speed_ups)
QB_JSON_MEMBERS(Problem, task, n, threads, seed, parameters, scheme)
QB_JSON_MEMBERS(ExpectedAnswer, count, solvable)
void to_json(Json& json, const Settings& settings);
void from_json(const Json& json, Settings& settings);
QB_JSON_MEMBERS(Benchmark, name, task, baseline, settings, points, is_hidden)
QB_JSON_MEMBERS(Case, benchmark, label, solver, problem, baseline, is_command, fingerprint,
                instance, diagonals, constraints_checksum, published, sweep, is_pinned)
QB_JSON_MEMBERS(Student, name, file, language, not_graded, id, is_late)
QB_JSON_MEMBERS(Plan, name, formats, benchmarks, cases, warnings, solvers, files, roster,
                confinement, worths)
QB_JSON_MEMBERS(Sample, round, wall_ns, cpu_ns, calls, peak_memory, first_call_ns, calibration_ns,
                other_load, first_call_cpu_ns, shared_the_machine)
QB_JSON_MEMBERS(Cost, place, text, instructions, branch_misses)
QB_JSON_MEMBERS(Profile, problem, file, total, lines, functions)
QB_JSON_MEMBERS(Outcome, status, answer, expected, message, hint, note, nodes, peak_memory, board,
                attackers, printed, counted, blocked, remedy, profile)
QB_JSON_MEMBERS(Machine, cpu, cores, memory, system)
QB_JSON_MEMBERS(Build, version, compiler, flags, optimised)
QB_JSON_MEMBERS(RunHeader, started, config, machine, build, plan, retry, flags)

// A solver's output can hold any bytes, on which a plain dump() would throw.
std::string json_text(const Json& json, int indent = -1);

// Text that is not JSON gives a discarded value.
Json parse_json(std::string_view text);

}  // namespace qb
