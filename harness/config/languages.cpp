#include "config/languages.hpp"

#include <algorithm>
#include <set>

#include "config/values.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr const char* kBuiltIn =
#include "languages.inc"
    ;

// A row with the name of a built-in one starts as a copy of it.
Language read_language(const Node& node, const std::vector<Language>& known) {
  const Section section(node, forms().language);
  const std::string name = canonical(section.require("name", "ruby").parsed(parse_name));
  const auto twin = std::ranges::find(known, name, &Language::name);
  Language language = twin != known.end() ? *twin : Language{name};
  if (twin == known.end()) {
    section.require("extensions", "[rb]");
    section.require("run", "[ruby, \"{file}\"]");
  }

  for (const auto& [key, list] :
       {std::pair("extensions", &language.extensions), {"headers", &language.headers}}) {
    if (section.find(key) == nullptr) continue;
    *list = names_in(section.items(key),
                     [](const Node& each) { return extension_of("a." + each.scalar()); });
  }
  for (const auto& [key, list] : {std::pair("dialects", &language.dialects),
                                  {"manifests", &language.manifests},
                                  {"debug", &language.debug},
                                  {"environment", &language.environment},
                                  {"driver_variants", &language.driver_variants}}) {
    if (const Node* items = section.find(key)) *list = names_in(items->some_items(), &Node::scalar);
  }
  if (const Node* line = section.find("run")) language.run = read_command_line(*line, "");
  if (const Node* steps = section.find("build")) language.build = read_build(*steps, "");
  if (const Node* steps = section.find("plugin")) language.plugin = read_build(*steps, "");
  // The built-in row's version would be that of another compiler.
  if (section.find(language.build.empty() ? "run" : "build") != nullptr)
    language.version = language.locate = {};
  if (const Node* line = section.find("locate")) language.locate = read_command_line(*line, "");
  if (section.find("build") != nullptr) language.warnings.clear();
  if (const Node* line = section.find("warnings")) language.warnings = read_command_line(*line, "");
  if (const Node* line = section.find("version")) language.version = read_command_line(*line, "");

  const auto regex = [](const std::string& text) { return Regex(text); };
  section.read("main", language.main, regex);
  section.read("no_exit_code", language.no_exit_code, regex);
  section.read("remove", language.remove, regex);
  section.read("driver_removes", language.driver_removes, regex);
  section.read("declares_encoding", language.declares_encoding, regex);
  for (const Node& item : section.items("excuses")) {
    const Section excuse(item, forms().excuse);
    language.incompatibilities.push_back(
        {excuse.find("if") != nullptr ? excuse.find("if")->parsed(regex) : Regex(R"((?s)\A.)"),
         excuse.require("error", "No such file").parsed(regex),
         excuse.require("say", "it needs Windows").scalar()});
  }
  section.read("package", language.package, std::identity());
  section.read("driver", language.driver, std::identity());
  section.read("method", language.method, std::identity());
  return language;
}

}  // namespace

std::vector<Language> read_languages(std::span<const Node> rows) {
  static const std::vector<Language> built_in = [] {
    const Node table = parse_yaml(kBuiltIn, "languages.yaml");
    std::vector<Language> all;
    for (const Node& row : table.items()) all.push_back(read_language(row, {}));
    return all;
  }();
  std::vector<Language> languages = built_in;
  for (const Node& row : rows) languages.insert(languages.begin(), read_language(row, languages));
  return languages;
}

BuildChoice parse_build_choice(const std::string& text, const std::vector<Language>& languages) {
  static const Regex prefix(R"(^\s*([A-Za-z][\w+#-]*)\s*:)");
  const auto name = prefix.find_in(text);
  if (!name) return {"", text};
  const std::vector<std::string> names = names_in(languages, &Language::name);
  const Language* by_extension = language_of("a." + std::string(*name), languages);
  const bool is_a_name = std::ranges::count(names, canonical(*name)) != 0;
  return {by_extension != nullptr && !is_a_name ? by_extension->name
                                                : names[choose(*name, names, "language")],
          std::string(trim(text.substr(text.find(':') + 1)))};
}

BuildChoice parse_compiler(const std::string& text, const std::vector<Language>& languages) {
  BuildChoice choice = parse_build_choice(text, languages);
  if (choice.language.empty() || choice.value.empty())
    throw UserError("{} must name a language and a program, as in c++:clang++ or python:pypy3",
                    quote(text));
  return choice;
}

}  // namespace qb
