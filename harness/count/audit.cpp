#include "count/audit.hpp"

#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <map>

#include "count/total.hpp"
#include "exec/machine.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string sha256_of(const fs::path& file) {
  const Mapping content(open_for_reading(file).get());
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(content.bytes().data()), content.bytes().size(),
         digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

Table work_table(const Sums& sums) {
  std::map<std::array<std::string, 3>, std::pair<std::uint64_t, double>> work;
  for (const auto& [unit, stored] : sums.units) {
    const UnitSum& sum = stored.value;
    auto& [units, seconds] =
        work[{sum.host, sum.note, sum.version.empty() ? "not recorded" : sum.version}];
    ++units;
    seconds += sum.seconds;
  }
  Table table{
      {{"Host"}, {"Kernel"}, {"qbench"}, {"Units", Align::kRight}, {"Core-hours", Align::kRight}}};
  double all_seconds = 0;
  for (const auto& [by, done] : work) {
    table.rows.push_back(
        {{by[0]}, {by[1]}, {by[2]}, {grouped(done.first)}, {three_digits(done.second / 3600)}});
    all_seconds += done.second;
  }
  table.rows.push_back(
      {{"All"}, {}, {}, {grouped(sums.units.size())}, {three_digits(all_seconds / 3600)}});
  return table;
}

void add_rechecks(Document& document, const Audit& audit) {
  document.add(Heading{2, "Rechecks"});
  if (audit.rechecks.empty())
    return document.add(Paragraph{"No unit was counted again in this merge."});
  document.add(Paragraph{fmt::format(
      "{} of {} were counted again, and gave the same sums. The table says how: two kernels share "
      "all but their inner "
      "loops, and backtracking shares only the lists of row and column sets, and their weights.",
      grouped(audit.rechecks.size()), plural(audit.sums.units.size(), "unit"))});
  std::map<std::pair<std::string, std::string>, std::vector<std::uint64_t>> units;
  for (const Recheck& each : audit.rechecks)
    units[{each.first_by, each.again_by}].push_back(each.unit);
  Table table{{{"First by"}, {"Again by"}, {"Numbers of the units"}}};
  for (const auto& [by, numbers] : units)
    table.rows.push_back({{by.first}, {by.second}, {ranges(numbers, numbers.size())}});
  document.add(std::move(table));
}

}  // namespace

Document audit_document(const Audit& audit) {
  const Scheme& scheme = *audit.sums.scheme;
  const Build build = this_build();
  Document document(Heading{1, fmt::format("The count for N = {}", scheme.n)});
  document.add(Lead{fmt::format("Q({}) = {}", scheme.n, audit.total)});
  document.add(Bullets{{
      "Reference: " + standing_of_total(scheme.n, audit.total) + ".",
      fmt::format(
          "Method: {}, scheme {}. All {} are present, and their sums add up to {} times the total.",
          scheme.solver, scheme.name, plural(scheme.units, "unit"), scheme.divisor),
      fmt::format("Merged at {} by qbench {}, built with {} {}.", utc_now("%Y-%m-%dT%H:%M:%SZ"),
                  build.version, build.compiler, build.flags),
  }});

  document.add(Heading{2, "Files"});
  document.add(audit.files);
  document.add(Heading{2, "Work"});
  document.add(work_table(audit.sums));
  add_rechecks(document, audit);

  if (scheme.n == 1) return document;
  const auto& [half_turn, quarter_turn] = audit.symmetric;
  const Wide unchanged = audit.symmetric.unchanged_with(audit.total);
  document.add(Heading{2, "Congruence modulo 8"});
  document.add(Paragraph{fmt::format(
      "A separate search found {} solutions that a half turn leaves unchanged, and {} that a "
      "quarter turn does. By Burnside's lemma, the total plus the first plus twice the second is a "
      "multiple of 8. It is {}, which is {} modulo 8, so the congruence {}.",
      half_turn, quarter_turn, unchanged, unchanged % 8,
      audit.is_congruent()
          ? fmt::format("holds, and there are {} solutions up to symmetry", unchanged / 8)
          : "FAILS")});
  return document;
}

Table file_hashes(const std::vector<std::string>& files) {
  Table table{{{"File"}, {"SHA-256"}}};
  for (const std::string& file : files) {
    if (!fs::is_regular_file(file))
      throw UserError(
          "{} is no plain file, so an audit cannot hash it; name the checkpoints themselves", file);
    table.rows.push_back({{escaped_bytes(file)}, {sha256_of(file)}});
  }
  return table;
}

}  // namespace qb
