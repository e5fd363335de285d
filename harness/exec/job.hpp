// What the supervisor asks of a worker, and what it hears back.
#pragma once

#include "model/run.hpp"
#include "model/solver.hpp"
#include "util/files.hpp"

namespace qb {

// The first argument that makes a process the keeper, or a worker.
constexpr std::string_view kKeeperArgument = "--serve-jobs";
constexpr std::string_view kWorkerArgument = "--serve-one-job";

// The files of a job. They travel over a socket, to the keeper and on to a worker.
enum JobFile { kJobFile, kReplyFile, kAnswerFile, kErrorFile, kHeartbeatFile };

struct Message {
  int workers = 0;  // for the keeper: how many to start if the job finds none waiting
  std::vector<Descriptor> files = {};
};

void send_message(int socket, const std::vector<int>& files, int workers = 0);
// Sends a job's files to a keeper, and waits. Returns whether the keeper lived to the end of the
// job.
bool exchange_job(int socket, const std::vector<int>& files, int workers = 0);
// None once the sender has gone.
std::optional<Message> receive_message(int socket);

struct Job {
  enum class Kind { kList, kBuild, kSample, kCountNodes, kCountInstructions, kTrace };

  Kind kind = Kind::kSample;
  Solver solver = {};
  Problem problem = {};
  Settings settings = {};
  std::uint64_t min_calls = 1;  // in one process; a program gets a new one for each call
  CommandLine wrapper = {};     // goes before the solver's process, such as Valgrind
  bool watches_input = false;   // offers N on standard input and in input.txt, and sees who reads
  std::string more_input = {};  // follows N on standard input, in place of what the convention has
  std::vector<std::uint32_t> cores = {};  // that a program may use; none: all
};

struct Reply {
  std::optional<Failure> failure = {};
  std::vector<Solver> solvers = {};
  Sample sample = {};
  std::uint64_t nodes = 0;
  std::string note = {};

  double keeper_cpu_seconds = 0;  // so far, with its children
  double seconds = 0;             // that the keeper spent on the job
  bool keeper_was_paused = false;
  bool solver_was_paused = false;
  int signal = 0;  // that killed the solver, unless qbench sent it

  // Of a program's last call.
  std::optional<int> exit_code = {};
  std::string printed = {};  // the start of its output
  std::string errors = {};   // the end of its standard error
  bool read_standard_input = false;
  bool opened_input_file = false;
  bool wrote_output_file = false;
  std::string trace = {};  // see files_in
};

std::string encode(const Job& job);
std::string encode(const Reply& reply);
// With all that preparing it has shown.
std::string encode(const Solver& value);
void decode_into(std::string_view bytes, Solver& value);
Job decode_job(std::string_view bytes);
// Empty if `bytes` is no whole reply.
std::optional<Reply> decode_reply(std::string_view bytes);

// Carries a solver's answers to the supervisor, which alone judges them. An answer equal to the
// one before is left out, so a million timed calls are all checked at the price of one.
class AnswerLog {
 public:
  explicit AnswerLog(int descriptor) : descriptor_(descriptor) {}

  void add(const Answer& answer);

 private:
  int descriptor_;
  std::optional<Mapping> written_;
  std::optional<Answer> latest_;  // points into `written_`
  std::size_t latest_offset_ = 0;
};

// The answers point into `log`. One that was cut short is dropped.
std::vector<Answer> read_answers(std::string_view log);

}  // namespace qb
