#include <array>

#include "cli/command.hpp"
#include "exec/shipped.hpp"
#include "model/solver.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

struct TemplateFile {
  std::string_view name;
  std::string_view text;
};

// The files of tools/plugin-template/ are compiled in, so that nothing has to search for them.
constexpr auto kTemplate = std::to_array<TemplateFile>({
#include <plugin_template.inc>
});

std::string checked_name(const std::string& name) {
  if (file_name_for(name) != name) {
    throw UserError(
        "{} cannot name a library; use letters, digits, - and _, as in {}, and give the "
        "folder with --dir",
        quote(name), quote(file_name_for(name)));
  }
  if (canonical(name) == "bitmask" || canonical(name) == "all") {
    throw UserError("{} already means something in the project's config; choose another name",
                    quote(name));
  }
  return name;
}

int create(const Arguments& arguments) {
  const std::string name = checked_name(arguments.required("NAME", "`qbench new NAME`"));
  const fs::path folder = arguments.text("--dir").value_or(name);
  if (folder.empty()) throw UserError("--dir is empty; name a folder");
  std::error_code absent;
  if (fs::exists(folder, absent) && !fs::is_empty(folder, absent)) {
    throw UserError("{} already exists and is not empty; choose another name or --dir",
                    folder.string());
  }
  const std::string package = cmake_package();
  if (!fs::exists(package, absent))
    throw UserError(
        "the plugin headers are not installed with this qbench; install all of it with `cmake "
        "--install`");
  const std::map<std::string, std::string> values{
      {"@NAME@", name},
      {"@PROGRAM@", shell_word(fs::read_symlink("/proc/self/exe").string())},
      {"@PACKAGE@", package},
      {"@SCHEMA@", schema_file()}};
  make_folder(folder);
  for (const auto& [file, text] : kTemplate) {
    std::string filled(text);
    for (const auto& [placeholder, value] : values)
      filled = replace_all(filled, placeholder, value);
    make_folder((folder / file).parent_path());
    replace_file(folder / file, filled);
    if (text.starts_with("#!"))
      fs::permissions(folder / file, fs::perms::owner_exec, fs::perm_options::add);
  }
  const std::string program = program_invocation_name;
  print(printable(fmt::format(
      "Wrote a working solver to {}. After each edit, this builds, checks and times it:\n\n  {}\n",
      (folder / "solver.cpp").string(), shell_line({program, folder / "race.yaml"}))));
  return kSuccess;
}

}  // namespace

Command new_command() {
  return {
      "new",
      "Write a working plugin project",
      {{"NAME", "", "The solver's name"}, {"--dir", "DIR", "Where to write it; ./NAME by default"}},
      create};
}

}  // namespace qb
