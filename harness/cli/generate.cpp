#include "cli/completion.hpp"
#include "cli/help.hpp"
#include "cli/schema.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"

namespace qb {
namespace {

struct Generated {
  std::string kind;
  fs::path path;  // below share/
  std::string text;
};

std::vector<Generated> generated_files(const Command& program, std::span<const Command> commands,
                                       const Form& config) {
  const Suggestions words = suggestions();
  std::vector<Generated> files{
      {"man", "man/man1/qbench.1", man_page_for(program, program.name, commands)},
      {"bash", "bash-completion/completions/qbench", bash_completion(commands, words)},
      {"zsh", "zsh/site-functions/_qbench", zsh_completion(commands, words)},
      // Debian's zsh looks only here, for a package in /usr.
      {"zsh", "zsh/vendor-completions/_qbench", zsh_completion(commands, words)},
      {"schema", "qbench/qbench.schema.json", config_schema(config, words)}};
  for (const Command& each : commands)
    files.push_back({"man", "man/man1/qbench-" + each.name + ".1",
                     man_page_for(each, program.name + " " + each.name)});
  return files;
}

int generate(const Arguments& arguments, const std::vector<Generated>& files) {
  const std::vector<std::string> kinds{"man", "bash", "zsh", "schema"};
  const std::optional<std::string> folder = arguments.text("--out");
  if (!folder) arguments.required("KIND", "`qbench generate KIND`, with man, bash, zsh or schema");
  const auto kind = arguments.parsed(
      "KIND", [&](const std::string& text) { return kinds[choose(text, kinds, "kind")]; });
  if (!folder) {
    print(std::ranges::find(files, *kind, &Generated::kind)->text);
    return kSuccess;
  }
  if (folder->empty()) throw UserError("--out is empty; name a folder");
  for (const Generated& file : files) {
    if (kind.value_or(file.kind) != file.kind) continue;
    make_folder((*folder / file.path).parent_path());
    replace_file(*folder / file.path, file.text);
  }
  return kSuccess;
}

}  // namespace

Command generate_command(const Command& program, const std::vector<Command>& commands,
                         Form (*other_source)()) {
  return {"generate",
          "Print the man page, a shell's completion, or the JSON Schema of a config",
          {{"KIND", "", "man, bash, zsh or schema"},
           {"--out", "DIR",
            "Write the files of that kind, or of every kind, below a folder such as "
            "~/.local/share"}},
          [&program, &commands, other_source](const Arguments& arguments) {
            // An assignment has a second kind of entry under `sources`, which the engine does not
            // know.
            const Form other = other_source != nullptr ? other_source() : forms().source;
            Form config = forms().config;
            std::ranges::find(config.keys, "sources", &Key::name)->variant = &other;
            return generate(arguments, generated_files(program, commands, config));
          }};
}

}  // namespace qb
