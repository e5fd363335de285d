#include "io/append_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "io/console.hpp"
#include "text/error.hpp"

namespace qb {

AppendFile::AppendFile(fs::path path)
    : path_(std::move(path)),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (!file_) fail_with_errno("write", path_.string());
  const bool locked = flock(file_.get(), LOCK_EX | LOCK_NB) == 0;
  if (!locked && errno == EWOULDBLOCK) {
    throw UserError("{} is in use by another qbench; wait until that ends, or write somewhere else",
                    path_.string());
  }
  if (!locked)
    log_warning(path_.string() +
                " is on a file system without locks; see that only one qbench writes to it");
  size_ = static_cast<std::uint64_t>(std::max<off_t>(0, lseek(file_.get(), 0, SEEK_END)));
}

void AppendFile::append(std::string_view lines) {
  // An editor saves by replacing the file, after which lines would go where nobody can read them.
  if (struct stat status{}; fstat(file_.get(), &status) == 0 && status.st_nlink == 0) {
    throw UserError(
        "{} was replaced or removed while qbench wrote to it; start again to continue from what is "
        "there now",
        path_.string());
  }
  try {
    write_all(file_.get(), lines, path_.string());
  } catch (const UserError&) {
    [[maybe_unused]] const int best_effort = ftruncate(file_.get(), static_cast<off_t>(size_));
    throw;
  }
  size_ += lines.size();
}

void AppendFile::keep_only(std::uint64_t size) {
  if (size < size_) {
    if (ftruncate(file_.get(), static_cast<off_t>(size)) != 0)
      fail_with_errno("write", path_.string());
    size_ = size;
  }
  char last = '\n';
  if (size_ > 0 && pread(file_.get(), &last, 1, static_cast<off_t>(size_ - 1)) < 0)
    fail_with_errno("read", path_.string());
  if (last != '\n') append("\n");
}

void AppendFile::sync() {
  if (fdatasync(file_.get()) != 0 && errno != EINVAL) fail_with_errno("write", path_.string());
}

}  // namespace qb
