#include "run/run_folder.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>

#include "journal/format.hpp"
#include "run/environment.hpp"
#include "text/escape.hpp"

namespace qb {

fs::path runs_folder(const fs::path& reports, const std::string& name) {
  return reports / file_name_for(name);
}

std::optional<fs::path> newest_run_in(const fs::path& runs) {
  std::optional<fs::path> newest;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(runs, absent)) {
    const fs::path& folder = entry.path();
    if (fs::exists(folder / kJournalName, absent) && (!newest || folder > *newest)) newest = folder;
  }
  return newest;
}

fs::path make_stamped_folder(const fs::path& reports, const std::string& name) {
  const fs::path parent = runs_folder(reports, name);
  make_folder(parent);
  const std::string stamp = utc_now("%Y%m%dT%H%M%SZ");
  for (int number = 1;; ++number) {
    fs::path folder = parent / (number == 1 ? stamp : fmt::format("{}-{:03}", stamp, number));
    if (mkdir(folder.c_str(), 0777) == 0) return folder;
    if (errno != EEXIST) fail_with_errno("create the folder", folder.string());
  }
}

}  // namespace qb
