// The settings of a benchmark, and the table that makes each a config key, a flag and a journal
// key.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <span>

#include "model/status.hpp"
#include "util/strings.hpp"

namespace qb {

using Json = nlohmann::ordered_json;

// What gates and comparisons decide on.
enum class Metric { kTime, kInstructions };
// What one that cannot tell does to the exit code.
enum class Undecided { kPass, kFail, kSkip };

std::vector<std::string> metric_names();
std::vector<std::string> undecided_names();
std::string name_of(Metric metric);
std::string name_of(Undecided undecided);
Metric parse_metric(std::string_view text);
Undecided parse_undecided(std::string_view text);

// Times are in seconds, and memory is in bytes.
struct Settings {
  double timeout = 10;
  std::optional<std::uint64_t> memory = {};       // none: the user has not set it
  std::optional<std::uint32_t> repetitions = {};  // none: auto
  double precision = 0.02;
  double budget = 2;
  double min_time = 0.01;
  std::vector<Status> fail_on = {};
  std::optional<double> max_ratio = {};  // a gate
  std::optional<double> slow = {};
  std::optional<Metric> metric = {};
  std::optional<Undecided> undecided = {};
  std::optional<double> focus = {};

  std::uint64_t memory_limit() const { return memory.value_or(std::uint64_t{4} << 30); }
};

struct Setting {
  // How to reach its member of Settings, whatever the type.
  struct Member {
    bool is_list;
    void (*parse)(Settings&,
                  std::string_view text);  // adds to a list, and replaces any other value
    void (*reset)(Settings&);
    void (*store)(const Settings&, const char* key, Json&);
    void (*restore)(Settings&, const char* key, const Json&);
  };

  const char* key;
  Member member;
  const char* value_name;  // in the help
  const char* help;
  bool affects_measurement = true;  // so that --resume runs a case again if it changes

  std::string flag() const { return "--" + canonical(key); }
};

std::span<const Setting> all_settings();

}  // namespace qb
