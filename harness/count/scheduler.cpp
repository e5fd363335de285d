#include "count/scheduler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "util/error.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

// Idle cores of one machine are not worth a warning.
constexpr std::uint64_t kFewCores = 64;

}  // namespace

UnitScheduler::UnitScheduler(const UnitCounter& counter, Part part,
                             const std::optional<fs::path>& checkpoint)
    : counter_(counter),
      part_(part),
      units_(units_of(part, counter.costs())),
      sums_{counter.scheme()} {
  if (checkpoint) checkpoint_.emplace(*checkpoint, sums_);
  if (checkpoint && part.count > 1) checkpoint_->note(part, false);
  if (checkpoint)
    log_info(fmt::format("saving each unit in {}; if this stops, the same command continues",
                         checkpoint->string()));
  for (const std::uint64_t unit : units_) {
    const auto cost = static_cast<double>(counter.costs()[unit]);
    whole_cost_ += cost;
    if (!sums_.units.contains(unit)) continue;
    cost_done_ += cost;
    ++finished_;
  }
  if (finished_ > 0)
    log_info(fmt::format("continuing after {} of {}", grouped(finished_),
                         plural(units_.size(), "unit")));
  progress_.emplace(fmt::format("{}, N = {}", counter.scheme().solver, counter.scheme().n),
                    finished_ > 0 ? cost_done_ / whole_cost_ : 0);
}

std::optional<std::uint64_t> UnitScheduler::exchange(const std::optional<UnitSum>& finished) {
  if (finished) advance(finished->unit, 1);
  const std::lock_guard lock(mutex_);
  if (finished) record(*finished);
  while (next_ < units_.size() && sums_.units.contains(units_[next_])) ++next_;
  if (next_ == units_.size()) return std::nullopt;
  const std::uint64_t unit = units_[next_++];
  loans_.push_back({unit});
  in_progress_[unit] = 0;
  return unit;
}

void UnitScheduler::record(const UnitSum& sum) {
  if (const auto stored = sums_.units.find(sum.unit); stored != sums_.units.end()) {
    const UnitSum& first = stored->second.value;
    if (first.sum == sum.sum) return;
    throw BadResult("unit {} has the sum {} on {}, but {} on {}; {}count it again", sum.unit,
                    first.sum, first.host, sum.sum, sum.host,
                    checkpoint_ ? "delete its line from the checkpoint, and " : "");
  }
  if (checkpoint_) checkpoint_->add(sum);
  sums_.units[sum.unit].value = sum;
  in_progress_.erase(sum.unit);
  longest_seconds_ = std::max(longest_seconds_, sum.seconds);
  ++finished_;
}

std::optional<std::uint64_t> UnitScheduler::overdue() {
  const std::lock_guard lock(mutex_);
  while (!loans_.empty() && !in_progress_.contains(loans_.front().unit)) loans_.pop_front();
  // The last units are the smallest, so a healthy count seldom repeats one. A wrong guess only
  // uses a thread that was idle.
  if (loans_.empty() || loans_.front().age.seconds() < std::max(2 * longest_seconds_, 1.0))
    return std::nullopt;
  const std::uint64_t unit = loans_.front().unit;
  loans_.pop_front();
  loans_.push_back({unit});
  return unit;
}

bool UnitScheduler::has_every_sum() {
  const std::lock_guard lock(mutex_);
  return finished_ == units_.size();
}

void UnitScheduler::warn_if_idle(std::uint64_t threads) const {
  const std::uint64_t units = counter_.scheme().units;
  if (units > 0 && threads * part_.count > std::max<std::uint64_t>(units, kFewCores)) {
    log_warning(fmt::format(
        "this count has only {}, so more threads than that, in all parts together, will stay idle",
        plural(units, "unit")));
  }
}

void UnitScheduler::work(std::uint32_t threads) {
  count_on_demand(
      counter_, threads, [this](const auto& finished) { return exchange(finished); },
      [this](std::uint64_t unit, double done) { advance(unit, done); });
  if (checkpoint_ && part_.count > 1) checkpoint_->note(part_, true);
}

void UnitScheduler::advance(std::uint64_t unit, double done) {
  const std::lock_guard lock(mutex_);
  // Of several threads with one unit, only the furthest counts.
  const auto share = in_progress_.find(unit);
  if (share == in_progress_.end() || done <= share->second) return;
  cost_done_ += (done - share->second) * static_cast<double>(counter_.costs()[unit]);
  share->second = done;
  progress_->update(cost_done_ / whole_cost_);
}

}  // namespace qb
