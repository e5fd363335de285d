// Files of a run into which people may have typed. It notes a checksum of each file that it
// writes, and keeps any file that differs from that under another name.
#pragma once

#include <map>

#include "util/files.hpp"

namespace qb {

class EditableFiles {
 public:
  static constexpr const char* kManifest = ".written.json";

  // `unlisted` are the files that count as written if the folder has no checksums. `advice` ends
  // the warning about an edited file, by its name.
  explicit EditableFiles(fs::path folder, const std::vector<std::string>& unlisted = {},
                         std::map<std::string, std::string> advice = {});

  // Replaces all that was written before. The files are named from the folder.
  void replace_all(const std::map<std::string, std::string>& files);
  void clear() { replace_all({}); }

 private:
  void keep_if_edited(const std::string& name) const;

  fs::path folder_;
  std::map<std::string, std::string> advice_;
  std::map<std::string, std::string> checksums_;
};

}  // namespace qb
