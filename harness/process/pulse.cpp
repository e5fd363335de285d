#include "process/pulse.hpp"

#include <sys/mman.h>

#include <new>

#include "io/descriptor.hpp"

namespace qb {

Pulse::Pulse() {
  void* page =
      mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) fail_with_errno("map", "a page of shared memory");
  shared_ = new (page) Shared;
}

Pulse::~Pulse() { munmap(shared_, sizeof(Shared)); }

bool Pulse::is_overdue(double now) {
  // Read in this order, a new allowance is never applied to an old beat.
  const double allowance = shared_->allowance;
  if (const std::uint64_t seen = shared_->beats; seen != beats_) {
    beats_ = seen;
    last_change_ = now;
  }
  return now - last_change_ > allowance;
}

}  // namespace qb
