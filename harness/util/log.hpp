// Logs and progress, which go to standard error.
#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "util/stopwatch.hpp"

namespace qb {

enum class Verbosity { kQuiet, kVerbose };

void set_verbosity(Verbosity verbosity);

void log_error(std::string_view message);
void log_warning(std::string_view message);
void log_info(std::string_view message);
void log_detail(std::string_view message);

// Redraws the progress line, on a terminal only. Empty text removes it.
void show_progress(std::string_view text);

// Leaves that line to another process.
void hide_progress();

// Whether the descriptor is a terminal whose user has not asked for plain text.
bool wants_colour(int descriptor);

// The terminal's width, or 0 when the descriptor is not a terminal.
std::size_t terminal_width(int descriptor);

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
