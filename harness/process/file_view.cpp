#include "process/file_view.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/inotify.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <map>

#include "util/files.hpp"

namespace qb {
namespace {

constexpr std::array kSystem{"/bin", "/etc",  "/gnu",  "/lib", "/lib32", "/lib64",
                             "/nix", "/sbin", "/snap", "/sys", "/usr"};
constexpr std::array kDevices{"/dev/full", "/dev/null", "/dev/random", "/dev/urandom", "/dev/zero"};
constexpr std::array kScratchFolders{"/tmp", "/dev/shm"};

bool has_entered = false;

// Older C libraries lack these parts of Linux's interface for mounts.
constexpr unsigned kCloneTree = 1;
constexpr unsigned kRecursive = 0x8000;
constexpr unsigned kFromDescriptor = 4;
struct MountAttributes {
  std::uint64_t set = 0, clear = 0, propagation = 0, user_namespace = 0;
};

void require(long result, const char* action, const std::string& name) {
  if (result < 0) fail_with_errno(action, name);
}

void make_read_only(int folder, const char* path, unsigned flags) {
  constexpr MountAttributes kReadOnly{.set = 1};
  require(syscall(SYS_mount_setattr, folder, path, flags, &kReadOnly, sizeof(kReadOnly)), "protect",
          "a folder");
}

void mount_empty(const std::string& folder, const std::string& options) {
  require(
      mount("tmpfs", folder.c_str(), "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, options.c_str()),
      "mount", folder);
}

struct Part {
  Descriptor tree = Descriptor();  // none: the path is hidden, or is a link
  bool is_folder = false;
  fs::path link = {};
  bool is_writable = false;
};

// By their places in the view, so that a folder comes before what is in it.
class Parts : public std::map<fs::path, Part> {
 public:
  void show(const fs::path& path, bool is_writable = false) {
    std::error_code absent;
    Part part{.is_folder = fs::is_directory(path, absent), .is_writable = is_writable};
    // A tool finds its libraries from where it really lies.
    if (fs::is_symlink(path, absent) && (path.parent_path() == "/" || !part.is_folder))
      part.link = fs::canonical(path, absent);
    if (part.link.empty()) {
      part.tree = Descriptor(static_cast<int>(
          syscall(SYS_open_tree, AT_FDCWD, path.c_str(), kCloneTree | kRecursive | O_CLOEXEC)));
      if (!part.tree && (errno == ENOENT || errno == EACCES || errno == ENOTDIR)) return;
      require(part.tree.get(), "mount", path);
      if (!is_writable) make_read_only(part.tree.get(), "", AT_EMPTY_PATH | kRecursive);
    }
    (*this)[place_of(path)] = std::move(part);
  }

  void hide(const fs::path& path) {
    if (path != "/") try_emplace(place_of(path));
  }

 private:
  static fs::path place_of(const fs::path& path) {
    for (const char* folder : kScratchFolders) {
      if (is_within(path, folder)) return std::string(kOutside) + path.native();
    }
    return path;
  }
};

Parts parts_of(const Sandbox& sandbox, bool may_write) {
  Parts parts;
  for (const char* device : kDevices) parts.show(device);
  if (sandbox.level == Confinement::kFull) {
    for (const char* folder : kSystem) parts.show(folder);
    for (const std::string& path : sandbox.readable) parts.show(path);
    for (const std::string& path : sandbox.hidden) parts.hide(path);
  } else {
    for (const fs::path& path : fs::directory_iterator("/")) {
      if (path != "/proc" && path != "/dev") parts.show(path);
    }
    for (const fs::path& path : fs::directory_iterator("/dev")) {
      const std::string name = path.filename();
      if (name == "shm" || name == "dri" || name == "kfd" || name.starts_with("nvidia"))
        parts.show(path);
    }
  }
  for (const std::string& path : may_write ? sandbox.writable : std::vector<std::string>())
    parts.show(path, true);
  return parts;
}

void add(const fs::path& place, const Part& part) {
  std::error_code absent;
  const bool exists = fs::exists(place, absent);
  if (!part.link.empty()) {
    fs::create_directories(place.parent_path(), absent);
    return fs::create_symlink(part.link, place, absent);
  }
  if (part.tree) {
    if (!exists) make_folder(part.is_folder ? place : place.parent_path());
    if (!exists && !part.is_folder) write_file(place, "");
    // What is in a folder that is shown already needs no mount of its own.
    if (!exists || part.is_writable)
      require(
          syscall(SYS_move_mount, part.tree.get(), "", AT_FDCWD, place.c_str(), kFromDescriptor),
          "mount", place);
  } else if (exists && fs::is_directory(place, absent)) {
    mount_empty(place, "mode=755,size=1m");
  } else if (exists) {
    require(mount("/dev/null", place.c_str(), nullptr, MS_BIND, nullptr), "hide", place);
  }
}

}  // namespace

void enter_file_view(const Sandbox& sandbox, bool may_write) {
  require(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "mount", "folders");
  const Parts parts = parts_of(sandbox, may_write);
  umask(022);
  mount_empty("/tmp", "mode=755");
  for (const char* folder : {"/tmp/proc", "/tmp/tmp", "/tmp/dev", "/tmp/dev/shm"})
    mkdir(folder, 0755);
  require(mount("proc", "/tmp/proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr),
          "mount", "/proc");
  // The kernel also refuses a new user namespace to a process whose root was changed.
  require(chroot("/tmp"), "enter", "a new root folder");
  require(chdir("/"), "enter", "a new root folder");
  fs::create_symlink("/proc/self/fd", "/dev/fd");
  for (int stream = 0; const char* name : {"/dev/stdin", "/dev/stdout", "/dev/stderr"})
    fs::create_symlink(fmt::format("/proc/self/fd/{}", stream++), name);

  for (const auto& [place, part] : parts) add(place, part);
  for (const auto& [place, part] : parts) {
    if (std::error_code absent; !part.tree && part.link.empty() && fs::is_directory(place, absent))
      // One that was made only to hold a readable path is no mount, and the root's rule covers it.
      syscall(SYS_mount, nullptr, place.c_str(), nullptr,
              MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV, nullptr);
  }
  make_read_only(AT_FDCWD, "/", 0);
  has_entered = true;
}

bool is_in_a_view() { return has_entered; }

void renew_scratch_space(std::uint64_t bytes) {
  constexpr int kMaxFiles = 50'000;
  constexpr std::uint32_t kChanges = IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY;
  static const Descriptor watcher(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  static std::uint64_t untouched_bytes = 0;
  const auto has_seen_a_change = [] {
    bool has_seen = false;
    for (std::array<char, 4096> events; read(watcher.get(), events.data(), events.size()) > 0;)
      has_seen = true;
    return has_seen;
  };
  // Most programs write nothing, and then the last call's space is as good as new.
  if (!has_seen_a_change() && untouched_bytes == bytes) return;
  bool is_watched = true;
  for (const char* folder : kScratchFolders) {
    umount2(folder, MNT_DETACH);
    mount_empty(folder, fmt::format("size={},nr_inodes={}", bytes, kMaxFiles));
    std::error_code absent;
    for (const fs::path& entry : fs::directory_iterator(std::string(kOutside) + folder, absent)) {
      if (folder / entry.filename() != kWorkingFolder)
        fs::create_symlink(entry, folder / entry.filename(), absent);
    }
    is_watched &= inotify_add_watch(watcher.get(), folder, kChanges) >= 0;
  }
  make_folder(kWorkingFolder);
  is_watched &= inotify_add_watch(watcher.get(), kWorkingFolder, kChanges) >= 0;
  has_seen_a_change();
  untouched_bytes = is_watched ? bytes : 0;
}

}  // namespace qb
