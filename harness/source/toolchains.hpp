// Finds each language's compiler, and makes the sandbox in which its programs are built and run.
#pragma once

#include "config/config.hpp"
#include "source/builds.hpp"

namespace qb {

// The machine lacks what a language needs, which is no fault of the program.
struct MissingCompiler : MachineFault {
  using MachineFault::MachineFault;
};

struct Toolchain {
  std::string version;
  Sandbox sandbox;
};

class Toolchains {
 public:
  Toolchains(const Config& config, Builds& builds) : config_(config), builds_(builds) {}

  // As much of the config's confinement as the kernel allows. Throws a MachineFault if that is too
  // little for a class.
  const Sandbox& sandbox();
  // None if no program has needed it.
  std::optional<Confinement> confinement() const {
    return sandbox_ ? std::optional(sandbox_->level) : std::nullopt;
  }

  // Throws MissingCompiler.
  const Toolchain& of(const Language& language);

 private:
  Toolchain find(const Language& language);

  const Config& config_;
  Builds& builds_;
  std::optional<Sandbox> sandbox_;
  std::map<std::string, Toolchain> known_;
};

}  // namespace qb
