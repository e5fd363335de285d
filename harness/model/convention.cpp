#include "model/convention.hpp"

#include <fmt/format.h>

#include <vector>

#include "util/error.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::vector<std::string> notation_names() {
  return {"columns",       "column-lines", "grid",    "chess",     "pairs",
          "numbered-grid", "drawing",      "pattern", "grid-lines"};
}

std::string describe_notation(const Notation& notation) {
  switch (notation.kind) {
    case Notation::Kind::kGrid:
    case Notation::Kind::kGridLines:
      return fmt::format("a grid of '{}' and '{}'", notation.queen, notation.empty);
    case Notation::Kind::kChess:
      return "chess squares";
    case Notation::Kind::kNumberedGrid:
      return "a grid with numbered queens";
    case Notation::Kind::kDrawing:
      return fmt::format("a drawing with '{}' for a queen", notation.queen);
    case Notation::Kind::kPairs:
    case Notation::Kind::kPattern:
      return fmt::format("rows and columns from {}", notation.base);
    default:
      return fmt::format("columns from {}", notation.base);
  }
}

}  // namespace

std::vector<std::string> input_names() {
  return {"stdin", "argument", "file", "cases", "until-zero", "function", "fixed"};
}
std::vector<std::string> output_names() { return {"count", "board", "boards", "last-board"}; }

std::string name_of(Input input) { return input_names()[static_cast<std::size_t>(input)]; }
std::string name_of(Output output) { return output_names()[static_cast<std::size_t>(output)]; }
std::string name_of(Notation::Kind kind) {
  return notation_names()[static_cast<std::size_t>(kind)];
}

Input parse_input(std::string_view text) {
  return static_cast<Input>(choose(text, input_names(), "input"));
}

Output parse_output(std::string_view text) {
  return static_cast<Output>(choose(text, output_names(), "output"));
}

std::vector<std::string> parse_arguments(std::string_view text) {
  static const Regex word(R"(\S+)");
  static const Regex placeholder(R"(\{(\w+)\})");
  for (const std::string_view name : placeholder.find_all_in(text)) {
    if (name != "n" && name != "threads" && name != "seed")
      throw UserError("{{{}}} is no placeholder; use {{n}}, {{threads}} or {{seed}}", name);
  }
  return names_in(word.find_all_in(text), std::identity());
}

bool passes_n(const std::vector<std::string>& arguments) {
  return join(arguments, " ").find("{n}") != std::string::npos;
}

Notation::Kind parse_notation(std::string_view text) {
  return static_cast<Notation::Kind>(choose(text, notation_names(), "notation"));
}

std::string describe(const Convention& convention) {
  const std::vector<std::string> inputs{"reads N from standard input",
                                        passes_n(convention.arguments)
                                            ? "takes N among its arguments"
                                            : "takes N as its first argument",
                                        "reads N from input.txt",
                                        "reads a number of cases and then N",
                                        "reads sizes until a 0",
                                        "is a function of N",
                                        fmt::format("is fixed at N = {}", convention.fixed_n)};
  const std::string start =
      inputs[static_cast<std::size_t>(convention.input)] +
      (convention.input == Input::kFunction ? ", and returns " : ", and prints ");
  if (convention.output == Output::kCount) return start + "the count";
  const std::vector<std::string> outputs{"", "a board", "every board", "a final board"};
  const auto& second = convention.second_notation;
  return fmt::format("{}{} as {}{}{}", start, outputs[static_cast<std::size_t>(convention.output)],
                     describe_notation(convention.notation),
                     second ? " and as " + describe_notation(*second) : "",
                     convention.has_total() ? ", with a total" : "");
}

std::string flags_for(const Convention& convention) {
  std::string flags = "--input " + name_of(convention.input);
  if (convention.input == Input::kFixed) flags += fmt::format(" --n {}", convention.fixed_n);
  if (const std::string words = join(convention.arguments, " "); !words.empty())
    flags += (words.starts_with('-') ? " --arguments=" : " --arguments ") + shell_word(words);
  flags += " --output " + name_of(convention.output);
  const bool goes_without_saying =
      convention.pattern.empty() ||
      (convention.output == Output::kCount && convention.pattern == kBarePattern);
  return goes_without_saying ? flags : flags + " --pattern " + shell_word(convention.pattern);
}

std::string standard_input(const Convention& convention, const std::vector<std::uint32_t>& sizes) {
  const Input input = convention.input;
  if (input == Input::kArgument || input == Input::kFile) return "";
  std::string text = input == Input::kCases ? fmt::format("{}\n", sizes.size()) : "";
  for (const std::uint32_t n : sizes) text += fmt::format("{}\n", n);
  return text + (input == Input::kUntilZero ? "0\n" : convention.waits ? "n\n" : "");
}

}  // namespace qb
