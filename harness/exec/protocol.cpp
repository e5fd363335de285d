#include "exec/protocol.hpp"

#include "model/json.hpp"

namespace qb {
namespace {

template <std::size_t Index = 0, class Variant>
void read_alternative(const Json& json, Variant& value) {
  if (json.at(0) == Index) {
    json.at(1).get_to(value.template emplace<Index>());
  } else if constexpr (Index + 1 < std::variant_size_v<Variant>) {
    read_alternative<Index + 1>(json, value);
  }
}

}  // namespace

// A variant is its index, and then its value.
template <class... Alternatives>
void to_json(Json& json, const std::variant<Alternatives...>& value) {
  json.push_back(value.index());
  std::visit([&](const auto& each) { json.push_back(each); }, value);
}

template <class... Alternatives>
void from_json(const Json& json, std::variant<Alternatives...>& value) {
  read_alternative(json, value);
}

QB_JSON_MEMBERS(ParameterInfo, name, type, default_value, description, choices)
QB_JSON_MEMBERS(Abilities, counts, finds, enumerates, counts_nodes, counts_nodes_to_find, threaded,
                randomised, takes_queens, takes_blocks, takes_diagonals, has_units, min_n, max_n,
                parameters)
QB_JSON_MEMBERS(Plugin, name, library, loaded_files)
QB_JSON_MEMBERS(Program, run, build, folder, placeholders, convention, ignores_exit_code, warnings)
QB_JSON_MEMBERS(Sandbox, level, readable, writable, hidden, environment)
QB_JSON_MEMBERS(Recipe, program, sources, data, debug_flags)
QB_JSON_MEMBERS(Origin, place, sweep, allowance, recipe)
QB_JSON_MEMBERS(Solver, name, abilities, code, sandbox, origin, info)
QB_JSON_MEMBERS(ListPlugin, library)
QB_JSON_MEMBERS(CallPlugin, plugin, kind, min_time, min_calls)
QB_JSON_MEMBERS(BuildProgram, program)
QB_JSON_MEMBERS(CallProgram, program, input, min_time, watches_input, cores, is_traced)
QB_JSON_MEMBERS(Order, action, sandbox, timeout, memory, problem, wrapper)
QB_JSON_MEMBERS(ProgramOutput, exit_code, printed, errors, read_standard_input, opened_input_file,
                wrote_output_file)
QB_JSON_MEMBERS(Measurement, sample, note, output)
QB_JSON_MEMBERS(Conduct, seconds, keeper_cpu_seconds, keeper_was_paused, solver_was_paused, signal)
QB_JSON_MEMBERS(Reply, failure, result, conduct)

namespace {

// CBOR, because a path need not be UTF-8 and a limit may be infinite.
std::string to_cbor(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace

const Program* Order::program() const {
  if (const auto* call = std::get_if<CallProgram>(&action)) return &call->program;
  return is_build() ? &std::get<BuildProgram>(action).program : nullptr;
}

Failure failure_of(const ProcessFailure& failure) {
  constexpr std::array kByCause{Status::kCrashed, Status::kTimeout, Status::kOutOfMemory,
                                Status::kWrong, Status::kCrashed};
  return {kByCause.at(static_cast<std::size_t>(failure.cause)), failure.message};
}

std::string encode(const Order& order) {
  Json json = order;
  if (order.problem.constraints) json["constraints"] = to_bytes(*order.problem.constraints);
  return to_cbor(json);
}

std::string encode(const Reply& reply) { return to_cbor(reply); }

std::string encode(const Solver& solver) { return to_cbor(solver); }

Order decode_order(std::string_view bytes) {
  const Json json = Json::from_cbor(bytes);
  auto order = json.get<Order>();
  if (json.contains("constraints"))
    order.problem.constraints = std::make_shared<Constraints>(
        constraints_from(json["constraints"].get_ref<const std::string&>()));
  return order;
}

Solver decode_solver(std::string_view bytes) { return Json::from_cbor(bytes).get<Solver>(); }

std::optional<Reply> decode_reply(std::string_view bytes) {
  try {
    return Json::from_cbor(bytes).get<Reply>();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace qb
