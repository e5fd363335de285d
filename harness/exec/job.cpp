#include "exec/job.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>

#include "model/json.hpp"
#include "process/process.hpp"

namespace qb {
namespace {

// Followed in the log by its columns, and by its text, padded so that the next columns are aligned.
struct Entry {
  AnswerKind kind;
  std::uint32_t columns;
  std::uint64_t count;
  std::uint64_t call;
  std::uint64_t text_bytes;
};

std::size_t padding_after(std::size_t bytes) { return -bytes % sizeof(std::uint32_t); }

template <class Value>
std::string_view bytes_of(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

bool same(const Answer& left, const Answer& right) {
  return left.kind == right.kind && left.count == right.count && left.text == right.text &&
         std::ranges::equal(left.columns, right.columns);
}

}  // namespace

QB_JSON_MEMBERS(ParameterInfo, name, type, default_value, description, choices)
QB_JSON_MEMBERS(Program, run, build, folder, placeholders, convention, ignores_exit_code, warnings)
QB_JSON_MEMBERS(Sandbox, level, readable, writable, hidden, environment)
QB_JSON_MEMBERS(Solver, name, description, counts, finds, counts_nodes, threaded, randomised, min_n,
                max_n, parameters, library, name_in_library, program, takes_queens, takes_blocks,
                takes_diagonals, has_units, enumerates, sandbox, loaded_files)
QB_JSON_MEMBERS(Failure, status, message, remedy)
QB_JSON_MEMBERS(Job, kind, solver, problem, settings, min_calls, wrapper, watches_input, more_input,
                cores)
QB_JSON_MEMBERS(Reply, failure, solvers, sample, nodes, note, keeper_cpu_seconds, exit_code,
                printed, errors, seconds, keeper_was_paused, solver_was_paused, signal,
                read_standard_input, opened_input_file, wrote_output_file, trace)

namespace {

// CBOR, because a path need not be UTF-8 and a limit may be infinite.
std::string to_cbor(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace

namespace {

// The envelope of one number and up to five descriptors.
struct Envelope {
  int number;
  iovec data{&number, sizeof(number)};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(5 * sizeof(int))> control{};
  msghdr header{};

  explicit Envelope(int value = 0) : number(value) {
    header.msg_iov = &data;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }
};

}  // namespace

void send_message(int socket, const std::vector<int>& files, int workers) {
  Envelope envelope(workers);
  const std::string_view numbers = bytes_of(std::span(files));
  envelope.header.msg_controllen = CMSG_SPACE(numbers.size());
  cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
  rights->cmsg_len = CMSG_LEN(numbers.size());
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), numbers.data(), numbers.size());
  sendmsg(socket, &envelope.header, MSG_NOSIGNAL);
}

bool exchange_job(int socket, const std::vector<int>& files, int workers) {
  send_message(socket, files, workers);
  constexpr int kPollMilliseconds = 100;
  for (pollfd event{socket, POLLIN, 0}; poll(&event, 1, kPollMilliseconds) <= 0;)
    throw_if_interrupted();
  throw_if_interrupted();  // the same signal may have ended the keeper
  char done = 0;
  return recv(socket, &done, 1, 0) == 1;
}

std::optional<Message> receive_message(int socket) {
  Envelope envelope;
  if (recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC) <= 0) return std::nullopt;
  const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
  if (rights == nullptr || (envelope.header.msg_flags & MSG_CTRUNC) != 0) {
    errno = EMFILE;
    fail_with_errno("open", "the files of a job");
  }
  std::vector<int> numbers((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
  std::memcpy(numbers.data(), CMSG_DATA(rights), numbers.size() * sizeof(int));
  Message message{envelope.number};
  for (const int number : numbers) message.files.emplace_back(number);
  return message;
}

std::string encode(const Job& job) {
  Json json = job;
  if (job.problem.constraints) json["constraints"] = to_bytes(*job.problem.constraints);
  return to_cbor(json);
}

std::string encode(const Reply& reply) { return to_cbor(reply); }

#define QB_PREPARED source, failure, remedy, start_up_ns, is_lookup_table, stored, never_answered

std::string encode(const Solver& value) {
  Json json = value;
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(QB_STORE, QB_PREPARED))
  return to_cbor(json);
}

void decode_into(std::string_view bytes, Solver& value) {
  const Json json = Json::from_cbor(bytes);
  from_json(json, value);
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(QB_RESTORE, QB_PREPARED))
}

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

void AnswerLog::add(const Answer& answer) {
  // The log is mapped only when there is a second answer, so a lone large board is not held twice.
  if (!latest_) {
    const std::string_view log = written_.emplace(descriptor_).bytes();
    if (const auto last = read_answers(log.substr(latest_offset_)); !last.empty()) {
      latest_ = last.front();
    }
  }
  if (latest_ && same(*latest_, answer)) return;
  latest_.reset();
  latest_offset_ = written_->bytes().size();
  const Entry entry{answer.kind, static_cast<std::uint32_t>(answer.columns.size()), answer.count,
                    answer.call, answer.text.size()};
  write_all(descriptor_, bytes_of(std::span(&entry, 1)), "the answer log");
  write_all(descriptor_, bytes_of(answer.columns), "the answer log");
  answer.for_each_piece(
      [&](std::string_view piece) { write_all(descriptor_, piece, "the answer log"); });
  write_all(descriptor_, std::string(padding_after(answer.text.size()), ' '), "the answer log");
}

std::vector<Answer> read_answers(std::string_view log) {
  std::vector<Answer> answers;
  for (Entry entry{}; log.size() >= sizeof(entry);) {
    std::memcpy(&entry, log.data(), sizeof(entry));
    log.remove_prefix(sizeof(entry));
    if (log.size() / sizeof(std::uint32_t) < entry.columns) break;
    const std::span columns(reinterpret_cast<const std::uint32_t*>(log.data()), entry.columns);
    log.remove_prefix(columns.size_bytes());
    const std::size_t padded = entry.text_bytes + padding_after(entry.text_bytes);
    if (log.size() < padded) break;
    answers.push_back(
        {entry.kind, entry.count, columns, entry.call, log.substr(0, entry.text_bytes)});
    log.remove_prefix(padded);
  }
  return answers;
}

}  // namespace qb
