// What an assignment's config says about single students.
#pragma once

#include "config/config.hpp"

namespace qb {

// How each of them has their program read, by name.
std::map<std::string, ConventionChoice> student_entries(const Config& config);

}  // namespace qb
