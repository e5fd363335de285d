#include "exec/shipped.hpp"

#include <algorithm>
#include <set>

namespace qb {
namespace {

// A build tree has `mark` in a folder beside the program.
fs::path shipped_folder(const char* in_build_tree, const char* installed, const char* mark) {
  const fs::path beside = fs::read_symlink("/proc/self/exe").parent_path();
  return fs::weakly_canonical(
      beside / (fs::exists(beside / in_build_tree / mark) ? in_build_tree : installed));
}

fs::path data_folder() {
  return shipped_folder("share/qbench", QBENCH_DATA_FOLDER, "qbench.schema.json");
}

fs::path configs_folder() {
  return shipped_folder("configs", QBENCH_DATA_FOLDER "/configs", "full.yaml");
}

}  // namespace

fs::path plugin_headers() { return shipped_folder("include", QBENCH_INCLUDE_FOLDER, "qbench"); }
fs::path cmake_package() {
  return shipped_folder(".", QBENCH_PACKAGE_FOLDER, "qbenchConfig.cmake");
}
fs::path manual_folder() { return shipped_folder("docs", QBENCH_DOCS_FOLDER, "solvers.md"); }
fs::path schema_file() { return data_folder() / "qbench.schema.json"; }

std::vector<std::string> shipped_configs() {
  std::set<std::string> names;
  std::error_code absent;
  for (const fs::directory_entry& file : fs::directory_iterator(configs_folder(), absent)) {
    if (file.path().extension() == ".yaml") names.insert(file.path().stem());
  }
  return {names.begin(), names.end()};
}

std::string config_named(const std::string& name) {
  std::error_code absent;
  if (fs::is_regular_file(name, absent) || std::ranges::count(shipped_configs(), name) == 0)
    return name;
  return configs_folder() / (name + ".yaml");
}

}  // namespace qb
