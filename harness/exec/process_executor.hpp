// The real executor, which hands each job to a keeper process.
#pragma once

#include "exec/protocol.hpp"
#include "process/load_meter.hpp"

namespace qb {

class ProcessExecutor final : public Executor {
 public:
  ProcessExecutor();
  // Ends the keeper, and every process below it.
  ~ProcessExecutor() override;

  JobResult run(const Job& job) override;
  FilesUsed trace(const Job& job) override;
  PluginListing list(const std::string& library, const std::optional<Sandbox>& sandbox) override;
  BuildLog build(const Solver& solver, double timeout) override;
  void side_by_side(const Pieces& pieces, std::size_t at_once) override;
  double working_seconds() const override;

 private:
  class Keeper;
  struct Delivery {
    Reply reply;
    Descriptor answers;
  };

  Delivery try_once(const Order& order);
  // Repeats an order that the machine disturbed.
  Delivery carry_out(const Order& order, const std::string& solver);

  std::unique_ptr<Keeper> keeper_;  // started when it is first needed
  double job_seconds_ = 0;
  LoadMeter load_;
};

// The program that runs the built-in solvers.
fs::path worker_program();

}  // namespace qb
