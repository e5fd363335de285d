#include "count/mpi.hpp"

#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include "process/resources.hpp"
#include "util/error.hpp"

namespace qb {
namespace {

// MPI_THREAD_SERIALIZED allows one call at a time.
std::mutex one_call;

struct Sending {
  std::string bytes;
  MPI_Request request = MPI_REQUEST_NULL;
};

// MPI reads the bytes of a message until it has left.
std::list<Sending> outbox;

bool has_left(Sending& message) {
  int left = 0;
  MPI_Test(&message.request, &left, MPI_STATUS_IGNORE);
  return left != 0;
}

int first_usable_core() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) != 0) return 0;
  std::size_t core = 0;
  while (!CPU_ISSET(core, &cores)) ++core;
  return static_cast<int>(core);
}

}  // namespace

World::World() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED)
    throw UserError("this MPI does not allow threads; use one that has MPI_THREAD_SERIALIZED");
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm same_cores = MPI_COMM_NULL;
  MPI_Comm_split(machine, first_usable_core(), 0, &same_cores);
  MPI_Comm_size(same_cores, &neighbours_);
  MPI_Comm_free(&same_cores);
  MPI_Comm_free(&machine);
}

std::uint32_t World::fair_threads() const {
  return std::max(usable_cores() / static_cast<unsigned>(neighbours_), 1U);
}

void World::send(int rank, std::string bytes, Channel channel) {
  const std::lock_guard lock(one_call);
  Sending& message = outbox.emplace_back(Sending{std::move(bytes)});
  MPI_Isend(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, rank, channel,
            MPI_COMM_WORLD, &message.request);
  outbox.remove_if(has_left);
}

World::Message World::receive(Channel channel) {
  return *receive_unless([] { return false; }, channel);
}

std::optional<World::Message> World::receive_unless(const std::function<bool()>& give_up,
                                                    Channel channel) {
  using namespace std::chrono_literals;
  MPI_Status status;
  int arrived = 0;
  std::unique_lock lock(one_call);
  const auto longest_pause = channel == kEnd ? 10000us : 2000us;  // that wait lasts the whole count
  for (auto pause = 20us;; pause = std::min(2 * pause, longest_pause)) {
    // A first probe may only fetch the message, and a second then sees it.
    for (int probe = 0; probe < 2 && arrived == 0; ++probe)
      MPI_Iprobe(MPI_ANY_SOURCE, channel, MPI_COMM_WORLD, &arrived, &status);
    if (arrived != 0) break;
    lock.unlock();
    if (give_up()) return std::nullopt;
    std::this_thread::sleep_for(pause);
    lock.lock();
  }
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, std::string(static_cast<std::size_t>(size), '\0')};
  MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.sender, channel, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return message;
}

void World::finish(int exit_code) {
  const std::lock_guard lock(one_call);
  alarm(60);  // MPI_Finalize would wait for ever for a rank that hangs at this last moment
  for (Sending& message : outbox) MPI_Wait(&message.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
  std::fflush(stdout);
  std::_Exit(exit_code);
}

void World::abort(int exit_code) {
  const std::lock_guard lock(one_call);
  MPI_Abort(MPI_COMM_WORLD, exit_code);
  std::_Exit(exit_code);
}

}  // namespace qb
