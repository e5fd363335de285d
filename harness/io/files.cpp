#include "io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "text/error.hpp"

namespace qb {
namespace {

constexpr const char* kTemporaryFolder = "TMPDIR, which is ";

std::string temporary_pattern() {
  const char* folder = std::getenv("TMPDIR");
  return fs::absolute(folder != nullptr && *folder != '\0' ? folder : "/tmp") / "qbench-XXXXXX";
}

}  // namespace

Descriptor open_for_reading(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_with_errno("read", path.string());
  return file;
}

std::string read_file(const fs::path& path, std::size_t limit) {
  return read_rest(open_for_reading(path).get(), limit, path.string());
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

void replace_file(const fs::path& path, std::string_view content) {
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
  try {
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file) fail_with_errno("write", path.string());
    write_all(file.get(), content, path.string());
    if (fsync(file.get()) != 0 || rename(draft.c_str(), target.c_str()) != 0) {
      fail_with_errno("write", path.string());
    }
  } catch (const UserError&) {
    unlink(draft.c_str());
    throw;
  }
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error) return;
  errno = error.value();
  fail_with_errno("create the folder", path.string());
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
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code best_effort;
  fs::remove_all(path_, best_effort);
}

void print(std::string_view text) { write_all(STDOUT_FILENO, text, "standard output"); }

}  // namespace qb
