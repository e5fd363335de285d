#include "run/referee.hpp"

#include <array>

#include "verify/judge.hpp"
#include "worker/client.hpp"

namespace qb {
namespace {

// Complete searches by different methods, quickest first.
constexpr std::array kTrusted{"fewest-options", "dancing-links"};
constexpr std::array kTrustedToFind{"fewest-options", "sat", "dancing-links"};

}  // namespace

Referee::Referee(Problem board, const Truth& published, double patience)
    : board_(std::move(board)), patience_(patience), known_(evident_truth(board_)) {
  board_.parameters.clear();
  if (!known_.solvable) known_ = published;
}

Truth Referee::ask(const std::string& name) const {
  const JobResult result = run_job({Job::Kind::kSample,
                                    {.name = name, .name_in_library = name},
                                    board_,
                                    {.timeout = patience_, .min_time = 0}});
  if (result.reply.failure || result.answers.empty()) return {};
  const Answer& answer = result.answers.front();
  if (answer.kind == Answer::Kind::kCount) return {answer.count, answer.count > 0, name};
  if (judge(board_, {}, answer).status == Status::kWrong) return {};
  return {.solvable = answer.kind == Answer::Kind::kBoard};
}

Truth Referee::consult(const SolverInfo& under_test) {
  if (!board_.constraints) return known_;
  using Names = std::span<const char* const>;
  for (const std::string name :
       board_.task == Task::kCount ? Names(kTrusted) : Names(kTrustedToFind)) {
    if (under_test.origin.empty() && under_test.name == name) continue;
    if (!opinions_.contains(name)) opinions_[name] = ask(name);
    if (opinions_[name].solvable) return opinions_[name];
  }
  return known_;
}

}  // namespace qb
