#include "bench/journal.hpp"

#include "model/json.hpp"

namespace qb {
namespace {

std::string key_of(const Plan& plan, const Case& each) {
  return identity_of(plan, each) + '\0' + each.fingerprint;
}

constexpr std::size_t kMaxRecord = 256 << 20;

void require(bool condition, const char* otherwise) {
  if (!condition) throw UserError("{}", otherwise);
}

bool is_a_time(double nanoseconds) { return nanoseconds > 1e-6 && nanoseconds < 1e18; }

bool starts_like_a_header(std::string_view text) {
  return kJournalSignature.starts_with(text.substr(0, kJournalSignature.size()));
}

void refuse_newer_format(const Json& record, const fs::path& file) {
  const auto version = record.find("format_version");
  if (version == record.end() || !version->is_number() || *version <= kJournalFormat) return;
  throw UserError(
      "{} has journal format version {}, and this qbench reads up to version {}; open "
      "it with a newer qbench",
      file.string(), version->dump(), kJournalFormat);
}

RunHeader read_header(const Json& record) {
  require(record.contains("format_version") && record.contains("plan"), "the header is incomplete");
  auto header = record.get<RunHeader>();
  const Plan& plan = header.plan;
  for (const Benchmark& each : plan.benchmarks)
    require(is_a_time(each.settings.timeout * 1e9), "a timeout is impossible");
  for (const Case& each : plan.cases) {
    require(each.benchmark < plan.benchmarks.size() &&
                each.baseline.value_or(0) < plan.cases.size() && each.problem.n > 0 &&
                each.problem.threads > 0,
            "a case of the plan is impossible");
  }
  return header;
}

void add_record(const Json& record, std::optional<Journal>& journal) {
  require(record.is_object(), "this is not a whole JSON record");
  const auto type = record.value("type", std::string());
  if (!journal) {
    require(type == "header", "this is not the header of a qbench journal");
    journal = Journal{History(read_header(record))};
    return;
  }
  if (type == "header") return journal->history.resume(read_header(record));
  require(type == "sample" || type == "failed-seed" || type == "outcome",
          "the record's type is unknown");
  std::vector<CaseRecord>& records = journal->history.run.records;
  std::size_t index = records.size();
  restore(record, "case", index);
  require(index < records.size(), "the record belongs to no case of the plan");
  CaseRecord& target = records[index];
  if (type == "outcome") {
    require(record.contains("status"), "the outcome has no status");
    Outcome& outcome = target.outcome.emplace(record.get<Outcome>());
    if (!outcome.mistake) outcome.mistake = mistake_in(outcome.hint);
    return;
  }
  if (type == "failed-seed") return target.failed_seeds.push_back(record.get<FailedSeed>());
  const auto sample = record.get<Sample>();
  require(
      is_a_time(sample.wall_ns) && (sample.calibration_ns == 0 || is_a_time(sample.calibration_ns)),
      "the sample's time is impossible");
  require(target.samples.empty() || sample.round > target.samples.back().round,
          "the sample is out of order");
  target.samples.push_back(sample);
}

// What is wrong with the record, if anything.
std::optional<std::string> try_record(const Json& record, std::optional<Journal>& journal) {
  try {
    add_record(record, journal);
    return std::nullopt;
  } catch (const UserError& error) {
    return error.what();
  } catch (const Json::exception&) {
    return "a value has the wrong type";
  }
}

std::string line_of(Json record, const Json& members) {
  record.update(members);
  return json_text(record) + "\n";
}

}  // namespace

History::History(RunHeader first) : run{std::move(first), {}} {
  run.records.resize(run.header.plan.cases.size());
}

void History::resume(RunHeader header) {
  for (std::size_t index = 0; index < run.records.size(); ++index) {
    CaseRecord& record = run.records[index];
    // Whether to skip depends on other cases, and is decided anew.
    if (record.outcome && record.outcome->status == Status::kSkipped) continue;
    set_aside_[key_of(run.header.plan, run.header.plan.cases[index])] = std::move(record);
  }
  header.started = run.header.started;
  run = Run{std::move(header), {}};
  for (const Case& each : run.header.plan.cases) {
    auto earlier = set_aside_.extract(key_of(run.header.plan, each));
    run.records.push_back(earlier ? std::move(earlier.mapped()) : CaseRecord());
  }
  std::vector<bool> retried;
  retried.reserve(run.records.size());
  for (const CaseRecord& record : run.records)
    retried.push_back(record.outcome &&
                      std::ranges::count(run.header.retry, record.outcome->status) != 0);
  // A ratio needs samples taken side by side, so a case runs again with its baseline.
  for (std::size_t index = 0; index < retried.size(); ++index) {
    if (retried[index] || retried[run.header.plan.cases[index].baseline.value_or(index)])
      run.records[index] = {};
  }
}

std::optional<Journal> read_journal_if_begun(const fs::path& file, const AppendFile* locked) {
  std::optional<Journal> journal;
  LineReader reader(file, kMaxRecord, locked);
  while (const auto line = reader.next()) {
    if (trim(line->text).empty()) continue;
    const Json record = parse_json(line->text);
    refuse_newer_format(record, file);
    const std::optional<std::string> problem = try_record(record, journal);
    if (!problem) {
      journal->good_bytes = line->end;
      continue;
    }
    const std::string damage = fmt::format("{}:{}: line {} is damaged: {}", file.string(),
                                           line->number, line->number, *problem);
    const bool is_torn = !line->whole && record.is_discarded();
    if (!journal && is_torn && starts_like_a_header(line->text)) break;
    if (!journal && file.filename() != kJournalName)
      throw UserError("{} is not a journal; name a run's folder, which holds a {}", file.string(),
                      kJournalName);
    if (!journal)
      throw UserError("{}; without its header a journal cannot be used, so run the benchmark again",
                      damage);
    journal->damage = damage;
    journal->only_torn = is_torn;
    break;
  }
  return journal;
}

Journal read_journal(const fs::path& path) {
  std::error_code unreadable;
  const fs::path file = fs::is_directory(path, unreadable) ? path / kJournalName : path;
  if (!fs::exists(file, unreadable)) {
    throw UserError("{} holds no run; name a folder with a {} in it, such as reports/NAME/TIME",
                    path.string(), kJournalName);
  }
  std::optional<Journal> journal = read_journal_if_begun(file);
  if (!journal)
    throw UserError(
        "{} ends before its header does, so it holds no results; run the benchmark again",
        file.string());
  return std::move(*journal);
}

Run read_whole_run(const fs::path& path) {
  Journal journal = read_journal(path);
  if (journal.damage && !journal.only_torn)
    throw UserError("{}; repair or delete that line, or continue the run with --resume",
                    *journal.damage);
  return std::move(journal.history.run);
}

std::string record_of(const RunHeader& header) {
  return line_of({{"type", "header"}, {"format_version", kJournalFormat}}, header);
}

std::string record_of(std::size_t case_index, const Sample& sample) {
  return line_of({{"type", "sample"}, {"case", case_index}}, sample);
}

std::string record_of(std::size_t case_index, const FailedSeed& failed) {
  return line_of({{"type", "failed-seed"}, {"case", case_index}}, failed);
}

std::string record_of(std::size_t case_index, const Outcome& outcome) {
  return line_of({{"type", "outcome"}, {"case", case_index}}, outcome);
}

}  // namespace qb
