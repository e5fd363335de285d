// Makes a program of a Jupyter notebook.
#pragma once

#include <string>

namespace qb {

// A Python script that has IPython run the code cells in order. Throws a UserError for another
// file.
std::string script_of_notebook(const std::string& notebook);

}  // namespace qb
