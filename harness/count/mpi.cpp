#include "count/mpi.hpp"

#include <mpi.h>
#include <sched.h>

#include <cstdlib>
#include <mutex>
#include <thread>

#include "process/resources.hpp"
#include "util/error.hpp"

namespace qb {
namespace {

// MPI_THREAD_SERIALIZED allows one call at a time.
std::mutex one_call;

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

World::~World() { MPI_Finalize(); }

std::uint32_t World::fair_threads() const {
  return std::max(usable_cores() / static_cast<unsigned>(neighbours_), 1U);
}

void World::send(int rank, const std::string& bytes) {
  const std::lock_guard lock(one_call);
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, 0, MPI_COMM_WORLD);
}

World::Message World::receive() {
  using namespace std::chrono_literals;
  MPI_Status status;
  int arrived = 0;
  std::unique_lock lock(one_call);
  for (auto pause = 20us;; pause = std::min(2 * pause, 2000us)) {
    // A first probe may only fetch the message, and a second then sees it.
    for (int probe = 0; probe < 2 && arrived == 0; ++probe)
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
    if (arrived != 0) break;
    lock.unlock();
    std::this_thread::sleep_for(pause);
    lock.lock();
  }
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, std::string(static_cast<std::size_t>(size), '\0')};
  MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.sender, 0, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return message;
}

void World::abort(int exit_code) {
  const std::lock_guard lock(one_call);
  MPI_Abort(MPI_COMM_WORLD, exit_code);
  std::_Exit(exit_code);
}

}  // namespace qb
