// Passes open files to a server over its socket.
#pragma once

#include <optional>
#include <vector>

#include "util/files.hpp"

namespace qb {

struct Message {
  int number = 0;  // whatever the two sides agree on
  std::vector<Descriptor> files = {};
};

void send_message(int socket, const std::vector<int>& files, int number = 0);
// Sends a message, and waits for one byte in return. Returns false if the server has ended instead.
bool send_and_wait(int socket, const std::vector<int>& files, int number = 0);
// None once the sender has gone.
std::optional<Message> receive_message(int socket);

}  // namespace qb
