#include "counting/sums.hpp"

#include <fmt/format.h>

#include "counting/checkpoint_line.hpp"
#include "counting/sharing.hpp"
#include "io/console.hpp"
#include "io/line_reader.hpp"
#include "text/error.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

constexpr std::size_t kLongestLine = 1 << 20;

std::string describe(const Scheme& scheme) {
  return fmt::format("N = {} by {}, scheme {} of {} units", scheme.n, scheme.solver, scheme.name,
                     scheme.units);
}

void add_part(const Fields& fields, Sums& sums) {
  const Part part = parse_part(fields.text("part"));
  std::set<std::uint64_t>& finished = sums.finished_parts[part.count];
  if (fields.text("state") == "finished") finished.insert(part.index);
}

void add_unit(const Fields& fields, const std::string& place, Sums& sums) {
  const UnitSum sum{fields.number<std::uint64_t>("unit"), fields.number<std::uint64_t>("sum"),
                    fields.number<double>("seconds"), fields.text("note")};
  if (sum.unit >= sums.scheme->units)
    throw UserError("the count has no unit {}; delete this line", sum.unit);
  const StoredSum& first = sums.units.try_emplace(sum.unit, sum, place).first->second;
  if (first.value.sum == sum.sum) return;
  throw BadResult(
      "unit {} has the sum {} at {}, but {} at {}; delete both lines and count it again", sum.unit,
      first.value.sum, first.place, sum.sum, place);
}

}  // namespace

std::uint64_t Sums::read(const fs::path& file) {
  LineReader reader(file, kLongestLine);
  std::string header;
  std::uint64_t whole_bytes = 0;
  while (const auto line = reader.next()) {
    // Where files were joined, a header may follow the torn end of the file before.
    const std::size_t mark =
        header.empty() ? std::string_view::npos : line->text.find(kCheckpointMark);
    const std::string_view text =
        trim(line->text.substr(mark == std::string_view::npos ? 0 : mark));
    const Fields fields(text);
    const std::string place = fmt::format("{}:{}", file.string(), line->number);
    const bool is_header = text.starts_with(kCheckpointMark) || kCheckpointMark.starts_with(text);
    if (!line->whole && (is_header || !header.empty()) && !fields.has_a_checksum()) {
      log_info(place + ": this last line was cut short, and is left out");
      break;
    }
    if (!header.empty() || !text.empty()) whole_bytes = line->end;
    if (text.empty()) continue;
    at(place, [&] {
      if (is_header) {  // again, where files were joined
        const Scheme found = scheme_in(fields);
        if (scheme.value_or(found) != found)
          throw UserError(
              "this is a count of {}, and not of {}; keep each count in files of its own",
              describe(found), describe(*scheme));
        scheme = found;
        header = text;
      } else if (header.empty()) {
        throw UserError(
            "this is not a qbench checkpoint; name a file that `qbench count --checkpoint` wrote, "
            "or a new one");
      } else if (!fields.is_sealed(header)) {
        throw UserError(
            "this line is damaged, as its checksum is wrong; delete it, and its unit will be "
            "counted again");
      } else if (text.starts_with("part=")) {
        add_part(fields, *this);
      } else {
        add_unit(fields, place, *this);
      }
    });
  }
  return whole_bytes;
}

}  // namespace qb
