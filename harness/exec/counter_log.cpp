#include "exec/counter_log.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "util/error.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {

void CounterLog::add(std::string_view name, double value) {
  name = name.substr(0, kMaxName + 1);
  const std::scoped_lock lock(mutex_);
  auto* const entry =
      std::ranges::find(entries_.begin(), entries_.begin() + size_, name, &Entry::name);
  if (entry == entries_.end()) return;
  if (entry == entries_.begin() + size_) ++size_;
  entry->length = name.copy(entry->letters.data(), name.size());
  entry->value = value;
}

Counters CounterLog::checked() const {
  if (size_ > kMaxCounters)
    throw UserError("it reports over {} counters; report fewer, each under a fixed name",
                    kMaxCounters);
  Counters counters;
  for (const Entry& each : std::span(entries_).first(size_)) {
    if (trim(each.name()).empty()) throw UserError("the name of a counter is empty; write one");
    if (each.length > kMaxName)
      throw UserError("the name of the counter {} is over {} bytes long; shorten it",
                      quote(each.name()), kMaxName);
    if (!std::isfinite(each.value))
      throw UserError("the counter {} is {}; report a finite number", quote(each.name()),
                      each.value);
    counters[escaped_bytes(each.name())] = each.value;
  }
  return counters;
}

}  // namespace qb
