#include "util/log.hpp"

#include <fmt/format.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

bool is_progress_hidden = false;

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    const auto colour =
        wants_colour(STDERR_FILENO) ? spdlog::color_mode::always : spdlog::color_mode::never;
    spdlog::logger made("qbench", std::make_shared<spdlog::sinks::stderr_color_sink_mt>(colour));
    made.set_pattern("%^%l%$: %v");
    return made;
  }();
  return instance;
}

void log(spdlog::level::level_enum level, std::string_view message) {
  if (!logger().should_log(level)) return;
  show_progress("");
  logger().log(level, spdlog::string_view_t(printable(message)));
}

bool is_capable_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  if (verbosity == Verbosity::kQuiet) logger().set_level(spdlog::level::err);
  if (verbosity == Verbosity::kVerbose) logger().set_level(spdlog::level::debug);
}

void log_error(std::string_view message) { log(spdlog::level::err, message); }
void log_warning(std::string_view message) { log(spdlog::level::warn, message); }
void log_info(std::string_view message) { log(spdlog::level::info, message); }
void log_detail(std::string_view message) { log(spdlog::level::debug, message); }

void show_progress(std::string_view text) {
  static const bool on_terminal = is_capable_terminal(STDERR_FILENO);
  static std::size_t drawn = 0;
  if (!on_terminal || is_progress_hidden || !logger().should_log(spdlog::level::info)) return;
  static std::mutex drawing;
  const std::lock_guard lock(drawing);
  if (text.empty() && drawn == 0) return;
  // A line that wraps could not be redrawn.
  const std::size_t room = terminal_width(STDERR_FILENO);
  std::string line = one_line(text);
  while (!line.empty() && display_width(line) >= room) line.pop_back();
  line = "\r" + std::string(drawn, ' ') + "\r" + valid_utf8(line);
  drawn = text.empty() ? 0 : std::min(display_width(text), room - 1);
  std::fputs(line.c_str(), stderr);
}

void hide_progress() { is_progress_hidden = true; }

bool wants_colour(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  return is_capable_terminal(descriptor) && (refusal == nullptr || *refusal == '\0');
}

std::size_t terminal_width(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col != 0 ? size.ws_col : 80;
}

void ProgressLine::update(double done) {
  const std::lock_guard lock(mutex_);
  const double now = clock_.seconds();
  if (now < next_draw_ || !(done > already_done_ && done < 1)) return;
  next_draw_ = now + 0.2;
  const double left = std::ceil(now * (1 - done) / (done - already_done_));
  const std::string text =
      fmt::format("{}: {:.1f}%, about {} left", title_, done * 100, readable_limit(left));
  show_progress(text);
  if (now >= next_log_ && isatty(STDERR_FILENO) == 0) {
    next_log_ = now + 60;
    log_info(text);
  }
}

}  // namespace qb
