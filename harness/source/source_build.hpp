// Builds a private copy of a source as a program, as a function with a driver, or as a plugin.
#pragma once

#include <functional>

#include "source/builds.hpp"
#include "source/project.hpp"

namespace qb {

// Whether the source includes a qbench header or has an entry point, and so is to be built as a
// library.
bool is_plugin_source(const SolverSpec& spec, const Language& language);

class SourceBuild {
 public:
  SourceBuild(const SolverSpec& spec, const Language& language, Builds& builds);

  // In a folder of its own, so that another build does not replace this one.
  SourceBuild copy() const { return {spec_, language_, builds_}; }
  const Project& project() const { return project_; }

  bool has_main() const { return !language_.main || language_.main->find_in(project_.code); }
  // The one that a site such as LeetCode would call.
  std::optional<std::string_view> function() const;
  bool is_method() const;
  bool lists_boards() const { return canonical(*function()).starts_with("solve"); }

  // Each notes any failure in the solver. The first returns the library.
  std::optional<fs::path> build_plugin(Solver& solver) const;
  void build_program(Solver& solver) const;
  void build_driver(Solver& solver) const;

 private:
  void build_in_any_way(Solver& solver, const std::string& file, const std::string& code) const;
  // A draft beside a source could clash with it, so each choice of other sources is tried in turn.
  void build_with_any_of(std::vector<CommandLine> choices, Solver& solver,
                         const std::function<Program(const CommandLine&)>& program_with) const;
  void build(Solver& solver, const Program& program) const;
  std::string driver_text(const std::string& variant, bool with_source = true) const;
  std::string declaration_of(std::string_view name) const;
  CommandLine expanded(const CommandLine& line, const std::string& dialect,
                       const CommandLine& libraries) const;
  Program program_of(std::vector<CommandLine> steps, const std::string& file,
                     const std::string& code, const std::string& dialect,
                     const CommandLine& libraries) const;

  const SolverSpec& spec_;
  const Language& language_;
  Builds& builds_;
  fs::path root_;
  Project project_;
};

}  // namespace qb
