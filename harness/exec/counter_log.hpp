// Takes the counters of one call of a plugin. It allocates nothing meanwhile, since the call is
// timed.
#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <string_view>

#include "model/run.hpp"

namespace qb {

class CounterLog {
 public:
  // Safe to call from several threads.
  void add(std::string_view name, double value);

  // Throws a UserError if the solver has reported one that cannot be kept.
  Counters checked() const;

 private:
  static constexpr std::size_t kMaxCounters = 32;
  static constexpr std::size_t kMaxName = 64;

  struct Entry {
    std::array<char, kMaxName + 1> letters;  // one more shows that the name is too long
    std::size_t length;
    double value;

    std::string_view name() const { return {letters.data(), length}; }
  };

  std::mutex mutex_;
  std::array<Entry, kMaxCounters + 1> entries_{};  // likewise
  std::size_t size_ = 0;
};

}  // namespace qb
