#include "bench/rounds.hpp"

#include <cmath>

#include "analysis/too_quick.hpp"

namespace qb {
namespace {

// A handful of samples can agree by luck, and would leave the ratio's interval wide.
constexpr std::size_t kMinForPrecision = 20;

// Only the case's own interval may stop it. Stopping on the ratio's would pick the moments at which
// noise looks like a difference.
bool wants_more(const Contender& contender, const Settings& settings) {
  const std::size_t rounds = contender.rounds();
  if (rounds == 0) return true;
  const auto median = [&] { return median_of(contender.observations().values()); };
  // It is sure by now that most seeds fail.
  if (!contender.failed_seeds.empty() && std::isinf(median().interval.value_or(Interval()).low))
    return false;
  if (settings.repetitions) return rounds < *settings.repetitions;
  // One slow first call may have been an outlier.
  if (contender.samples.size() == 1 && is_too_quick(contender.samples)) return true;
  if (rounds < contender.least_rounds) return true;
  if (contender.spent >= settings.budget) return false;
  return rounds < kMinForPrecision || !(*median().relative_error() <= settings.precision);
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
    each.open = attempt.sample || attempt.failed_seed;
    if (attempt.failed_seed) each.failed_seeds.push_back(*attempt.failed_seed);
    if (attempt.sample) each.samples.push_back(*attempt.sample);
    each.spent += attempt.seconds;
    if (wants_sample_[index]) return;
    // The baseline was sampled only for its partners, so the time comes out of their budgets once
    // their ratio has an interval.
    for (Contender& partner : contenders_) {
      if (partner.baseline == index && partner.rounds() >= min_samples_for_interval()) {
        partner.spent += attempt.seconds;
      }
    }
  }

 private:
  bool awaits_verdict(const Contender& each) const {
    if (!each.gate) return false;
    const Contender& baseline = contenders_[*each.baseline];
    // A seed that fails decides the gate.
    if (!baseline.open || !each.failed_seeds.empty() || !baseline.failed_seeds.empty())
      return false;
    return Gate::needs_more(each.gate->verdict(each.observations(), baseline.observations()));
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
