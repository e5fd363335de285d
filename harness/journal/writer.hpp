#pragma once

#include "io/append_file.hpp"
#include "model/run.hpp"

namespace qb {

// Each record is in the file when its call returns, so a killed run loses nothing that finished.
class JournalWriter {
 public:
  explicit JournalWriter(AppendFile& file) : file_(file) {}

  void add(const RunHeader& header);
  void add(std::size_t case_index, const Sample& sample);
  void add(std::size_t case_index, const Outcome& outcome);

 private:
  AppendFile& file_;
};

}  // namespace qb
