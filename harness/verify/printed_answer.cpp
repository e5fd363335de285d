#include "verify/printed_answer.hpp"

#include <charconv>

#include "text/encoding.hpp"
#include "text/error.hpp"
#include "text/escape.hpp"
#include "text/words.hpp"
#include "verify/placement_text.hpp"

namespace qb {
namespace {

template <class Number>
bool read_all_of(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

std::uint64_t read_count(std::string_view text) {
  if (std::uint64_t count = 0; read_all_of(text, count)) return count;
  // A negative count is wrong, but can still be recognised as one that wrapped.
  if (std::int64_t count = 0; read_all_of(text, count)) return static_cast<std::uint64_t>(count);
  throw UserError("printed {}, which is not a count; print one whole number and nothing else",
                  quote(text));
}

}  // namespace

Answer read_printed_answer(std::string_view output, Task task,
                           std::vector<std::uint32_t>& columns) {
  const std::string decoded = decode_text(output);
  const std::string_view text = trim(decoded);
  if (text.empty())
    throw UserError("printed nothing; print the answer to standard output{}",
                    task == Task::kFind ? ", or -1 if there is no solution" : "");
  if (task == Task::kCount) return {Answer::Kind::kCount, read_count(text)};
  PlacementScanner scanner;
  for (const std::string_view piece : {text, std::string_view()}) {
    const auto more = at("its output is no placement", [&] { return scanner.feed(piece); });
    columns.insert(columns.end(), more.begin(), more.end());
  }
  return scanner.says_none() ? Answer{Answer::Kind::kNone}
                             : Answer{Answer::Kind::kBoard, 0, columns};
}

}  // namespace qb
