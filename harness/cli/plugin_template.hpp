#pragma once

#include <string_view>
#include <vector>

namespace qb {

struct TemplateFile {
  std::string_view name;
  std::string_view text;
};

// The files of tools/plugin-template/, which the build puts into the program.
std::vector<TemplateFile> plugin_template();

}  // namespace qb
