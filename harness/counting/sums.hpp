// Reads checkpoints.
#pragma once

#include <map>
#include <set>

#include "counting/units.hpp"
#include "io/files.hpp"

namespace qb {

struct StoredSum {
  UnitSum value;
  std::string place;  // file:line
};

// The sums of one count, from any number of files.
struct Sums {
  // Reads a file whose scheme must be `scheme`, if that is set. Returns the length of its whole
  // records, or 0 without a header. Throws a UserError for damage or another count, and BadResult
  // for two different sums.
  std::uint64_t read(const fs::path& file);

  std::optional<Scheme> scheme = {};
  std::map<std::uint64_t, StoredSum> units = {};
  std::map<std::uint64_t, std::set<std::uint64_t>> finished_parts = {};  // each I, for each K begun
};

}  // namespace qb
