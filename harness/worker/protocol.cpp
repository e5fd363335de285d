#include "worker/protocol.hpp"

#include "model/json.hpp"

namespace qb {

QB_JSON_MEMBERS(ParameterInfo, name, type, default_value, description, choices)
QB_JSON_MEMBERS(Program, run, build, folder, placeholders)
QB_JSON_MEMBERS(SolverInfo, name, description, counts, finds, counts_nodes, threaded, randomised,
                min_n, max_n, parameters, library, name_in_library, program)
QB_JSON_MEMBERS(Failure, status, message)
QB_JSON_MEMBERS(Job, kind, solver, problem, settings, least_calls)
QB_JSON_MEMBERS(Reply, failure, solvers, sample, nodes, note)

namespace {

// CBOR, because a path need not be UTF-8 and a limit may be infinite.
std::string to_bytes(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace

std::string encode(const Job& job) { return to_bytes(job); }
std::string encode(const Reply& reply) { return to_bytes(reply); }

Job decode_job(std::string_view bytes) { return Json::from_cbor(bytes).get<Job>(); }

std::optional<Reply> decode_reply(std::string_view bytes) {
  try {
    return Json::from_cbor(bytes).get<Reply>();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace qb
