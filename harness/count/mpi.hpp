// The only user of the MPI library.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace qb {

// The few things that qbench-mpi asks of MPI. Any thread may use them. A rank must end by
// `finish` or `abort`.
class World {
 public:
  World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  bool is_first() const { return rank_ == 0; }
  int ranks() const { return ranks_; }

  // The cores that this rank may use without crowding the others on its machine.
  std::uint32_t fair_threads() const;

  // The end has its own channel, so that a rank hears of it while all its threads count.
  enum Channel { kWork, kEnd };

  // Does not wait for the receiver, which may hang.
  static void send(int rank, std::string bytes, Channel channel = kWork);

  struct Message {
    int sender = 0;
    std::string bytes;
  };

  // Sleeps while it waits, where MPI's own wait would spin and take a core from the count.
  static Message receive(Channel channel = kWork);
  static std::optional<Message> receive_unless(const std::function<bool()>& give_up,
                                               Channel channel = kWork);

  // Ends this rank together with the others, even if some of its threads are still counting.
  [[noreturn]] static void finish(int exit_code);

  // Ends every rank.
  [[noreturn]] static void abort(int exit_code);

 private:
  int rank_ = 0;
  int ranks_ = 1;
  int neighbours_ = 1;  // the ranks that may run on the same cores
};

}  // namespace qb
