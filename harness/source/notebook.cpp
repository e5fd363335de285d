#include "source/notebook.hpp"

#include "model/json.hpp"
#include "util/error.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

constexpr const char* kShell = R"(import os, tempfile
os.environ["IPYTHONDIR"] = tempfile.gettempdir()
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
qbench_shell = InteractiveShell.instance(user_ns=globals(), config=Config({
    "HistoryManager": {"enabled": False}, "PlainTextFormatter": {"max_seq_length": 0}}))
qbench_shell.displayhook.write_output_prompt = lambda: None
qbench_shell.showtraceback = qbench_shell.showsyntaxerror = lambda *_, **__: None
)";

}  // namespace

std::string script_of_notebook(const std::string& notebook) try {
  // There is no network to install from, and no screen to draw on.
  static const Regex futile(R"((?m)^[%!] *(?:pip3?|conda|apt\S*|matplotlib)\b.*$)");
  std::string script = kShell;
  const Json parsed = parse_json(notebook, {"cells", "cell_type", "source"});
  for (const auto& cell : parsed.at("cells")) {
    if (cell.at("cell_type") != "code") continue;
    std::string code;
    for (const auto& line : cell.at("source")) code += line.get<std::string>();
    code = replace_all(replace_all(futile.replaced_in(code, ""), "\\", "\\\\"), "'''", "\\'\\'\\'");
    script += "qbench_shell.run_cell('''\\\n" + code + "\n''', store_history=True).raise_error()\n";
  }
  return script;
} catch (const Json::exception&) {
  throw UserError("this is no Jupyter notebook; save it again, or export it as a script");
}

}  // namespace qb
