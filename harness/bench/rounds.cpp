#include "bench/rounds.hpp"

#include "analysis/too_quick.hpp"

namespace qb {
namespace {

// A handful of samples can agree by luck, and would leave the ratio's interval wide.
constexpr std::size_t kMinForPrecision = 20;

// Only the case's own interval may stop it. Stopping on the ratio's would pick the moments at which
// noise looks like a difference.
bool wants_more(const Contender& contender, const Settings& settings) {
  const std::size_t samples = contender.samples.size();
  if (settings.repetitions) return samples < *settings.repetitions;
  // One slow first call may have been an outlier.
  if (samples == 0 || (samples == 1 && is_too_quick(contender.samples))) return true;
  if (contender.needs_margin && samples < min_samples_for_interval()) return true;
  if (contender.spent >= settings.budget) return false;
  return samples < kMinForPrecision ||
         *median_of(values_of(contender.samples, &Sample::wall_ns)).relative_error() >
             settings.precision;
}

class Rounds {
 public:
  Rounds(std::vector<Contender>& contenders, const Settings& settings, const RoundHooks& hooks)
      : contenders_(contenders),
        settings_(settings),
        hooks_(hooks),
        wants_sample_(contenders.size()) {}

  // Finishes those that have enough. A baseline goes on until its last partner stops.
  std::vector<std::size_t> next_round() {
    std::vector<bool> needed(contenders_.size());
    for (std::size_t index = 0; index < contenders_.size(); ++index) {
      const Contender& each = contenders_[index];
      wants_sample_[index] =
          each.open && ((!each.done && wants_more(each, settings_)) || awaits_verdict(each));
      if (wants_sample_[index]) needed[index] = needed[each.baseline.value_or(index)] = true;
    }
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < contenders_.size(); ++index) {
      if (!contenders_[index].open) continue;
      if (needed[index]) {
        order.push_back(index);
      } else {
        contenders_[index].open = false;
        hooks_.finish(index);
      }
    }
    return order;
  }

  void attempt(std::size_t index, std::uint64_t round) {
    Contender& each = contenders_[index];
    const Attempt attempt = hooks_.attempt(index, round);
    each.open = attempt.sample.has_value();
    if (attempt.sample) each.samples.push_back(*attempt.sample);
    each.spent += attempt.seconds;
    if (wants_sample_[index]) return;
    // The baseline was sampled only for its partners, so the time comes out of their budgets once
    // their ratio has an interval.
    for (Contender& partner : contenders_) {
      if (partner.baseline == index && partner.samples.size() >= min_samples_for_interval()) {
        partner.spent += attempt.seconds;
      }
    }
  }

 private:
  bool awaits_verdict(const Contender& each) const {
    if (!each.gate || !contenders_[*each.baseline].open) return false;
    return Gate::needs_more(each.gate->verdict(each.samples, contenders_[*each.baseline].samples));
  }

  std::vector<Contender>& contenders_;
  const Settings& settings_;
  const RoundHooks& hooks_;
  std::vector<bool> wants_sample_;  // wants this round for its own sake
};

}  // namespace

void run_rounds(std::vector<Contender>& contenders, const Settings& settings,
                const RoundHooks& hooks, std::mt19937_64& random, std::uint64_t& round) {
  Rounds rounds(contenders, settings, hooks);
  for (std::vector<std::size_t> order; !(order = rounds.next_round()).empty();) {
    ++round;
    std::ranges::shuffle(order, random);
    for (const std::size_t index : order) rounds.attempt(index, round);
  }
}

}  // namespace qb
