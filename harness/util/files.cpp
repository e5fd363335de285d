#include "util/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "util/checksum.hpp"
#include "util/error.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

std::string_view remedy_for(int error) {
  switch (error) {
    case ENOSPC:
    case EDQUOT:
      return "; free some space, or write somewhere else";
    case EFBIG:
      return "; raise the limit on file size, `ulimit -f`, or free some space";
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

constexpr const char* kTemporaryFolder = "TMPDIR, which is ";
constexpr const char* kLockedFolder = ".scratch";

std::string temporary_pattern() { return temporary_folder() / "qbench-XXXXXX"; }

// Holds signals back, so that none leaves a draft behind.
class SignalBlock {
 public:
  SignalBlock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  SignalBlock(const SignalBlock&) = delete;
  SignalBlock& operator=(const SignalBlock&) = delete;
  ~SignalBlock() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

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

void Mapping::for_each_piece(std::string_view part,
                             const std::function<void(std::string_view)>& visit) const {
  constexpr std::size_t kPiece = 1 << 20;
  for (std::size_t start = 0; start < part.size(); start += kPiece) {
    if (start > 0) madvise(start_, size_, MADV_DONTNEED);
    visit(part.substr(start, kPiece));
  }
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return (path / "").native().starts_with((folder / "").native());
}

Descriptor open_for_reading(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_with_errno("read", path.string());
  return file;
}

std::string read_file(const fs::path& path, std::size_t limit) {
  return read_rest(open_for_reading(path).get(), limit, path.string());
}

std::string start_of(const fs::path& path, std::size_t bytes) {
  std::string buffer(bytes, 0);
  return std::string(read_some(open_for_reading(path).get(), buffer, path.string()));
}

std::string read_system_file(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string content;
  std::array<char, 4096> buffer;
  for (ssize_t got = 0; file && (got = read(file.get(), buffer.data(), buffer.size())) > 0;) {
    content.append(buffer.data(), static_cast<std::size_t>(got));
  }
  return content;
}

void replace_file(const fs::path& path, std::string_view content, Durability durability) {
  // A rename would put a plain file in the place of a device or a pipe, such as /dev/stdout.
  if (std::error_code absent; fs::is_other(path, absent)) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file) fail_with_errno("write", path.string());
    return write_all(file.get(), content, path.string());
  }
  std::error_code absent;
  const fs::path behind_links = fs::canonical(path, absent);
  const fs::path& target = absent ? path : behind_links;
  const std::string draft = fmt::format("{}.{}.tmp", target.string(), getpid());
  const SignalBlock block;
  try {
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file) fail_with_errno("write", path.string());
    write_all(file.get(), content, path.string());
    if ((durability != Durability::kLoose && fsync(file.get()) != 0) ||
        rename(draft.c_str(), target.c_str()) != 0) {
      fail_with_errno("write", path.string());
    }
  } catch (const UserError&) {
    unlink(draft.c_str());
    throw;
  }
}

void write_file(const fs::path& path, std::string_view content) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) fail_with_errno("write", path.string());
  write_all(file.get(), content, path.string());
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error) return;
  errno = error.value();
  fail_with_errno("create the folder", path.string());
}

fs::path temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  return fs::absolute(folder != nullptr && *folder != '\0' ? folder : "/tmp");
}

Descriptor temporary_file() {
  std::string name = temporary_pattern();
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file)
    fail_with_errno("create a file in", kTemporaryFolder + fs::path(name).parent_path().string());
  unlink(name.c_str());
  return file;
}

ScratchFolder::ScratchFolder() {
  std::string name = temporary_pattern();
  if (mkdtemp(name.data()) == nullptr)
    fail_with_errno("create a folder in", kTemporaryFolder + fs::path(name).parent_path().string());
  // It gets its name once it is locked, so that no other process takes it for abandoned.
  lock_ = Descriptor(open(name.c_str(), O_RDONLY | O_CLOEXEC));
  path_ = name;
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) == 0 &&
      rename(name.c_str(), (name + kLockedFolder).c_str()) == 0)
    path_ += kLockedFolder;
}

void ScratchFolder::remove_abandoned() {
  std::error_code best_effort;
  for (const fs::path& folder : fs::directory_iterator(temporary_folder(), best_effort)) {
    if (!folder.filename().native().starts_with("qbench-") || folder.extension() != kLockedFolder)
      continue;
    const Descriptor lock(open(folder.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW));
    if (struct stat status{}; fstat(lock.get(), &status) == 0 && status.st_uid == geteuid() &&
                              flock(lock.get(), LOCK_EX | LOCK_NB) == 0)
      fs::remove_all(folder, best_effort);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code best_effort;
  fs::remove_all(path_, best_effort);
}

void print(std::string_view text) { write_all(STDOUT_FILENO, text, "standard output"); }

bool has_signature(const fs::path& path, std::string_view signature) {
  constexpr std::size_t kStart = 16 << 10;
  std::error_code absent;
  return fs::is_regular_file(path, absent) &&
         start_of(path, kStart).find(signature) != std::string::npos;
}

std::string checksum_of_file(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent) || access(path.c_str(), R_OK) != 0) return "";
  const Descriptor file = open_for_reading(path);
  Checksum sum;
  std::array<char, 1 << 16> buffer;
  for (std::string_view piece; !(piece = read_some(file.get(), buffer, path.string())).empty();)
    sum.add(piece);
  return sum.text();
}

fs::path path_of(const Descriptor& file) {
  return fmt::format("/proc/{}/fd/{}", getpid(), file.get());
}

}  // namespace qb
