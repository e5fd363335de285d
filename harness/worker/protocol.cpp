#include "worker/protocol.hpp"

#include "model/json.hpp"

namespace qb {

QB_JSON_MEMBERS(ParameterInfo, name, type, default_value, description, choices)
QB_JSON_MEMBERS(Program, run, build, folder, placeholders)
QB_JSON_MEMBERS(SolverInfo, name, description, counts, finds, counts_nodes, threaded, randomised,
                min_n, max_n, parameters, library, name_in_library, program, takes_queens,
                takes_blocks, takes_diagonals, has_units)
QB_JSON_MEMBERS(Failure, status, message)
QB_JSON_MEMBERS(Job, kind, solver, problem, settings, least_calls)
QB_JSON_MEMBERS(Reply, failure, solvers, sample, nodes, note)

namespace {

// CBOR, because a path need not be UTF-8 and a limit may be infinite.
std::string to_cbor(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace

std::string encode(const Job& job) {
  Json json = job;
  if (job.problem.constraints) json["constraints"] = to_bytes(*job.problem.constraints);
  return to_cbor(json);
}

std::string encode(const Reply& reply) { return to_cbor(reply); }

Job decode_job(std::string_view bytes) {
  const Json json = Json::from_cbor(bytes);
  auto job = json.get<Job>();
  if (json.contains("constraints"))
    job.problem.constraints = std::make_shared<Constraints>(
        constraints_from(json["constraints"].get_ref<const std::string&>()));
  return job;
}

std::optional<Reply> decode_reply(std::string_view bytes) {
  try {
    return Json::from_cbor(bytes).get<Reply>();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace qb
