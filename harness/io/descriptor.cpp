#include "io/descriptor.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "text/error.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

std::string_view remedy_for(int error) {
  switch (error) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "; free some space, or write somewhere else";
    case EACCES:
    case EPERM:
    case EROFS:
      return "; check its permissions, or choose another path";
    case ENOENT:
    case ENOTDIR:
    case EEXIST:
      return "; check the path";
    case EMFILE:
      return "; raise the limit on open files, `ulimit -n`";
    case EAGAIN:
      return "; raise the limit on processes, `ulimit -u`";
    case EISDIR:
      return "; name a file instead";
    default:
      return "";
  }
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void fail_with_errno(std::string_view action, std::string_view name) {
  const int error = errno;
  throw UserError("cannot {} {}: {}{}", action, name, std::strerror(error), remedy_for(error));
}

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_with_errno("write", name);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::string_view read_some(int descriptor, std::span<char> buffer, std::string_view name) {
  for (;;) {
    const ssize_t got = read(descriptor, buffer.data(), buffer.size());
    if (got >= 0) return {buffer.data(), static_cast<std::size_t>(got)};
    if (errno != EINTR) fail_with_errno("read", name);
  }
}

std::string read_rest(int descriptor, std::size_t limit, std::string_view name) {
  std::string content;
  std::array<char, 1 << 16> buffer;
  for (std::string_view piece; !(piece = read_some(descriptor, buffer, name)).empty();) {
    if (piece.size() > limit - content.size()) {
      throw UserError("{} is larger than the limit of {}; check that it is the right file", name,
                      readable_bytes(limit));
    }
    content += piece;
  }
  return content;
}

Descriptor memory_file(std::string_view content) {
  Descriptor file(memfd_create("qbench", MFD_CLOEXEC));
  if (!file) fail_with_errno("create", "a file in memory");
  write_all(file.get(), content, "a file in memory");
  lseek(file.get(), 0, SEEK_SET);
  return file;
}

Mapping::Mapping(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) fail_with_errno("inspect", "a temporary file");
  if (status.st_size == 0) return;
  size_ = static_cast<std::size_t>(status.st_size);
  start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (start_ == MAP_FAILED) fail_with_errno("map", "a temporary file");
}

Mapping::~Mapping() {
  if (start_ != nullptr) munmap(start_, size_);
}

}  // namespace qb
