#include "queens/answers_file.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <set>
#include <utility>

#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/parse.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

struct SheetRow {
  std::uint64_t line = 1;
  std::vector<std::string> cells = {};  // trimmed
};

constexpr std::size_t kMaxAnswers = 64 << 20;

// What libcsv's callbacks fill. They only collect, since no exception may pass through C.
struct Sheet {
  std::vector<SheetRow> finished;
  SheetRow row;
  std::uint64_t line = 1;
};

void add_cell(void* start, std::size_t size, void* context) {
  constexpr std::size_t kMaxCells = 1 << 14;
  Sheet& sheet = *static_cast<Sheet*>(context);
  const std::string_view cell(static_cast<char*>(start), size);
  sheet.line += static_cast<std::uint64_t>(std::ranges::count(cell, '\n'));
  if (sheet.row.cells.size() < kMaxCells) sheet.row.cells.emplace_back(trim(cell));
}

void end_row(int /*terminator*/, void* context) {
  Sheet& sheet = *static_cast<Sheet*>(context);
  SheetRow row = std::exchange(sheet.row, {++sheet.line});
  if (!std::ranges::all_of(row.cells, &std::string::empty))
    sheet.finished.push_back(std::move(row));
}

// Hands each row that is not blank to `visit`. Stops at a row with a quoted cell that does not end
// in its closing quote, and returns that row's line.
std::optional<std::uint64_t> for_each_row(std::string_view text, unsigned char separator,
                                          const std::function<void(const SheetRow&)>& visit) {
  constexpr std::size_t kPiece = 1 << 16;  // so that few rows are held at a time
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  Sheet sheet;
  const auto feed = [&](std::string_view piece) {
    const std::size_t used =
        csv_parse(&parser, piece.data(), piece.size(), add_cell, end_row, &sheet);
    if (csv_error(&parser) == CSV_ENOMEM) throw std::bad_alloc();
    for (const SheetRow& row : std::exchange(sheet.finished, {})) visit(row);
    return used;
  };
  while (!text.empty()) {
    const std::size_t used = feed(text.substr(0, kPiece));
    text.remove_prefix(used);
    if (used == kPiece || text.empty()) continue;
    if (parser.quoted != 0) return sheet.row.line;
    // CSV_STRICT also stops at a quote within a plain cell, as in `5" board`, which is harmless.
    csv_set_opts(&parser, CSV_REPALL_NL);
    text.remove_prefix(feed("\""));
    csv_set_opts(&parser, CSV_STRICT | CSV_REPALL_NL);
  }
  feed("\n");
  return parser.quoted != 0 ? std::optional(sheet.row.line) : std::nullopt;
}

using Header = std::map<std::string, std::size_t>;

// Empty unless the row is a header.
Header header_in(const SheetRow& row, const fs::path& file) {
  Header header;
  std::string repeated;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string title = canonical(row.cells[column]);
    for (const std::string name : {"instance", "diagonals", "solvable", "count"}) {
      const bool is_named = title == name || title == name + "s" || title + "s" == name;
      if (is_named && !header.emplace(name, column).second) repeated = name;
    }
  }
  if (!header.contains("instance") || (!header.contains("solvable") && !header.contains("count")))
    return {};
  if (!repeated.empty())
    throw UserError("{}:{}: two columns are named '{}'; keep one", file.string(), row.line,
                    repeated);
  return header;
}

void check_length(const SheetRow& row, const Header& header, unsigned char separator) {
  if (row.cells.size() <= header.at(header.contains("solvable") ? "solvable" : "count"))
    throw UserError("the row has too few cells; give one for each column of the header");
  const std::size_t count = header.contains("count") ? header.at("count") : row.cells.size();
  if (separator == ',' && count + 1 < row.cells.size() && all_digits(row.cells[count + 1]) &&
      looks_like_digit_groups(row.cells[count], row.cells[count + 1]) &&
      std::ranges::count(header, count + 1, &Header::value_type::second) == 0)
    throw UserError(
        "the comma in {0},{1} may separate thousands or two cells; write {0}{1}, or make the count "
        "the last column",
        row.cells[count], row.cells[count + 1]);
}

// As in 1.34E+04, which shows only three of its five digits.
bool is_rounded(const std::string& number) {
  const std::size_t mark = number.find_first_of("eE");
  if (mark == std::string::npos) return false;
  const std::size_t decimals = mark - std::min(number.find('.'), mark - 1) - 1;
  return decimals < std::strtoull(number.c_str() + mark + 1, nullptr, 10);
}

