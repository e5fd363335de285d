// How and where the figures of a report were measured.
#pragma once

#include <string>

#include "analysis/findings.hpp"
#include "report/document.hpp"

namespace qb {

constexpr const char* kStartUpNote =
    "A command's time includes its start-up: a new process, and any interpreter or virtual "
    "machine.";

bool has_commands(const Findings& findings);

std::string describe_benchmark(const Benchmark& benchmark);

void add_machine_and_method(Document& document, const Findings& findings);

}  // namespace qb
