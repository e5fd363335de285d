#include "journal/writer.hpp"

#include "journal/format.hpp"
#include "model/json.hpp"

namespace qb {
namespace {

std::string line_of(Json record, const Json& members) {
  record.update(members);
  return json_text(record) + "\n";
}

}  // namespace

void JournalWriter::add(const RunHeader& header) {
  file_.append(line_of({{"type", "header"}, {"format_version", kJournalFormat}}, header));
}

void JournalWriter::add(std::size_t case_index, const Sample& sample) {
  file_.append(line_of({{"type", "sample"}, {"case", case_index}}, sample));
}

void JournalWriter::add(std::size_t case_index, const Outcome& outcome) {
  file_.append(line_of({{"type", "outcome"}, {"case", case_index}}, outcome));
}

}  // namespace qb
