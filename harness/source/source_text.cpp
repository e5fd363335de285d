#include "source/source_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "source/notebook.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {

std::string read_source(const fs::path& file, const Language& language,
                        const std::string& encoding) {
  std::string text = read_file(file, kMaxSource);
  const bool is_notebook = extension_of(file) == "ipynb";
  const bool says_its_own = is_notebook || (language.declares_encoding &&
                                            language.declares_encoding->find_in(valid_utf8(text)));
  const bool is_encoded = !encoding.empty() && !says_its_own;
  with_context(file.filename(), [&] {
    if (is_encoded || has_byte_order_mark(text))
      text = decode_text(text, is_encoded ? encoding.c_str() : nullptr);
    if (is_notebook) text = script_of_notebook(text);
  });
  return language.remove ? language.remove->replaced_in(std::move(text), "") : text;
}

std::string code_of(const std::string& text) {
  static const Regex inert(R"("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//.*|/\*(?s:.*?)\*/)");
  return inert.replaced_in(valid_utf8(text), " ");
}

std::optional<std::string_view> site_function(std::string_view code) {
  // An answer to LeetCode 52 often has a helper with the name of that to 51, so the order matters.
  static const std::vector<Regex> definitions = [] {
    std::vector<Regex> all;
    for (const char* name : {"total_?n_?queens?", "solve_?n_?queens?", "solution",
                             "(?:count|get|find)?_?n_?queens?(?:_?(?:solutions|count))?|queens"})
      all.emplace_back(fmt::format(
          R"((?:(new|class|return|=|\.)\s*)?\b((?i:{}))\s*(?:=\s*(?:function\s*\w*\s*)?\(?|\()([^(){{}}]*))",
          name));
    return all;
  }();
  // A function whose first parameter has such a name is a step of the search.
  static const Regex step(
      R"((?i)^(?:self\s*,)?[^,]*\b(?:row|col|column|board|depth|level|index|idx|step|line|pos)\b)");
  static const Regex value(R"(^\s*(?:self\s*)?(?:$|[\d\["']))");
  for (const Regex& definition : definitions) {
    std::optional<std::string_view> found;
    definition.for_each_match(code, [&](const Regex::Match& match) {
      const bool is_assigned =
          match[0].find('=') < static_cast<std::size_t>(match[3].data() - match[0].data());
      const std::string_view after =
          code.substr(static_cast<std::size_t>(match[3].data() - code.data()), 200);
      const bool is_function =
          !is_assigned || match[0].find("function") != std::string_view::npos ||
          after.substr(0, after.find('\n')).find("=>") != std::string_view::npos;
      if (!found && match[1].empty() && match[2] != "Solution" && is_function &&
          !step.find_in(match[3]) && !value.find_in(match[3]))
        found = match[2];
    });
    if (found) return found;
  }
  return std::nullopt;
}

bool seems_to_take_input(std::string_view code) {
  static const Regex words(
      R"(\binput\s*\(|stdin|\.argv|\barg[sv]\s*\[\s*\w|readFileSync|(?i:readl(?:ine|n))|scanf|)"
      R"(\bcin\s*>>|System\.in|\bScan\w*\(|os\.Args|args\(\)|argparse|ifstream)");
  return words.find_in(code).has_value();
}

std::vector<std::string> incompatibilities_in(std::string_view text, std::string_view failure,
                                              const Language& language) {
  constexpr std::size_t kMaxLines = 10;
  std::vector<std::string> messages;
  for (const Incompatibility& each : language.incompatibilities) {
    if (!each.error.find_in(failure)) continue;
    std::vector<std::uint64_t> lines;
    for (const std::string_view sign : each.sign.find_all_in(text)) {
      if (lines.size() == kMaxLines) break;
      const auto line = static_cast<std::uint64_t>(
          1 + std::ranges::count(text.substr(0, offset_in(text, sign)), '\n'));
      if (lines.empty() || lines.back() != line) lines.push_back(line);
    }
    if (!lines.empty())
      messages.push_back(fill_in(
          each.message, {{"lines", (lines.size() > 1 ? "lines " : "line ") + ranges(lines)}}));
  }
  return messages;
}

std::string class_around(std::string_view code, std::string_view part) {
  static const Regex declaration(R"(\b(?:class|interface|enum|record)\s+([\w$[:^ascii:]]+))");
  std::vector<std::string> open;
  const std::string_view before =
      code.substr(0, static_cast<std::size_t>(part.data() - code.data()));
  for (std::size_t start = 0, end = 0;
       (end = before.find_first_of("{};", start)) != std::string_view::npos; start = end + 1) {
    if (before[end] == '{')
      open.emplace_back(declaration.find_in(before.substr(start, end - start)).value_or(""));
    if (before[end] == '}' && !open.empty()) open.pop_back();
  }
  std::erase(open, "");
  return join(open, "$");
}

std::string java_package_prefix(std::string_view code) {
  static const Regex package(R"((?m)^\s*package\s+([\w$[:^ascii:]]+(?:\.[\w$[:^ascii:]]+)*)\s*;)");
  const auto name = package.find_in(code);
  return name ? std::string(*name) + "." : "";
}

fs::path java_place(std::string_view code, const fs::path& file) {
  static const Regex declaration(
      R"(\bpublic\s+(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\s+([\w$[:^ascii:]]+))");
  // A compact source file gives its name to its class.
  static const Regex not_in_a_name(R"(^\d|[^\w$])");
  const fs::path folder = replace_all(java_package_prefix(code), ".", "/");
  for (const std::string_view name : declaration.find_all_in(code)) {
    if (class_around(code, name).empty()) return folder / (std::string(name) + ".java");
  }
  return folder / (not_in_a_name.replaced_in(valid_utf8(file.stem().string()), "_") + ".java");
}

std::string imports_in(std::string_view text) {
  static const Regex line(R"((?m)^.*\b(?:import|require|include|mod)\b.*$|^\s*"[\w./-]+"\s*$)");
  std::string imports;
  for (const std::string_view each : line.find_all_in(text)) imports.append(each).append("\n");
  return imports;
}

bool refers_to(std::string_view text, const fs::path& file) {
  const std::string stem = file.stem();
  const auto in_word = [&](std::size_t index) {
    return index < text.size() && (std::isalnum(text[index] & 0xFF) != 0 || text[index] == '_');
  };
  for (std::size_t at = 0; (at = text.find(stem, at)) != std::string_view::npos; ++at) {
    if (!in_word(at - 1) && !in_word(at + stem.size())) return true;
  }
  return false;
}

bool defines_a_plugin(std::string_view code) {
  static const Regex entry(R"(\b(?:QBENCH_PLUGIN|QBENCH_ENTRY|qbench_plugin_entry)\s*\()");
  return entry.find_in(code).has_value();
}

std::vector<fs::path> main_programs(const std::vector<fs::path>& files,
                                    const std::vector<Language>& languages,
                                    const std::string& encoding) {
  if (files.size() < 2) return files;
  std::map<fs::path, std::string> texts;
  std::string imports;
  for (const fs::path& file : files) {
    texts[file] = valid_utf8(read_source(file, *language_of(file, languages), encoding));
    imports += imports_in(texts[file]);
  }
  // The kinds of candidate, best first. A script has no main function, but reads N or is not
  // imported.
  std::array<std::vector<fs::path>, 4> kinds;
  for (const auto& [file, text] : texts) {
    const std::string stem = canonical(file.stem().string());
    if (trim(text).empty() || stem.starts_with("test-") || stem.ends_with("test")) continue;
    const std::optional<Regex>& main = language_of(file, languages)->main;
    const std::string code = code_of(text);
    if (main ? main->find_in(code).has_value() : seems_to_take_input(code))
      kinds[0].push_back(file);
    if (defines_a_plugin(code)) kinds[1].push_back(file);
    if (site_function(code)) kinds[2].push_back(file);
    if (!main && !refers_to(imports, file)) kinds[3].push_back(file);
  }
  const auto* best = std::ranges::find_if(kinds, [](const auto& each) { return !each.empty(); });
  return best != kinds.end() ? *best : files;
}

}  // namespace qb
