// Making a sandbox takes milliseconds, so a solver's samples share one. Each has a keeper of its
// own.
#pragma once

#include <list>

#include "exec/job.hpp"
#include "process/process.hpp"

namespace qb {

class SandboxPool {
 public:
  // `serve` is what the keeper inside a sandbox does.
  explicit SandboxPool(std::function<void()> serve) : serve_(std::move(serve)) {}

  // Hands the job on to its solver's sandbox. Throws a UserError if that cannot be set up.
  Reply reply_to(const Job& job, const Message& message);

  // Of those that are still open.
  double cpu_seconds() const;

 private:
  struct Open {
    ~Open();

    Sandbox sandbox;
    std::optional<ScratchFolder> scratch;  // if it has no namespaces
    Descriptor errors = memory_file();
    Server keeper;
    double cpu_seconds = 0;
  };

  void open(const Sandbox& sandbox, bool may_write);
  static std::optional<Reply> ask(Open& open, const Message& message);

  std::function<void()> serve_;
  std::list<Open> open_;  // the latest used first
};

}  // namespace qb
