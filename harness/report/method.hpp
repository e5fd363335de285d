// How and where the figures of a report were measured.
#pragma once

#include "analysis/findings.hpp"
#include "report/document.hpp"

#include <string>

namespace qb {

std::string describe_benchmark(const Benchmark& benchmark);

void add_machine_and_method(Document& document, const Findings& findings);

}  // namespace qb
