// Shares numbered jobs among threads on demand, so that uneven jobs still keep every thread busy.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace qbench {

class JobQueue {
 public:
  explicit JobQueue(std::size_t jobs) : jobs_(jobs) {}

  std::optional<std::size_t> next() {
    const std::size_t job = next_.fetch_add(1, std::memory_order_relaxed);
    return job < jobs_ ? std::optional(job) : std::nullopt;
  }
  void cancel() { next_ = jobs_; }

 private:
  std::size_t jobs_;
  std::atomic<std::size_t> next_ = 0;
};

// Runs `work(queue)` on up to `threads` threads, the caller's among them. The first exception
// empties the queue, and is thrown again here once every thread has ended.
template <class Work>
void share_jobs(std::size_t jobs, std::size_t threads, const Work& work) {
  JobQueue queue(jobs);
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const auto attempt = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      queue.cancel();
      const std::lock_guard lock(failure_mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  std::vector<std::thread> helpers;
  attempt([&] {
    while (helpers.size() + 1 < std::min(threads, jobs)) {
      helpers.emplace_back([&] { attempt([&] { work(queue); }); });
    }
    work(queue);
  });
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace qbench
