#include "process/messages.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <span>

#include "process/process.hpp"

namespace qb {
namespace {

// The envelope of one number and up to five descriptors.
struct Envelope {
  int number;
  iovec data{&number, sizeof(number)};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(5 * sizeof(int))> control{};
  msghdr header{};

  explicit Envelope(int value = 0) : number(value) {
    header.msg_iov = &data;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }
};

}  // namespace

void send_message(int socket, const std::vector<int>& files, int number) {
  Envelope envelope(number);
  const auto numbers = std::as_bytes(std::span(files));
  envelope.header.msg_controllen = CMSG_SPACE(numbers.size());
  cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
  rights->cmsg_len = CMSG_LEN(numbers.size());
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), numbers.data(), numbers.size());
  sendmsg(socket, &envelope.header, MSG_NOSIGNAL);
}

bool send_and_wait(int socket, const std::vector<int>& files, int number) {
  send_message(socket, files, number);
  constexpr int kPollMilliseconds = 100;
  for (pollfd event{socket, POLLIN, 0}; poll(&event, 1, kPollMilliseconds) <= 0;)
    throw_if_interrupted();
  throw_if_interrupted();  // the same signal may have ended the server
  char done = 0;
  return recv(socket, &done, 1, 0) == 1;
}

std::optional<Message> receive_message(int socket) {
  Envelope envelope;
  if (recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC) <= 0) return std::nullopt;
  const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
  if (rights == nullptr || (envelope.header.msg_flags & MSG_CTRUNC) != 0) {
    errno = EMFILE;
    fail_with_errno("open", "the files of a job");
  }
  std::vector<int> numbers((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
  std::memcpy(numbers.data(), CMSG_DATA(rights), numbers.size() * sizeof(int));
  Message message{envelope.number};
  for (const int descriptor : numbers) message.files.emplace_back(descriptor);
  return message;
}

}  // namespace qb
