// What a report says, apart from how it looks. All text is plain; each renderer escapes it.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace qb {

struct Heading {
  int level = 1;
  std::string text;
  bool is_folded = false;  // in the files, with all up to the next heading of its level
};

struct Paragraph {
  std::string text;
  bool wraps = false;  // at 80 columns, also where standard output is no terminal
};

// What the reader should see first.
struct Lead {
  std::string text;
  bool is_bad = false;
};

struct Bullets {
  std::vector<std::string> items;
};

struct Cell {
  enum class Style { kPlain, kBest, kBad, kMuted };

  std::string text = {};
  Style style = Style::kPlain;
  double bar = 0;         // up to 1: a bar of this length stands in place of text
  std::string link = {};  // a file, from the report's folder
};

enum class Align { kLeft, kRight };

struct Column {
  std::string title;
  Align align = Align::kLeft;
};

struct Table {
  std::vector<Column> columns = {};
  std::vector<std::vector<Cell>> rows = {};
  std::size_t key_columns = 1;  // those that name a row
  bool reflows = false;  // on a narrow page, a row takes several lines and nothing is cut off
};

// Text whose lines and spaces matter, such as a compiler's.
struct Verbatim {
  std::string text;
};

struct Figure {
  std::string caption;
  std::string svg;
  std::string file = {};  // relative to the report; empty for a figure that only HTML shows
  std::string html = {};  // a chart with a legend that can be clicked
};

using Block = std::variant<Heading, Lead, Paragraph, Bullets, Table, Verbatim, Figure>;

// Its members are defined in document.cpp, since copying and moving a Block is slow to compile.
struct Document {
  Document();
  explicit Document(Heading title);
  Document(const Document&);
  Document(Document&&) noexcept;
  Document& operator=(const Document&);
  Document& operator=(Document&&) noexcept;
  ~Document();

  void add(Heading heading);
  void add(Lead lead);
  void add(Paragraph paragraph);
  void add(Bullets bullets);
  void add(Table table);
  void add(Verbatim verbatim);
  void add(Figure figure);
  void append(const Document& more);

  std::vector<Block> blocks;
};

// Cuts a table into several whose widths add up to at most `room`, each with the key columns.
std::vector<Table> split_table(const Table& table, const std::vector<std::size_t>& widths,
                               std::size_t room);

// The cell's text, or its bar in block characters.
std::string plain_text(const Cell& cell);

// The cell's link as a relative URL.
std::string url_of(const Cell& cell);

// Keeps the first so many columns in any case.
void drop_empty_columns(Table& table, std::size_t kept = 2);

// Joins the blocks' texts, and puts `fold_end` where each fold ends.
std::string joined_blocks(const Document& document,
                          const std::function<std::string(const Block&)>& text_of,
                          const std::string& fold_end);

std::string to_markdown(const Document& document);
// The files that the Markdown links to, by their paths.
std::map<std::string, std::string> charts_of(const Document& document);
std::string to_html(const Document& document);
// As on a terminal without colours.
std::string to_text(const Document& document);
// Writes to standard output, fitted to the terminal if that is one.
void print_document(const Document& document);

}  // namespace qb
