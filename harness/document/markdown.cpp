#include <fmt/format.h>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "document/document.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr std::size_t kMaxColumns = 16;

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : one_line(text)) {
    if (std::string_view("\\`*_[]|#~$").find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return replace_all(replace_all(replace_all(result, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::string as_markdown(const Heading& heading) {
  if (heading.is_folded)
    return "<details><summary>" + markup_safe(one_line(heading.text)) + "</summary>\n";
  return fmt::format("{:#<{}} {}\n", "", heading.level, escaped(heading.text));
}

std::string as_markdown(const Paragraph& paragraph) { return escaped(paragraph.text) + "\n"; }

std::string as_markdown(const Lead& lead) { return "**" + escaped(lead.text) + "**\n"; }

std::string as_markdown(const Bullets& bullets) {
  std::string text;
  for (const std::string& item : bullets.items) text += "- " + escaped(item) + "\n";
  return text;
}

// Indented, since no content can end such a block as it could a fenced one.
std::string as_markdown(const Verbatim& verbatim) {
  return "    " + replace_all(printable(verbatim.text), "\n", "\n    ") + "\n";
}

std::string as_markdown(const Figure& figure) {
  return figure.file.empty() ? ""
                             : fmt::format("![{}]({})\n", escaped(figure.caption), figure.file);
}

std::string as_markdown(const Cell& cell) {
  if (!cell.link.empty()) return fmt::format("[{}]({})", escaped(cell.text), url_of(cell));
  const bool strong = cell.style == Cell::Style::kBest || cell.style == Cell::Style::kBad;
  return strong && !cell.text.empty() ? "**" + escaped(cell.text) + "**"
                                      : escaped(plain_text(cell));
}

std::string as_markdown(const Table& whole) {
  std::string text;
  for (const Table& table :
       split_table(whole, std::vector<std::size_t>(whole.columns.size(), 1), kMaxColumns)) {
    text += text.empty() ? "|" : "\n|";
    for (const Column& column : table.columns) text += " " + escaped(column.title) + " |";
    text += "\n|";
    for (const Column& column : table.columns) {
      text += column.align == Align::kRight ? " ---: |" : " --- |";
    }
    for (const std::vector<Cell>& row : table.rows) {
      text += "\n|";
      for (const Cell& cell : row) text += " " + as_markdown(cell) + " |";
    }
    text += "\n";
  }
  return text;
}

}  // namespace

std::string to_markdown(const Document& document) {
  const auto text_of = [](const Block& block) {
    return std::visit([](const auto& each) { return as_markdown(each); }, block);
  };
  const std::string text = joined_blocks(document, text_of, "</details>\n\n");
  return text.substr(0, text.size() - 1);
}

std::map<std::string, std::string> charts_of(const Document& document) {
  std::map<std::string, std::string> files;
  for (const Block& block : document.blocks) {
    const Figure* figure = std::get_if<Figure>(&block);
    if (figure != nullptr && !figure->file.empty()) files[figure->file] = figure->svg;
  }
  return files;
}

}  // namespace qb
