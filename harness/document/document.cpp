#include "document/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace qb {

Document::Document() = default;
Document::Document(Heading title) { add(std::move(title)); }
Document::Document(const Document&) = default;
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(const Document&) = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

void Document::add(Heading heading) { blocks.emplace_back(std::move(heading)); }
void Document::add(Lead lead) { blocks.emplace_back(std::move(lead)); }
void Document::add(Paragraph paragraph) { blocks.emplace_back(std::move(paragraph)); }
void Document::add(Bullets bullets) { blocks.emplace_back(std::move(bullets)); }
void Document::add(Table table) { blocks.emplace_back(std::move(table)); }
void Document::add(Verbatim verbatim) { blocks.emplace_back(std::move(verbatim)); }
void Document::add(Figure figure) { blocks.emplace_back(std::move(figure)); }

void Document::append(const Document& more) {
  for (const Block& block : more.blocks) blocks.push_back(block);
}

std::vector<Table> split_table(const Table& table, const std::vector<std::size_t>& widths,
                               std::size_t room) {
  std::vector<Table> parts;
  const auto append = [&](std::size_t column) {
    parts.back().columns.push_back(table.columns[column]);
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      parts.back().rows[row].push_back(table.rows[row][column]);
    }
  };
  std::size_t used = 0;
  for (std::size_t column = table.key_columns; column < table.columns.size(); ++column) {
    if (parts.empty() || used + widths[column] > room) {
      parts.push_back({{},
                       std::vector<std::vector<Cell>>(table.rows.size()),
                       table.key_columns,
                       table.reflows});
      used = 0;
      for (std::size_t key = 0; key < table.key_columns; ++key) {
        append(key);
        used += widths[key];
      }
    }
    append(column);
    used += widths[column];
  }
  return parts;
}

std::string plain_text(const Cell& cell) {
  if (cell.bar <= 0) return cell.text;
  constexpr double kEighths = 48;
  const long eighths = std::max(1L, std::lround(cell.bar * kEighths));
  std::string bar;
  for (long full = 0; full < eighths / 8; ++full) bar += "█";
  return bar + std::array{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}.at(
                   static_cast<std::size_t>(eighths % 8));
}

std::string url_of(const Cell& cell) {
  std::string url;
  for (const char letter : cell.link) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        byte < 128 && (std::isalnum(byte) != 0 || letter == '/' || letter == '.' || letter == '-');
    url += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return url;
}

void drop_empty_columns(Table& table, std::size_t kept) {
  for (std::size_t column = table.columns.size(); column-- > kept;) {
    const auto is_empty = [&](const auto& row) { return plain_text(row[column]).empty(); };
    if (!std::ranges::all_of(table.rows, is_empty)) continue;
    const auto offset = static_cast<std::ptrdiff_t>(column);
    table.columns.erase(table.columns.begin() + offset);
    for (std::vector<Cell>& row : table.rows) row.erase(row.begin() + offset);
  }
}

std::string joined_blocks(const Document& document,
                          const std::function<std::string(const Block&)>& text_of,
                          const std::string& fold_end) {
  std::string text;
  int open_fold = 0;  // its level
  for (const Block& block : document.blocks) {
    if (const auto* heading = std::get_if<Heading>(&block)) {
      if (open_fold >= heading->level) {
        text += fold_end;
        open_fold = 0;
      }
      if (heading->is_folded) open_fold = heading->level;
    }
    if (const std::string more = text_of(block); !more.empty()) text += more + "\n";
  }
  return open_fold > 0 ? text + fold_end : text;
}

}  // namespace qb
