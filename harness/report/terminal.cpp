#include "report/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>

#include "io/console.hpp"
#include "io/files.hpp"
#include "text/escape.hpp"
#include "text/utf8.hpp"

namespace qb {
namespace {

constexpr std::size_t kGap = 2;
constexpr std::size_t kWidthOfAFile = 160;

class Renderer {
 public:
  std::string operator()(const Heading& heading) const {
    return painted(one_line(heading.text), "1") + "\n";
  }
  std::string operator()(const Paragraph& paragraph) const {
    return one_line(paragraph.text) + "\n";
  }
  std::string operator()(const Bullets& bullets) const {
    std::string text;
    for (const std::string& item : bullets.items) text += "- " + one_line(item) + "\n";
    return text;
  }
  std::string operator()(const Verbatim& verbatim) const { return printable(verbatim.text) + "\n"; }

  std::string operator()(const Figure& /*figure*/) const { return ""; }

  std::string operator()(const Table& whole) const {
    // A last column of text may wrap, and reads better so than cut off from its row.
    const bool splits = whole.columns.back().align == Align::kRight;
    std::string text;
    for (const Table& table : split_table(whole, widths_of(whole),
                                          splits ? (width_ != 0 ? width_ : kWidthOfAFile)
                                                 : std::numeric_limits<std::size_t>::max())) {
      const std::vector<std::size_t> widths = widths_of(table);
      std::vector<Cell> titles;
      titles.reserve(table.columns.size());
      for (const Column& column : table.columns) titles.push_back({column.title});
      if (!text.empty()) text += "\n";
      text += line(table, widths, titles);
      for (const std::vector<Cell>& row : table.rows) text += line(table, widths, row);
    }
    return text;
  }

 private:
  static std::vector<std::size_t> widths_of(const Table& table) {
    std::vector<std::size_t> widths;
    for (const Column& column : table.columns) {
      std::size_t width = display_width(one_line(column.title));
      for (const std::vector<Cell>& row : table.rows) {
        width = std::max(width, display_width(one_line(row[widths.size()].text)));
      }
      widths.push_back(width + kGap);
    }
    return widths;
  }

  std::string painted(const std::string& text, std::string_view code) const {
    return colour_ && !code.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
  }

  std::string line(const Table& table, const std::vector<std::size_t>& widths,
                   const std::vector<Cell>& cells) const {
    constexpr std::array kCodes{"", "1;32", "1;31", "2"};
    std::string text;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const std::string content = one_line(cells[index].text);
      const std::size_t spare = widths[index] - kGap - display_width(content);
      const std::size_t before = table.columns[index].align == Align::kRight ? spare : 0;
      text.append(before, ' ');
      text += painted(content, kCodes.at(static_cast<std::size_t>(cells[index].style)));
      text.append(spare - before + kGap, ' ');
    }
    return text.erase(text.find_last_not_of(' ') + 1) + "\n";
  }

  bool colour_ = wants_colour(STDOUT_FILENO);
  std::size_t width_ = terminal_width(STDOUT_FILENO);
};

}  // namespace

void print_document(const Document& document) {
  const Renderer renderer;
  std::string text;
  bool after_heading = true;
  for (const Block& block : document.blocks) {
    if (!after_heading) text += "\n";
    text += std::visit(renderer, block);
    after_heading = std::holds_alternative<Heading>(block);
  }
  show_progress("");
  print(text);
}

}  // namespace qb
