#include "io/line_reader.hpp"

#include <algorithm>
#include <array>

#include "text/error.hpp"

namespace qb {

LineReader::LineReader(const fs::path& path, std::size_t longest)
    : name_(path.string()), file_(open_for_reading(path)), longest_(longest) {}

bool LineReader::read_more() {
  buffer_.erase(0, std::exchange(used_, 0));
  if (buffer_.size() > longest_) {
    throw UserError("{}:{}: this line is longer than any that qbench writes; check the path", name_,
                    line_.number + 1);
  }
  std::array<char, 1 << 16> block;
  const std::string_view more = read_some(file_.get(), block, name_);
  buffer_ += more;
  return !more.empty();
}

std::optional<Line> LineReader::next() {
  const auto rest = [this] { return std::string_view(buffer_).substr(used_); };
  std::size_t length = 0;
  do {
    const std::string_view unseen = rest().substr(length);
    length += static_cast<std::size_t>(
        std::ranges::find_if(unseen, [](char each) { return each == '\n' || each == '\r'; }) -
        unseen.begin());
  } while (length + 2 > rest().size() && read_more());  // until both bytes of a CRLF would be there
  if (rest().empty()) return std::nullopt;

  line_.whole = length < rest().size();
  line_.text = rest().substr(0, length);
  if (line_.whole) length += rest().substr(length).starts_with("\r\n") ? 2U : 1U;
  used_ += length;
  line_.end += length;
  if (++line_.number == 1 && line_.text.starts_with("\xEF\xBB\xBF")) line_.text.remove_prefix(3);
  return line_;
}

}  // namespace qb
