// Writes a text file of finished units.
#pragma once

#include <optional>

#include "counting/sharing.hpp"
#include "counting/sums.hpp"
#include "counting/units.hpp"
#include "io/append_file.hpp"

namespace qb {

// Opens or begins a checkpoint, which is locked against other writers while this object lives.
class Checkpoint {
 public:
  // Adds what the file holds to `sums`, whose scheme is set.
  Checkpoint(const fs::path& file, Sums& sums);

  void add(const UnitSum& sum);

  // So that a merge can say which parts to run again.
  void note(Part part, bool finished);

 private:
  AppendFile file_;
  std::string header_;
  bool has_failed_ = false;
};

}  // namespace qb
