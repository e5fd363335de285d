// Lets a child that makes many calls have a time limit for each, at the cost of one store a call.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

namespace qb {

constexpr double kForever = std::numeric_limits<double>::infinity();

// Create it before the fork. The child beats; the parent watches for a silence that is too long.
class Pulse {
 public:
  Pulse();
  Pulse(const Pulse&) = delete;
  Pulse& operator=(const Pulse&) = delete;
  ~Pulse();

  void beat() { shared_->beats.store(++beats_, std::memory_order_release); }
  void allow(double seconds) {
    beat();
    shared_->allowance = seconds;
  }

  // `now` is the parent's clock, in seconds.
  bool is_overdue(double now);

 private:
  struct Shared {
    std::atomic<std::uint64_t> beats = 0;
    std::atomic<double> allowance = kForever;
  };

  Shared* shared_;
  std::uint64_t beats_ = 0;
  double last_change_ = 0;
};

}  // namespace qb
