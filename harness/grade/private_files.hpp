// Without namespaces, only their modes keep the teacher's files from a submission.
#pragma once

#include <map>

#include "util/files.hpp"

namespace qb {

// Leaves these paths to their owner alone for as long as it lasts.
class PrivateFiles {
 public:
  // Throws a MachineFault if a mode cannot be changed.
  explicit PrivateFiles(const std::vector<std::string>& paths);
  PrivateFiles(const PrivateFiles&) = delete;
  PrivateFiles& operator=(const PrivateFiles&) = delete;
  ~PrivateFiles();

 private:
  std::map<fs::path, fs::perms> earlier_modes_;
};

}  // namespace qb
