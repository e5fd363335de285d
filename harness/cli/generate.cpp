#include "cli/completion.hpp"
#include "cli/help.hpp"
#include "cli/schema.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"

namespace qb {
namespace {

struct GeneratedFile {
  fs::path path;  // below share/
  std::string text;
};

// Without --out, the first of its files is printed.
struct GeneratedKind {
  std::string name;
  std::function<std::vector<GeneratedFile>()> files;
};

std::vector<GeneratedFile> man_pages(const Command& program, std::span<const Command> commands) {
  std::vector<GeneratedFile> pages{
      {"man/man1/qbench.1", man_page_for(program, program.name, commands)}};
  for (const Command& each : commands)
    pages.push_back({"man/man1/qbench-" + each.name + ".1",
                     man_page_for(each, program.name + " " + each.name)});
  return pages;
}

std::vector<GeneratedKind> generated_kinds(const Command& program,
                                           const std::vector<Command>& commands,
                                           const Form& config) {
  using Files = std::vector<GeneratedFile>;
  return {
      {"man", [&] { return man_pages(program, commands); }},
      {"bash",
       [&] {
         return Files{{"bash-completion/completions/qbench",
                       bash_completion(commands, suggestions(commands))}};
       }},
      {"zsh",
       [&] {
         const std::string script = zsh_completion(commands, suggestions(commands));
         // Debian's zsh looks only in the second place, for a package in /usr.
         return Files{{"zsh/site-functions/_qbench", script},
                      {"zsh/vendor-completions/_qbench", script}};
       }},
      {"schema", [&] {
         return Files{{"qbench/qbench.schema.json", config_schema(config, suggestions(commands))}};
       }}};
}

int generate(const Arguments& arguments, const std::vector<GeneratedKind>& kinds) {
  const std::vector<std::string> names = names_in(kinds, &GeneratedKind::name);
  const std::optional<std::string> folder = arguments.text("--out");
  if (!folder) arguments.required("KIND", "`qbench generate KIND`, with " + alternatives(names));
  const auto chosen = arguments.parsed(
      "KIND", [&](const std::string& text) { return choose(text, names, "kind"); });
  if (!folder) {
    print(kinds[*chosen].files().front().text);
    return kSuccess;
  }
  if (folder->empty()) throw UserError("--out is empty; name a folder");
  for (const GeneratedKind& kind :
       chosen ? std::span(kinds).subspan(*chosen, 1) : std::span(kinds)) {
    for (const GeneratedFile& file : kind.files()) {
      make_folder((*folder / file.path).parent_path());
      replace_file(*folder / file.path, file.text);
    }
  }
  return kSuccess;
}

}  // namespace

Command generate_command(const Command& program, const std::vector<Command>& commands,
                         const Form& config) {
  const std::vector<GeneratedKind> kinds = generated_kinds(program, commands, config);
  const std::vector<std::string> names = names_in(kinds, &GeneratedKind::name);
  return {.name = "generate",
          .summary = "Print the man page, a shell's completion, or the JSON Schema of a config",
          .options = {{"KIND", "", alternatives(names)},
                      {"--out", "DIR",
                       "Write the files of that kind, or of every kind, below a folder such as "
                       "~/.local/share"}},
          .run = [kinds](const Arguments& arguments) { return generate(arguments, kinds); },
          .suggestions = {{"KIND", names}}};
}

}  // namespace qb
