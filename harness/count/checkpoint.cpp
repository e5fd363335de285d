#include "count/checkpoint.hpp"

#include <charconv>

#include "exec/machine.hpp"
#include "util/checksum.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// One line of a checkpoint: words of the form key=value, and then a checksum.
// docs/long-counts.md describes the format.
// The first word of a header.
constexpr std::string_view kCheckpointMark = "qbench-checkpoint";

class Fields {
 public:
  explicit Fields(std::string_view line) : line_(line) {}

  bool checksum_matches(const std::string& header) const;

  // Whether the line has a checksum of the full length, even a wrong one.
  bool has_a_checksum() const;

  std::string text(const std::string& key) const;

  template <class Number>
  Number number(const std::string& key) const {
    const std::string digits = text(key);
    Number value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
  }

 private:
  std::string_view line_;
};

constexpr int kFormat = 1;

// `text` with its checksum. That covers the header too, so a line from another count is noticed.
std::string with_checksum(const std::string& header, const std::string& text) {
  return text + " check=" + checksum_of(header + text);
}

bool Fields::checksum_matches(const std::string& header) const {
  return line_ == with_checksum(header, std::string(line_.substr(0, line_.rfind(" check="))));
}

bool Fields::has_a_checksum() const {
  // After a power cut, a file may end in zeros.
  const std::size_t found = line_.find(" check=");
  return found != std::string_view::npos &&
         line_.substr(found, line_.find('\0', found) - found).size() >=
             with_checksum("", "").size();
}

std::string Fields::text(const std::string& key) const {
  for (const std::string& word : split(line_, ' ')) {
    if (word.starts_with(key + "=")) return word.substr(key.size() + 1);
  }
  return "";
}

std::string header_of(const Scheme& scheme) {
  return with_checksum(
      "", fmt::format("{} format={} n={} solver={} scheme={} units={} divisor={}", kCheckpointMark,
                      kFormat, scheme.n, scheme.solver, scheme.name, scheme.units, scheme.divisor));
}

// Throws a UserError for a header that is damaged or too new.
Scheme scheme_in(const Fields& fields) {
  if (const int format = fields.number<int>("format"); format > kFormat) {
    throw UserError(
        "this is checkpoint format {}, and this qbench reads format {}; use a newer qbench", format,
        kFormat);
  }
  const Scheme scheme{fields.number<std::uint32_t>("n"), fields.text("solver"),
                      fields.text("scheme"), fields.number<std::uint64_t>("units"),
                      fields.number<std::uint32_t>("divisor")};
  if (!fields.checksum_matches("") || scheme.divisor == 0)
    throw UserError(
        "the header is damaged; restore it from a copy, or from another part of this count");
  return scheme;
}

constexpr std::size_t kMaxLine = 1 << 20;

std::string describe(const Scheme& scheme) {
  return fmt::format("N = {} by {}, scheme {} of {} units", scheme.n, scheme.solver, scheme.name,
                     scheme.units);
}

std::string remedy_for_other(const Scheme& found, const Scheme& wanted) {
  if (found.n != wanted.n || found.solver != wanted.solver || found.name == wanted.name)
    return "keep each count in files of its own";
  return fmt::format(
      "count every part in one scheme: move the files of the newer one away, and count their parts "
      "again with --scheme {}",
      std::min(found.name, wanted.name));
}

void add_part(const Fields& fields, Sums& sums) {
  const Part part = parse_part(fields.text("part"));
  std::set<std::uint64_t>& finished = sums.finished_parts[part.count];
  if (fields.text("state") == "finished") finished.insert(part.index);
}

void add_unit(const Fields& fields, const std::string& place, Sums& sums) {
  const UnitSum sum{fields.number<std::uint64_t>("unit"),
                    fields.number<std::uint64_t>("sum"),
                    fields.number<double>("seconds"),
                    fields.text("note"),
                    fields.text("host"),
                    fields.text("version")};
  if (sum.unit >= sums.scheme->units)
    throw UserError("the count has no unit {}; delete this line", sum.unit);
  const StoredSum& first = sums.units.try_emplace(sum.unit, sum, place).first->second;
  if (first.value.sum == sum.sum) return;
  throw BadResult(
      "unit {} has the sum {} at {}, but {} at {}; delete both lines and count it again", sum.unit,
      first.value.sum, first.place, sum.sum, place);
}

// A unit that took this long is worth an fsync.
constexpr double kSyncedSeconds = 1;

}  // namespace

std::uint64_t Sums::read(const fs::path& file, const AppendFile* locked) {
  LineReader reader(file, kMaxLine, locked);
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
    with_context(place, [&] {
      if (is_header) {  // again, where files were joined
        const Scheme found = scheme_in(fields);
        if (scheme.value_or(found) != found)
          throw UserError("this is a count of {}, and not of {}; {}", describe(found),
                          describe(*scheme), remedy_for_other(found, *scheme));
        scheme = found;
        header = text;
      } else if (header.empty()) {
        throw UserError(
            "this is not a qbench checkpoint; name a file that `qbench count --checkpoint` wrote, "
            "or a new one");
      } else if (!fields.checksum_matches(header)) {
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

Checkpoint::Checkpoint(const fs::path& file, Sums& sums)
    : file_(file), header_(header_of(*sums.scheme)) {
  if (file_.size() > 0) file_.keep_only(sums.read(file, &file_));
  if (file_.size() == 0) file_.append(header_ + "\n");
}

void Checkpoint::note(Part part, bool finished) {
  file_.append(with_checksum(header_, fmt::format("part={}/{} state={}", part.index, part.count,
                                                  finished ? "finished" : "begun")) +
               "\n");
}

void Checkpoint::add(const UnitSum& sum) {
  const std::string line = with_checksum(
      header_, fmt::format("unit={} sum={} seconds={:.3f} note={} host={} version={}", sum.unit,
                           sum.sum, sum.seconds, sum.note, sum.host, this_build().version));
  try {
    file_.append(line + "\n");
    if (sum.seconds >= kSyncedSeconds) file_.sync();
  } catch (const UserError& error) {
    // Only the first error of all threads is shown.
    if (std::exchange(has_failed_, true)) log_warning("this line was not saved either:\n" + line);
    throw UserError(
        "{}. The units in the file are safe. To keep the latest too, add this line to it:\n{}",
        error.what(), line);
  }
}

std::optional<std::string> scheme_name_in(const fs::path& file, std::uint32_t n,
                                          const std::string& solver) {
  if (std::error_code absent; !fs::is_regular_file(file, absent)) return std::nullopt;
  LineReader reader(file, kMaxLine);
  auto line = reader.next();
  while (line && trim(line->text).empty()) line = reader.next();
  const Fields fields(line ? trim(line->text) : "");
  if (!fields.checksum_matches("") || fields.number<std::uint32_t>("n") != n ||
      fields.text("solver") != solver)
    return std::nullopt;
  return fields.text("scheme");
}

}  // namespace qb
