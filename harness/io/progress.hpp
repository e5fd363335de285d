#pragma once

#include <mutex>
#include <string>

#include "io/stopwatch.hpp"

namespace qb {

// Shows the percentage done and the time left, for work that takes over a second: redrawn on a
// terminal, and as a log line each minute elsewhere.
class ProgressLine {
 public:
  // `already_done` is the share that an earlier run did, and says nothing about the speed.
  explicit ProgressLine(std::string title, double already_done = 0)
      : title_(std::move(title)), already_done_(already_done) {}

  // `done` runs from 0 to 1. Safe to call from several threads.
  void update(double done);

 private:
  std::string title_;
  double already_done_;
  Stopwatch clock_;
  std::mutex mutex_;
  double next_draw_ = 1;
  double next_log_ = 60;
};

}  // namespace qb