// A spreadsheet saves a count as it shows it, which may be 14,200 or 14.200 or 14 200.
std::string without_grouping(std::string number) {
  static const Regex grouped(R"(^[1-9]\d{0,2}(?:[,.' \x{202F}]\d{3})+$)");
  if (grouped.find_in(number))
    std::erase_if(number, [](char each) { return each < '0' || each > '9'; });
  return number;
}

AnswersRow answer_in(const std::function<std::string(const char*)>& cell, std::uint64_t line) {
  const auto whole = [&](const char* name) {
    return cell(name).empty() ? std::nullopt : std::optional(with_context(name, [&] {
      return parse_uint(without_grouping(cell(name)));
    }));
  };
  if (is_rounded(cell("count")))
    throw UserError(
        "count: a spreadsheet has rounded {}; format the column as text, and enter every digit",
        quote(cell("count")));
  AnswersRow answer{whole("diagonals"), {whole("count")}, line};
  ExpectedAnswer& expected = answer.expected;
  if (expected.count) expected.solvable = *expected.count > 0;
  if (cell("solvable").empty()) return answer;
  const bool solvable = with_context("solvable", [&] { return parse_boolean(cell("solvable")); });
  if (expected.solvable == !solvable)
    throw UserError("'solvable' and 'count' contradict each other; correct one");
  expected.solvable = solvable;
  return answer;
}

void add(const AnswersRow& answer, std::vector<AnswersRow>& known) {
  const auto twin = std::ranges::find(known, answer.diagonals, &AnswersRow::diagonals);
  if (twin == known.end()) return known.push_back(answer);
  if (twin->expected.count != answer.expected.count ||
      twin->expected.solvable != answer.expected.solvable) {
    throw UserError("line {} gives another answer for this instance; keep one", twin->line);
  }
}

}  // namespace

AnswersFile::AnswersFile(const fs::path& file, const std::vector<fs::path>& instances)
    : folder_(fs::weakly_canonical(fs::absolute(file).parent_path())) {
  const std::string bytes = read_file(file, kMaxAnswers);
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw UserError("{} is a workbook; save the table as CSV", file.string());
  const std::string text = with_context(file.string(), [&] { return decode_pasted_text(bytes); });
  std::set<std::string> wanted;
  for (const fs::path& each : instances) wanted.insert(composed(each.filename().string()));
  const auto is_wanted = [&](const std::string& name) {
    return wanted.contains(composed(name.substr(name.find_last_of("/\\") + 1)));
  };
  std::string other_remedy;
  // The separator is the one that yields a header. Rows above that are titles.
  for (const unsigned char separator : std::array<unsigned char, 3>{',', ';', '\t'}) {
    Header header;
    const auto bad_quote = for_each_row(text, separator, [&](const SheetRow& row) {
      if (header.empty()) {
        header = header_in(row, file);
        return;
      }
      const auto cell = [&](const char* name) {
        return header.contains(name) && header[name] < row.cells.size() ? row.cells[header[name]]
                                                                        : "";
      };
      if (row.cells.front().starts_with('#')) return;
      with_context(fmt::format("{}:{}", file.string(), row.line), [&] {
        if (cell("instance").empty())
          throw UserError("the row names no instance; fill it in, or remove the row");
        check_length(row, header, separator);
        AnswersRow answer = answer_in(cell, row.line);
        if (!is_wanted(cell("instance"))) return;
        answer.expected.source = fmt::format("{}:{}", file.filename().string(), row.line);
        add(answer,
            rows_[fs::path(composed(replace_all(cell("instance"), "\\", "/"))).lexically_normal()]);
      });
    });
    if (bad_quote) other_remedy = fmt::format(", or correct the quotes in line {}", *bad_quote);
    if (header.empty()) continue;
    if (!bad_quote) return;
    throw UserError(
        "{}:{}: a quote is never closed, or text follows it; put the whole cell in quotes, and "
        "double each quote inside it",
        file.string(), *bad_quote);
  }
  throw UserError(
      "{}:1: there is no header; start the table with the row instance,diagonals,solvable{}",
      file.string(), other_remedy);
}

std::vector<AnswersRow> AnswersFile::about(const fs::path& instance, bool name_is_unique) const {
  const fs::path whole =
      fs::weakly_canonical(fs::absolute(instance).parent_path()) / instance.filename();
  std::error_code unreadable;
  const bool by_name = name_is_unique && !fs::exists(folder_ / whole.filename(), unreadable);
  for (const fs::path& name :
       {whole.lexically_relative(folder_), whole, by_name ? whole.filename() : whole}) {
    if (const auto found = rows_.find(composed(name.string())); found != rows_.end())
      return found->second;
  }
  return {};
}

}  // namespace qb
