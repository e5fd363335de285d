// Finds each language's compiler, and makes the sandbox in which its programs are built and run.
#pragma once

#include "source/builds.hpp"
#include "source/language.hpp"

namespace qb {

// The machine lacks what a language needs, which is no fault of the program.
struct MissingCompiler : MachineFault {
  using MachineFault::MachineFault;
};

struct Toolchain {
  std::string version;
  Sandbox sandbox;
};

// How sources and executables are to be confined.
struct Isolation {
  Confinement wanted = Confinement::kWrites;
  Confinement least = Confinement::kNone;       // if the kernel does not allow what is wanted
  std::vector<std::string> private_paths = {};  // that no fully confined program may read
};

class Toolchains {
 public:
  Toolchains(Isolation isolation, Builds& builds)
      : isolation_(std::move(isolation)), builds_(builds) {}

  // As much confinement as the kernel allows. Throws a MachineFault if that is too little.
  const Sandbox& sandbox();
  // None if no program has needed it.
  std::optional<Confinement> confinement() const {
    return sandbox_ ? std::optional(sandbox_->level) : std::nullopt;
  }

  // Throws MissingCompiler.
  const Toolchain& of(const Language& language);

 private:
  Toolchain find(const Language& language);

  Isolation isolation_;
  Builds& builds_;
  std::optional<Sandbox> sandbox_;
  std::map<std::string, Toolchain> known_;
};

}  // namespace qb
