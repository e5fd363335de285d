#include "io/line_reader.hpp"

#include <array>

#include "text/error.hpp"

namespace qb {

LineReader::LineReader(const fs::path& path, std::size_t longest)
    : name_(path.string()), file_(open_for_reading(path)), longest_(longest) {}

std::optional<Line> LineReader::next() {
  std::size_t newline = buffer_.find('\n', used_);
  while (newline == std::string::npos) {
    buffer_.erase(0, std::exchange(used_, 0));
    if (buffer_.size() > longest_) {
      throw UserError("{}:{}: this line is longer than any that qbench writes; check the path",
                      name_, line_.number + 1);
    }
    std::array<char, 1 << 16> block;
    const std::string_view more = read_some(file_.get(), block, name_);
    if (more.empty()) break;
    buffer_ += more;
    newline = buffer_.find('\n', buffer_.size() - more.size());
  }
  if (used_ == buffer_.size()) return std::nullopt;
  line_.whole = newline != std::string::npos;
  line_.text = std::string_view(buffer_).substr(used_, newline - used_);
  const std::size_t length = line_.text.size() + (line_.whole ? 1 : 0);
  used_ += length;
  line_.end += length;
  if (++line_.number == 1 && line_.text.starts_with("\xEF\xBB\xBF")) line_.text.remove_prefix(3);
  if (line_.text.ends_with('\r')) line_.text.remove_suffix(1);
  return line_;
}

}  // namespace qb
