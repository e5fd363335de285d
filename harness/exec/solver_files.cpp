#include "exec/solver_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <set>
#include <thread>

#include "exec/client.hpp"
#include "model/json.hpp"
#include "model/run.hpp"
#include "util/checksum.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// What the word or any part of it may name: a file, a Java class or a folder. They need not exist.
std::vector<fs::path> paths_named_in(std::string word, const fs::path& folder) {
  std::vector<std::string> names{word};
  std::ranges::replace_if(
      word,
      [](char each) { return std::string_view("=:;<'\"\n").find(each) != std::string_view::npos; },
      ' ');
  std::ranges::move(split(word, ' '), std::back_inserter(names));
  std::vector<fs::path> paths;
  for (const std::string& name : names) {
    if (!name.empty()) paths.insert(paths.end(), {folder / name, folder / (name + ".class")});
  }
  return paths;
}

// Any word may name one, as in `mpirun -n 2 solver`.
std::optional<fs::path> program_on_path(const std::string& word, const fs::path& folder) {
  if (word.find('/') != std::string::npos) return std::nullopt;
  const fs::path found = find_program(word, folder);
  std::error_code absent;
  return found != word && fs::is_regular_file(found, absent) ? std::optional(found) : std::nullopt;
}

// Differs after any write, without reading the file.
std::string stamp_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {} {}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

// These hold the folder's path, which differs in every run, and no solver runs them.
bool is_build_bookkeeping(const fs::path& relative) {
  static const Regex names(
      R"(CMakeFiles|(?:^|/)(?:CMakeCache\.txt|Makefile|.*\.cmake|.*\.ninja|\.ninja_.*|compile_commands\.json)$)");
  return names.find_in(relative.native()).has_value();
}

// A file that is written this often in one run is a log, or another output.
constexpr int kWritesOfAnOutput = 4;

// An editor or a linker may take a moment to put the whole file in place.
void wait_until_settled(const fs::path& path) {
  constexpr int kLooks = 40;
  std::string stamp = stamp_of(path);
  for (int look = 0; look < kLooks; ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    const std::string earlier = std::exchange(stamp, stamp_of(path));
    if (earlier == stamp && !stamp.empty()) return;
  }
}

}  // namespace

fs::path find_program(const std::string& name, const fs::path& folder) {
  const char* path = std::getenv("PATH");
  if (name.find('/') != std::string::npos || path == nullptr) return folder / name;
  for (const std::string& entry : split(path, ':')) {
    if (access((folder / entry / name).c_str(), X_OK) == 0) return folder / entry / name;
  }
  return name;
}

std::string checksum_of_file(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent) || access(path.c_str(), R_OK) != 0) return "";
  const Descriptor file = open_for_reading(path);
  Checksum sum;
  std::array<char, 1 << 16> buffer;
  for (std::string_view piece; !(piece = read_some(file.get(), buffer, path.string())).empty();)
    sum.add(piece);
  return sum.text();
}

SolverFiles::File& SolverFiles::file_at(const fs::path& path, const std::string& name) {
  const auto [entry, is_new] = files_.try_emplace(path.lexically_normal());
  if (is_new) {
    std::string stamp = stamp_of(path);
    entry->second = {escaped_bytes(name.empty() ? entry->first.string() : name),
                     checksum_of_file(path), std::move(stamp)};
    std::error_code no_file;
    entry->second.is_our_log = fs::equivalent(path, "/proc/self/fd/1", no_file) ||
                               fs::equivalent(path, "/proc/self/fd/2", no_file) ||
                               path.filename() == kJournalName;
  }
  return entry->second;
}

// Kept, since a whole class may name one folder.
SolverFiles::Word& SolverFiles::word_of(const std::string& word, const fs::path& folder) {
  const auto [entry, is_new] = words_.try_emplace({word, folder});
  if (!is_new) return entry->second;
  std::set<fs::path> paths;
  for (const fs::path& path : paths_named_in(word, folder)) {
    paths.insert(path);
    std::error_code no_folder;
    for (const auto& inner : fs::directory_iterator(path, no_folder)) paths.insert(inner.path());
  }
  std::ranges::copy_if(paths, std::back_inserter(entry->second.files),
                       [&](const fs::path& path) { return !file_at(path).checksum.empty(); });
  return entry->second;
}

// A source runs from a copy of its own, and so does a plugin if it can.
std::vector<SolverFiles::Word*> SolverFiles::run_words(const Solver& solver) {
  if (solver.source && !solver.source->language.empty()) return {};
  if (!solver.program) {
    if (solver.library.empty() || solver.library.starts_with("/proc/")) return {};
    return {&word_of(solver.library, "")};
  }
  std::vector<Word*> words;
  const Program& program = *solver.program;
  for (const std::string& word : program.run) {
    if (word.find("{build}") != std::string::npos) continue;
    const std::string text = fill_in(word, program.placeholders);
    words.push_back(&word_of(text, program.folder));
    if (const auto file = program_on_path(text, program.folder))
      words.push_back(&word_of(*file, ""));
  }
  return words;
}

