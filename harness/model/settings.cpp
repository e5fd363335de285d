#include "model/settings.hpp"

#include <array>

#include "model/json.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

double parse_timeout(std::string_view text) {
  const double seconds = parse_seconds(text);
  if (seconds < 1e-9)
    throw UserError("nothing can run in {}; write a time such as 10s", quote(text));
  return seconds;
}

std::optional<std::uint32_t> parse_repetitions(std::string_view text) {
  if (canonical(text) == "auto") return std::nullopt;
  try {
    return static_cast<std::uint32_t>(parse_uint(text, {1, 1'000'000}));
  } catch (const UserError& error) {
    throw UserError("{}, or auto", error.what());
  }
}

Status parse_failing_status(std::string_view text) {
  const Status status = parse_status(text);
  if (status == Status::kOk) throw UserError("'ok' is no failure; name a status such as timeout");
  return status;
}

double parse_ratio(std::string_view text) {
  const double ratio = parse_real(text);
  if (ratio <= 0) throw UserError("no solver can meet {}; write a ratio such as 1.05", quote(text));
  return ratio;
}

template <auto Field, auto Parse>
constexpr Setting::Member member() {
  constexpr bool kIsList = requires(Settings settings) { (settings.*Field).push_back(Parse("")); };
  return {kIsList,
          [](Settings& settings, std::string_view text) {
            auto& value = settings.*Field;
            if constexpr (!kIsList) {
              value = Parse(text);
            } else if (std::ranges::count(value, Parse(text)) == 0) {
              value.push_back(Parse(text));
            }
          },
          [](Settings& settings) { settings.*Field = Settings().*Field; },
          [](const Settings& settings, const char* key, Json& json) {
            store(json, key, settings.*Field);
          },
          [](Settings& settings, const char* key, const Json& json) {
            restore(json, key, settings.*Field);
          }};
}

// Add at the end, as a std::optional. An unset one stays out of the fingerprint of a case, so that
// runs of earlier releases can still be resumed.
constexpr auto kSettings = std::to_array<Setting>({
    {"timeout", member<&Settings::timeout, parse_timeout>(), "TIME",
     "The limit for one call, such as 10s"},
    {"memory", member<&Settings::memory, parse_bytes>(), "SIZE",
     "The limit on resident memory, such as 512MB"},
    {"repetitions", member<&Settings::repetitions, parse_repetitions>(), "COUNT",
     "Samples of each case, or auto"},
    {"precision", member<&Settings::precision, parse_fraction>(), "PERCENT",
     "The half-width of the interval at which auto stops"},
    {"budget", member<&Settings::budget, parse_seconds>(), "TIME",
     "The most time that auto spends on a case"},
    {"min_time", member<&Settings::min_time, parse_seconds>(), "TIME",
     "The least time in one sample"},
    {"fail_on", member<&Settings::fail_on, parse_failing_status>(), "STATUS",
     "Also fail on this status, such as timeout; may be repeated", false},
    {"max_ratio", member<&Settings::max_ratio, parse_ratio>(), "RATIO",
     "Fail if a solver surely takes over this many times as long as the baseline"},
    {"slow", member<&Settings::slow, parse_seconds>(), "TIME",
     "Skip a solver's larger sizes once a call takes this long, without its start-up", false},
    {"metric", member<&Settings::metric, parse_metric>(), "METRIC",
     "time, or instructions to count them too and gate on them; that needs Valgrind"},
    {"undecided", member<&Settings::undecided, parse_undecided>(), "ACTION",
     "What a gate that cannot tell does: skip with exit code 125 (the default), pass or fail",
     false},
    {"focus", member<&Settings::focus, parse_seconds>(), "TIME",
     "A second budget, for the sizes that decide the leaderboard; they always get a margin", false},
});

}  // namespace

std::span<const Setting> all_settings() { return kSettings; }

void to_json(Json& json, const Settings& settings) {
  for (const Setting& each : kSettings) each.member.store(settings, each.key, json);
}

void from_json(const Json& json, Settings& settings) {
  for (const Setting& each : kSettings) each.member.restore(settings, each.key, json);
}

std::vector<std::string> metric_names() { return {"time", "instructions"}; }
std::vector<std::string> undecided_names() { return {"pass", "fail", "skip"}; }

std::string name_of(Metric metric) { return metric_names()[static_cast<std::size_t>(metric)]; }

std::string name_of(Undecided undecided) {
  return undecided_names()[static_cast<std::size_t>(undecided)];
}

Metric parse_metric(std::string_view text) {
  return static_cast<Metric>(choose(text, metric_names(), "metric"));
}

Undecided parse_undecided(std::string_view text) {
  return static_cast<Undecided>(choose(text, undecided_names(), "action"));
}

}  // namespace qb
