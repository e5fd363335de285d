// Finds the folder of a run, and begins or resumes its journal.
#pragma once

#include "cli/command.hpp"
#include "config/config.hpp"
#include "io/append_file.hpp"
#include "model/run.hpp"

namespace qb {

fs::path choose_folder(const Arguments& arguments, const Config& config);

// Refuses a folder that holds a run, unless the flags say what to do with it.
void check_may_write(const Arguments& arguments, const AppendFile& journal);

// Writes the header, and returns the run with whatever it inherits.
Run begin_run(const Arguments& arguments, AppendFile& journal, const RunHeader& header);

}  // namespace qb
