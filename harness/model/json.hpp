// The model as JSON, for the journal and the worker protocol. Include it in source files only.
//
// The member names are the keys that journals store, so never rename or remove one. A key that is
// absent keeps its default, which is how a journal stays readable after a member is added.
#pragma once

#include <nlohmann/json.hpp>

#include <concepts>
#include <limits>
#include <set>

#include "model/run.hpp"
#include "util/error.hpp"

// Without this, the library compiles its conversion again for each length of string literal.
template <std::size_t kSize>
struct nlohmann::adl_serializer<char[kSize]> {
  static void to_json(qb::Json& json, const char* text) { json = std::string(text); }
};

namespace qb {

template <class Value>
void store(Json& json, const char* key, const Value& value) {
  json[key] = value;
}
template <class Value>
void store(Json& json, const char* key, const std::optional<Value>& value) {
  if (value) json[key] = *value;
}
inline void store(Json& json, const char* key, const Counters& counters) {
  if (!counters.empty()) json[key] = counters;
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
#define QB_DECLARE_JSON(Type)                  \
  void to_json(Json& json, const Type& value); \
  void from_json(const Json& json, Type& value);

#define QB_JSON_SOME_MEMBERS(Type, ...)                                \
  void to_json(Json& json, const Type& value) {                        \
    json = Json::object();                                             \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(QB_STORE, __VA_ARGS__))   \
  }                                                                    \
  void from_json(const Json& json, Type& value) {                      \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(QB_RESTORE, __VA_ARGS__)) \
  }

// The binding does not compile unless the list has every member.
#define QB_JSON_MEMBERS(Type, ...)                      \
  QB_JSON_SOME_MEMBERS(Type, __VA_ARGS__)               \
  inline void check_members(const Type& value) {        \
    [[maybe_unused]] const auto& [__VA_ARGS__] = value; \
  }
// NOLINTEND(bugprone-macro-parentheses)

QB_DECLARE_JSON(Task)
QB_DECLARE_JSON(Status)
QB_DECLARE_JSON(Confinement)
QB_DECLARE_JSON(Metric)
QB_DECLARE_JSON(Undecided)
QB_DECLARE_JSON(Convention)
QB_DECLARE_JSON(Failure)
QB_DECLARE_JSON(Allowance)
QB_DECLARE_JSON(SolverInfo)
QB_DECLARE_JSON(SolverRecord)
QB_DECLARE_JSON(Problem)
QB_DECLARE_JSON(ExpectedAnswer)
QB_DECLARE_JSON(Settings)
QB_DECLARE_JSON(Benchmark)
QB_DECLARE_JSON(Case)
QB_DECLARE_JSON(Sample)
QB_DECLARE_JSON(FailedSeed)
QB_DECLARE_JSON(Profile)
QB_DECLARE_JSON(Outcome)
QB_DECLARE_JSON(Machine)
QB_DECLARE_JSON(Build)
QB_DECLARE_JSON(Plan)
QB_DECLARE_JSON(RunHeader)

// A solver's output can hold any bytes, on which a plain dump() would throw.
std::string json_text(const Json& json, int indent = -1);

// Text that is not JSON gives a discarded value.
Json parse_json(std::string_view text);
// The same without any other keys, which would take quadratic time if there are many.
Json parse_json(std::string_view text, const std::set<std::string>& keys);

}  // namespace qb
