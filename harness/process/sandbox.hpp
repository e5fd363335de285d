// What a program that is not the user's own may reach.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qb {

enum class Confinement {
  kNone,
  kUser,    // it only runs as an unprivileged user
  kWrites,  // it may read everything, but change nothing outside its call
  kFull,    // it may also read only the system, its toolchain and its own files
};

std::string name_of(Confinement confinement);
Confinement parse_confinement(std::string_view text);

struct Sandbox {
  Confinement level = Confinement::kNone;
  std::vector<std::string> readable = {};     // beside the system
  std::vector<std::string> writable = {};     // by a build
  std::vector<std::string> hidden = {};       // even inside what is readable
  std::vector<std::string> environment = {};  // NAME=VALUE

  bool operator==(const Sandbox&) const = default;
};

}  // namespace qb
