#include "grade/private_files.hpp"

#include "util/error.hpp"

namespace qb {

PrivateFiles::PrivateFiles(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    std::error_code error;
    const fs::perms mode = fs::status(path, error).permissions();
    if (error || (mode & fs::perms::owner_all) == mode) continue;
    fs::permissions(path, mode & fs::perms::owner_all, error);
    if (error)
      throw MachineFault("{} cannot be hidden from the submission ({}); let only root read it",
                         path, error.message());
    earlier_modes_.emplace(path, mode);
  }
}

PrivateFiles::~PrivateFiles() {
  std::error_code best_effort;
  for (const auto& [path, mode] : earlier_modes_) fs::permissions(path, mode, best_effort);
}

}  // namespace qb
