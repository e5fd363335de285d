#include "exec/shipped.hpp"

namespace qb {
namespace {

// A build tree has `mark` in a folder beside the program.
fs::path shipped_folder(const char* in_build_tree, const char* installed, const char* mark) {
  const fs::path beside = fs::read_symlink("/proc/self/exe").parent_path();
  return fs::weakly_canonical(
      beside / (fs::exists(beside / in_build_tree / mark) ? in_build_tree : installed));
}

}  // namespace

fs::path plugin_headers() { return shipped_folder("include", QBENCH_INCLUDE_FOLDER, "qbench"); }
fs::path cmake_package() {
  return shipped_folder(".", QBENCH_PACKAGE_FOLDER, "qbenchConfig.cmake");
}
fs::path manual_folder() { return shipped_folder("docs", QBENCH_DOCS_FOLDER, "solvers.md"); }

}  // namespace qb
