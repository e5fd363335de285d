// The record of a finished count, for a sceptic to check.
#pragma once

#include "count/recheck.hpp"
#include "count/symmetric.hpp"
#include "document/document.hpp"

namespace qb {

struct Audit {
  const Sums& sums;
  Wide total = 0;
  Table files;
  std::vector<Recheck> rechecks;
  SymmetricSolutions symmetric;

  bool is_congruent() const {
    return sums.scheme->n == 1 || symmetric.unchanged_with(total) % 8 == 0;
  }
};

Document audit_document(const Audit& audit);

// Each file with its SHA-256.
Table file_hashes(const std::vector<std::string>& files);

}  // namespace qb
