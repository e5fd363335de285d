// Logs and progress, which go to standard error.
#pragma once

#include <cstddef>
#include <string_view>

namespace qb {

enum class Verbosity { kQuiet, kVerbose };

void set_verbosity(Verbosity verbosity);

void log_error(std::string_view message);
void log_warning(std::string_view message);
void log_info(std::string_view message);
void log_detail(std::string_view message);

// Redraws the progress line, on a terminal only. Empty text removes it.
void show_progress(std::string_view text);

// Whether the descriptor is a terminal whose user has not asked for plain text.
bool wants_colour(int descriptor);

// The terminal's width, or 0 when the descriptor is not a terminal.
std::size_t terminal_width(int descriptor);

}  // namespace qb
