// Unpacks the archives of a class, which may be damaged or hostile.
#pragma once

#include <map>

#include "util/files.hpp"

namespace qb {

bool is_archive(const fs::path& file);

// What may still be unpacked for one student.
struct Quota {
  std::uint64_t bytes = 256 << 20;
  std::size_t files = 20'000;
  bool is_one_of_many = false;  // so that a bad entry does not end the unpacking
};

// Writes the archive's plain files and folders below `folder`, and leaves out links and devices.
// Returns why an entry is missing, by its path. Throws a UserError if the rest cannot be read.
std::map<fs::path, std::string> unpack(const fs::path& archive_file, const fs::path& folder,
                                       const std::string& encoding,
                                       const std::function<Quota&(const fs::path&)>& quota_for);

}  // namespace qb
