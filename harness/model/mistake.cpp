#include "model/mistake.hpp"

#include <array>

#include "util/strings.hpp"

namespace qb {
namespace {

struct MistakeWords {
  const char* name;
  const char* description;
};

// In the order of the enum.
constexpr auto kMistakes = std::to_array<MistakeWords>({
    {"state",
     "it was right on its first call in the process, so state is not reset between calls; look for "
     "a global or static variable"},
    {"unique-count", "that is the count of unique solutions (count rotations and reflections too)"},
    {"half-count",
     "that is half the count (a search of half the first row must double its result)"},
    {"double-count", "that is double the count (each solution is counted twice)"},
    {"off-by-one", "that is the count for a neighbouring N (a bound is off by one)"},
    {"overflow", "that is the count wrapped at 32 bits (use a 64-bit counter)"},
    {"same-count", "it gives the same count for every N"},
    {"ignores-input", "it prints the same for every N, so it ignores its input"},
    {"ignores-constraints",
     "that is the count of the empty board, so it ignores the constraints or looks its answer up"},
    {"middle-column",
     "it fails on odd N only; if it mirrors half of the first row, count the middle column once"},
    {"one-based", "the columns look 1-based, but a plugin's count from 0"},
    {"prints-size", "print only the columns, without N before them"},
    {"other-task", "-1 is an answer to the task 'find'; choose that task, or print 0"},
    {"opens-file", "it opens input.txt, but N comes on standard input"},
    {"wants-argument",
     "it ignores standard input, and takes N as an argument; add {n} to the command"},
    {"class-name", "name the class Main, and remove any package line"},
    {"does-not-exit", "it answered but did not exit"},
    {"exit-code", "its answer is right, so return 0 from main"},
    {"compiler-warning", "the compiler warns"},
    {"shared-board",
     "its boards are all alike, so it seems to save the one board that it goes on changing; save a "
     "copy"},
    {"unreliable",
     "its answers vary from call to call, so it is unreliable; the likely cause is a race between "
     "threads, chance, or a variable without a value"},
});

}  // namespace

std::string name_of(Mistake mistake) {
  return kMistakes.at(static_cast<std::size_t>(mistake)).name;
}

Mistake parse_mistake(std::string_view text) {
  return static_cast<Mistake>(choose(text, names_in(kMistakes, &MistakeWords::name), "mistake"));
}

std::string describe(Mistake mistake) {
  return kMistakes.at(static_cast<std::size_t>(mistake)).description;
}

std::optional<Mistake> mistake_in(std::string_view hint) {
  for (std::size_t index = 0; index < kMistakes.size(); ++index) {
    if (hint.find(kMistakes[index].description) != std::string_view::npos)
      return static_cast<Mistake>(index);
  }
  return std::nullopt;
}

}  // namespace qb