// Every file that a word names counts, and so does all that the build wrote to {build}. Stored
// runs hold this hash, so a change to it makes --resume run their commands again.
std::string SolverFiles::of_program(const Solver& solver) {
  const Program& program = *solver.program;
  const fs::path build = program.placeholders.at("build");
  std::set<fs::path> built(fs::recursive_directory_iterator(build), {});
  const auto is_bookkeeping = [&](const fs::path& file) {
    return file.native().starts_with(build.native() + "/") &&
           is_build_bookkeeping(file.lexically_relative(build));
  };
  std::erase_if(built, is_bookkeeping);
  for (const fs::path& file : built)
    file_at(file, fmt::format("{{build}}/{} of {}", file.lexically_relative(build).string(),
                              solver.name));

  std::vector<CommandLine> lines = program.build;
  lines.push_back(program.run);
  Checksum sum;
  for (const CommandLine& line : lines) {
    sum.add(shell_line(line));
    const CommandLine words = fill_in(line, program.placeholders);
    sum.add(file_at(find_program(words.front(), program.folder)).checksum);
    for (const std::string& word : words) {
      for (const fs::path& file : word_of(word, program.folder).files) {
        if (!is_bookkeeping(file)) sum.add(file_at(file).checksum);
      }
    }
  }
  const CommandLine run = fill_in(program.run, program.placeholders);
  for (const std::string& word : std::span(run).subspan(1)) {
    if (const auto file = program_on_path(word, program.folder)) sum.add(file_at(*file).checksum);
  }
  for (const fs::path& file : built) sum.add(file_at(file).checksum);
  return sum.text();
}

std::string SolverFiles::fingerprint(const Solver& solver) {
  for (const Word* word : run_words(solver)) {
    for (const fs::path& path : word->files) {
      if (File& file = file_at(path); file.run_by.empty() && !file.is_our_log)
        file.run_by = solver.name;
    }
  }
  if (const auto& source = solver.source) {
    // Its build has other bytes each time, since it has another folder.
    const bool is_copied = !source->language.empty();
    if (is_copied) files_.try_emplace(source->file, File{source->file, source->checksum, ""});
    return json_text(
        {is_copied ? source->checksum : file_at(solver.program->placeholders.at("file")).checksum,
         source->compiler, source->build, solver.name_in_library,
         solver.program
             ? Json{solver.program->run, solver.program->convention.value_or(Convention()),
                    solver.description}
             : Json()});
  }
  if (solver.program) return of_program(solver) + (solver.takes_queens ? "+" : "");
  return solver.name_in_library + (solver.library.empty() ? file_at(worker_program())
                                                          : file_at(solver.library, solver.origin))
                                      .checksum;
}

bool SolverFiles::was_touched(const Solver& solver, bool thorough) {
  return std::ranges::any_of(run_words(solver), [&](Word* word) {
    const double start = clock_.seconds();
    if (!thorough && start < word->next_look) return false;
    const bool touched = std::ranges::any_of(word->files, [&](const fs::path& path) {
      const File& file = file_at(path);
      if (file.run_by.empty() || file.changes >= kWritesOfAnOutput || stamp_of(path) == file.stamp)
        return false;
      // An edit may have been undone, unless the file is rewritten all the time.
      return file.writes < kWritesOfAnOutput || checksum_of_file(path) != file.checksum;
    });
    constexpr std::size_t kSmallFolder = 100;
    if (word->files.size() > kSmallFolder)
      word->next_look = start + 100 * (clock_.seconds() - start);
    return touched;
  });
}

std::vector<std::string> SolverFiles::refresh() {
  std::vector<std::string> changed;
  for (auto& [path, file] : files_) {
    if (file.run_by.empty() || file.changes >= kWritesOfAnOutput || stamp_of(path) == file.stamp)
      continue;
    if (changed.empty()) wait_until_settled(path);
    ++file.writes;
    file.stamp = stamp_of(path);
    const std::string earlier = std::exchange(file.checksum, checksum_of_file(path));
    if (earlier == file.checksum) continue;
    ++file.changes;
    changed.push_back(escaped_bytes(path.filename().string()) + " of " + file.run_by);
  }
  return changed;
}

std::map<std::string, std::string> SolverFiles::checksums() const {
  std::map<std::string, std::string> all;
  for (const auto& [path, file] : files_) {
    if (!file.checksum.empty()) all[file.name] = file.checksum;
  }
  return all;
}

}  // namespace qb
