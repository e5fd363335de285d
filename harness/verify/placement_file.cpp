#include "verify/placement_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "io/files.hpp"
#include "text/encoding.hpp"
#include "text/error.hpp"
#include "verify/breaches.hpp"
#include "verify/placement_text.hpp"

namespace qb {
namespace {

// The columns read so far, which are needed only to name the earlier queen of an attacking pair.
// Full blocks go to a temporary file, since a billion columns would take 4 GB.
class ColumnStore {
 public:
  void add(std::uint32_t column) {
    if (block_.size() == kBlockRows) spill();
    block_.push_back(column);
  }

  std::uint32_t column_of(std::uint32_t row) {
    const std::size_t block = row / kBlockRows;
    if (block == spilled_) return block_[row % kBlockRows];
    if (block != loaded_block_) {
      loaded_.resize(kBlockRows);
      if (pread(file_.get(), loaded_.data(), kBlockBytes,
                static_cast<off_t>(block * kBlockBytes)) != kBlockBytes) {
        fail_with_errno("read", kName);
      }
      loaded_block_ = block;
    }
    return loaded_[row % kBlockRows];
  }

 private:
  static constexpr std::size_t kBlockRows = 1 << 22;
  static constexpr std::size_t kBlockBytes = kBlockRows * sizeof(std::uint32_t);
  static constexpr const char* kName = "a temporary file in TMPDIR";

  void spill() {
    if (!file_) file_ = temporary_file();
    write_all(file_.get(), {reinterpret_cast<const char*>(block_.data()), kBlockBytes}, kName);
    block_.clear();
    ++spilled_;
  }

  std::vector<std::uint32_t> block_;
  Descriptor file_;
  std::size_t spilled_ = 0;
  std::vector<std::uint32_t> loaded_;
  std::optional<std::size_t> loaded_block_;
};

}  // namespace

PlacementReading check_placement(int descriptor, const std::string& name, const Problem& board) {
  const std::uint32_t most_rows = board.n;
  std::optional<std::string> breach;
  std::uint32_t first_column = 0;
  Decoder decoder;
  PlacementScanner scanner;
  BoardChecker checker;
  ColumnStore earlier;
  const auto scan = [&](std::string_view text) {
    try {
      return scanner.feed(text);
    } catch (const UserError& error) {
      throw UserError("{}:{}: {}", name, scanner.line(), error.what());
    }
  };
  const auto fits = [&](std::span<const std::uint32_t> columns) {
    return std::ranges::all_of(columns, [&](std::uint32_t column) {
      if (checker.rows() == most_rows) return false;
      if (checker.rows() == 0) first_column = column;
      if (!checker.is_invalid()) earlier.add(column);
      if (board.constraints && !breach) breach = breach_by(board, {checker.rows(), column});
      checker.add(column);
      return true;
    });
  };
  std::array<char, 1 << 16> buffer;
  for (bool more = true; more;) {
    const std::string_view bytes = read_some(descriptor, buffer, name);
    more = !bytes.empty();
    const std::string_view text = decoder.feed(bytes);
    if ((!text.empty() && !fits(scan(text))) || (!more && !fits(scan({})))) {
      return {false, most_rows + 1, std::nullopt, std::nullopt, first_column};
    }
  }
  return {scanner.says_none(), checker.rows(),
          checker.finish([&](std::uint32_t row) { return earlier.column_of(row); }), breach,
          first_column};
}

}  // namespace qb
