#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "document/document.hpp"
#include "util/files.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr std::size_t kGap = 2;
constexpr std::size_t kBelowTheRow = 2;  // an indent that no column has
constexpr std::size_t kWidthOfAFile = 160;

std::string ended(std::string line) { return line.erase(line.find_last_not_of(' ') + 1) + "\n"; }

class Renderer {
 public:
  Renderer(bool colour, std::size_t width) : colour_(colour), width_(width) {}

  std::string operator()(const Heading& heading) const {
    return painted(wrapped(one_line(heading.text), 0), "1") + "\n";
  }
  std::string operator()(const Paragraph& paragraph) const {
    return (paragraph.wraps ? narrow() : *this).wrapped(one_line(paragraph.text), 0) + "\n";
  }

  std::string operator()(const Lead& lead) const {
    return painted(narrow().wrapped(one_line(lead.text), 0), lead.is_bad ? "1;31" : "1") + "\n";
  }
  std::string operator()(const Bullets& bullets) const {
    std::string text;
    for (const std::string& item : bullets.items) text += "- " + wrapped(one_line(item), 2) + "\n";
    return text;
  }
  std::string operator()(const Verbatim& verbatim) const { return printable(verbatim.text) + "\n"; }

  std::string operator()(const Figure& /*figure*/) const { return ""; }

  std::string operator()(const Table& whole) const {
    // A last column of text may wrap, and reads better so than cut off from its row.
    const bool splits = whole.columns.back().align == Align::kRight;
    const std::size_t title_width = title_width_for(whole);
    std::string text;
    for (const Table& table : split_table(whole, widths_of(whole, title_width),
                                          splits ? (width_ != 0 ? width_ : kWidthOfAFile)
                                                 : std::numeric_limits<std::size_t>::max())) {
      const std::vector<std::size_t> widths = widths_of(table, title_width);
      if (!text.empty()) text += "\n";
      for (const std::vector<Cell>& titles : title_lines(table, widths))
        text += line(table, widths, titles);
      for (const std::vector<Cell>& row : table.rows) text += line(table, widths, row);
    }
    return text;
  }

 private:
  Renderer narrow() const {
    Renderer copy = *this;
    if (width_ == 0) copy.width_ = 80;
    return copy;
  }

  // At which the titles must break for the table to fit, or 0 if they need not.
  std::size_t title_width_for(const Table& table) const {
    constexpr std::size_t kNarrowest = 8;
    const auto fits = [&](std::size_t title_width) {
      const std::vector<std::size_t> widths = widths_of(table, title_width);
      return std::reduce(widths.begin(), widths.end()) - kGap <= narrow().width_;
    };
    if (!table.reflows || fits(0)) return 0;
    std::size_t title_width = 3 * kNarrowest;
    while (title_width > kNarrowest && !fits(title_width)) --title_width;
    return fits(title_width) || width_ != 0 ? title_width : 0;
  }

  // A title that is wider than its column takes several lines, of which the last ones are level.
  static std::vector<std::vector<Cell>> title_lines(const Table& table,
                                                    const std::vector<std::size_t>& widths) {
    std::vector<std::vector<Cell>> lines;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const std::vector<std::string> parts = split(
          Renderer(false, widths[column] - kGap).wrapped(one_line(table.columns[column].title), 0),
          '\n');
      while (lines.size() < parts.size()) lines.emplace(lines.begin(), widths.size());
      for (std::size_t part = 0; part < parts.size(); ++part)
        lines[lines.size() - parts.size() + part][column].text = parts[part];
    }
    return lines;
  }

  static std::vector<std::size_t> widths_of(const Table& table, std::size_t title_width) {
    std::vector<std::size_t> widths;
    for (const Column& column : table.columns) {
      std::size_t width = 0;
      const Renderer folder(false, title_width);
      for (const std::string& part : split(folder.wrapped(one_line(column.title), 0), '\n'))
        width = std::max(width, display_width(part));
      for (const std::vector<Cell>& row : table.rows) {
        width = std::max(width, display_width(one_line(plain_text(row[widths.size()]))));
      }
      widths.push_back(width + kGap);
    }
    return widths;
  }

  // Broken between words to fit the terminal, for text that starts `indent` columns in.
  std::string wrapped(const std::string& text, std::size_t indent) const {
    if (width_ == 0) return text;
    std::string lines;
    std::size_t column = indent;
    for (const std::string& word : split(text, ' ')) {
      if (column > indent && column + display_width(word) > width_) {
        lines.back() = '\n';
        lines.append(column = indent, ' ');
      }
      lines += word + " ";
      column += display_width(word) + 1;
    }
    return std::string(trim(lines));
  }

  // A last column of text wraps in its place if that leaves room to read, and else goes below its
  // row.
  std::size_t indent_of_last(const std::vector<std::size_t>& widths) const {
    constexpr std::size_t kNarrowest = 30;
    const std::size_t column = std::accumulate(widths.begin(), widths.end() - 1, std::size_t{0});
    return width_ == 0 || column + std::min(widths.back() - kGap, kNarrowest) <= width_
               ? column
               : kBelowTheRow;
  }

  std::string painted(const std::string& text, std::string_view code) const {
    return colour_ && !code.empty() && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", code, text)
                                                     : text;
  }

  std::string line(const Table& table, const std::vector<std::size_t>& widths,
                   const std::vector<Cell>& cells) const {
    constexpr std::array kCodes{"", "1;32", "1;31", "2"};
    std::string text;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const std::string content = one_line(plain_text(cells[index]));
      const char* const code = kCodes.at(static_cast<std::size_t>(cells[index].style));
      if (index + 1 == cells.size() && table.columns[index].align == Align::kLeft) {
        const std::size_t indent = indent_of_last(widths);
        if (indent == kBelowTheRow && !content.empty())
          text = ended(text) + std::string(indent, ' ');
        return ended(text + painted(wrapped(content, indent), code));
      }
      const std::size_t spare = widths[index] - kGap - display_width(content);
      const std::size_t before = table.columns[index].align == Align::kRight ? spare : 0;
      text.append(before, ' ');
      text += painted(content, code);
      text.append(spare - before + kGap, ' ');
    }
    return ended(text);
  }

  bool colour_;
  std::size_t width_;
};

std::string rendered(const Document& document, const Renderer& renderer) {
  std::string text;
  bool after_heading = true;

  for (const Block& block : document.blocks) {
    if (std::holds_alternative<Figure>(block)) continue;
    if (!after_heading) text += "\n";
    text += std::visit(renderer, block);
    after_heading = std::holds_alternative<Heading>(block);
  }
  return text;
}

}  // namespace

std::string to_text(const Document& document) { return rendered(document, {false, 0}); }

void print_document(const Document& document) {
  show_progress("");
  print(rendered(document, {wants_colour(STDOUT_FILENO), terminal_width(STDOUT_FILENO)}));
}

}  // namespace qb
