#include "exec/answer_log.hpp"

#include <algorithm>
#include <cstring>

namespace qb {
namespace {

// Followed in the log by its columns, and by its text, padded so that the next columns are aligned.
struct Entry {
  AnswerKind kind;
  std::uint32_t columns;
  std::uint64_t count;
  std::uint64_t call;
  std::uint64_t text_bytes;
};

std::size_t padding_after(std::size_t bytes) { return -bytes % sizeof(std::uint32_t); }

template <class Value>
std::string_view bytes_of(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

bool same(const Answer& left, const Answer& right) {
  return left.kind == right.kind && left.count == right.count && left.text == right.text &&
         std::ranges::equal(left.columns, right.columns);
}

}  // namespace

void AnswerLog::add(const Answer& answer) {
  // The log is mapped only when there is a second answer, so a lone large board is not held twice.
  if (!latest_) {
    const std::string_view log = written_.emplace(descriptor_).bytes();
    if (const auto last = read_answers(log.substr(latest_offset_)); !last.empty()) {
      latest_ = last.front();
    }
  }
  if (latest_ && same(*latest_, answer)) return;
  latest_.reset();
  latest_offset_ = written_->bytes().size();
  const Entry entry{answer.kind, static_cast<std::uint32_t>(answer.columns.size()), answer.count,
                    answer.call, answer.text.size()};
  write_all(descriptor_, bytes_of(std::span(&entry, 1)), "the answer log");
  write_all(descriptor_, bytes_of(answer.columns), "the answer log");
  answer.for_each_piece(
      [&](std::string_view piece) { write_all(descriptor_, piece, "the answer log"); });
  write_all(descriptor_, std::string(padding_after(answer.text.size()), ' '), "the answer log");
}

std::vector<Answer> read_answers(std::string_view log) {
  std::vector<Answer> answers;
  for (Entry entry{}; log.size() >= sizeof(entry);) {
    std::memcpy(&entry, log.data(), sizeof(entry));
    log.remove_prefix(sizeof(entry));
    if (log.size() / sizeof(std::uint32_t) < entry.columns) break;
    const std::span columns(reinterpret_cast<const std::uint32_t*>(log.data()), entry.columns);
    log.remove_prefix(columns.size_bytes());
    const std::size_t padded = entry.text_bytes + padding_after(entry.text_bytes);
    if (log.size() < padded) break;
    answers.push_back(
        {entry.kind, entry.count, columns, entry.call, log.substr(0, entry.text_bytes)});
    log.remove_prefix(padded);
  }
  return answers;
}

}  // namespace qb
