// The folder of a class's reports, into whose files a teacher may have typed. It notes a checksum
// of each file that it writes, and keeps any file that differs from that under another name.
#pragma once

#include <map>

#include "util/files.hpp"

namespace qb {

class MarkFolder {
 public:
  static constexpr const char* kManifest = ".written.json";

  explicit MarkFolder(fs::path folder);

  // Replaces all that was written before. The files are named from the folder.
  void replace_all(const std::map<std::string, std::string>& files);
  void clear() { replace_all({}); }

 private:
  void keep_if_edited(const std::string& name) const;

  fs::path folder_;
  std::map<std::string, std::string> checksums_;
};

}  // namespace qb
