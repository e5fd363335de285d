// Making a sandbox takes milliseconds, so the calls of one program share one. Each has a server
// inside.
#pragma once

#include <functional>
#include <list>
#include <optional>

#include "process/process.hpp"
#include "process/sandbox.hpp"

namespace qb {

class SandboxPool {
 public:
  // Talks to a server. Returns the processor time that it has used so far, or none if it has ended.
  using Exchange = std::function<std::optional<double>(int socket)>;

  // `serve` is what the server inside a sandbox does.
  explicit SandboxPool(std::function<void()> serve) : serve_(std::move(serve)) {}

  // A sandbox that `may_write` serves only once. Throws a UserError if none can be set up.
  void use(const Sandbox& sandbox, bool may_write, const Exchange& exchange);
  // Of those that are still open.
  double cpu_seconds() const;

 private:
  struct Open {
    ~Open();

    Sandbox sandbox;
    std::optional<ScratchFolder> scratch;  // if it has no namespaces
    Descriptor errors = memory_file();
    Server server;
    double cpu_seconds = 0;
  };

  void open(const Sandbox& sandbox, bool may_write);
  static bool ask(Open& open, const Exchange& exchange);

  std::function<void()> serve_;
  std::list<Open> open_;  // the latest used first
};

}  // namespace qb
