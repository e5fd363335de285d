#include "counting/checkpoint_line.hpp"

#include <fmt/format.h>

#include "text/checksum.hpp"
#include "text/error.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

constexpr int kFormat = 1;

}  // namespace

std::string sealed(const std::string& header, const std::string& text) {
  return text + " check=" + checksum_of(header + text);
}

bool Fields::is_sealed(const std::string& header) const {
  return line_ == sealed(header, std::string(line_.substr(0, line_.rfind(" check="))));
}

bool Fields::has_a_checksum() const {
  // After a power cut, a file may end in zeros.
  const std::size_t found = line_.find(" check=");
  return found != std::string_view::npos &&
         line_.substr(found, line_.find('\0', found) - found).size() >= sealed("", "").size();
}

std::string Fields::text(const std::string& key) const {
  for (const std::string& word : split(line_, ' ')) {
    if (word.starts_with(key + "=")) return word.substr(key.size() + 1);
  }
  return "";
}

std::string header_of(const Scheme& scheme) {
  return sealed(
      "", fmt::format("{} format={} n={} solver={} scheme={} units={} divisor={}", kCheckpointMark,
                      kFormat, scheme.n, scheme.solver, scheme.name, scheme.units, scheme.divisor));
}

Scheme scheme_in(const Fields& fields) {
  if (const int format = fields.number<int>("format"); format > kFormat) {
    throw UserError(
        "this is checkpoint format {}, and this qbench reads format {}; use a newer qbench", format,
        kFormat);
  }
  const Scheme scheme{fields.number<std::uint32_t>("n"), fields.text("solver"),
                      fields.text("scheme"), fields.number<std::uint64_t>("units"),
                      fields.number<std::uint32_t>("divisor")};
  if (!fields.is_sealed("") || scheme.divisor == 0)
    throw UserError(
        "the header is damaged; restore it from a copy, or from another part of this count");
  return scheme;
}

}  // namespace qb
