// Files and folders. A failure is a UserError that names the file.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace qb {

// File descriptors. `name` is what an error message calls the file.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

// Throws a UserError "cannot <action> <name>: <errno>", with a remedy where one is known.
[[noreturn]] void fail_with_errno(std::string_view action, std::string_view name);

void write_all(int descriptor, std::string_view bytes, std::string_view name);

// What one read gave; empty at the end of the file.
std::string_view read_some(int descriptor, std::span<char> buffer, std::string_view name);

// Everything from the current position on. More than `limit` bytes is a UserError.
std::string read_rest(int descriptor, std::size_t limit, std::string_view name);

// An unnamed file in memory, positioned at its start, that a child process can share.
Descriptor memory_file(std::string_view content = {});

// By which other processes can open the file, for as long as this one has it.
std::filesystem::path path_of(const Descriptor& file);

// A read-only view of a whole file.
class Mapping {
 public:
  explicit Mapping(int descriptor);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }
  // Hands `part` of the bytes to `visit` in pieces, without ever holding all of them in memory.
  void for_each_piece(std::string_view part,
                      const std::function<void(std::string_view)>& visit) const;

 private:
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

namespace fs = std::filesystem;

// Whether the path is the folder or lies below it, by their names alone.
bool is_within(const fs::path& path, const fs::path& folder);

Descriptor open_for_reading(const fs::path& path);
std::string read_file(const fs::path& path, std::size_t limit);
// Its first bytes, up to so many.
std::string start_of(const fs::path& path, std::size_t bytes);

// Whether it is a plain file with this text near its start. qbench knows its own files so.
bool has_signature(const fs::path& path, std::string_view signature);
// Empty for what is no readable file.
std::string checksum_of_file(const fs::path& path);
// The text of a file under /proc or /sys, or "" where this system has no such file.
std::string read_system_file(const fs::path& path);

// A file that can be made again need not wait for the disk.
enum class Durability { kSurvivesAPowerCut, kLoose };

// Readers see the old content or the new one, never a part, even when the disk is full.
void replace_file(const fs::path& path, std::string_view content,
                  Durability durability = Durability::kSurvivesAPowerCut);

// For a scratch file, which need not survive a crash.
void write_file(const fs::path& path, std::string_view content);

void make_folder(const fs::path& path);

// TMPDIR, or else /tmp.
fs::path temporary_folder();

// An unnamed file under TMPDIR.
Descriptor temporary_file();

// A new folder under TMPDIR, removed with its content when this is destroyed.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const fs::path& path() const { return path_; }
  // Removes those that a killed process of this user has left behind.
  static void remove_abandoned();

 private:
  fs::path path_;
  Descriptor lock_;
};

// Writes to standard output.
void print(std::string_view text);

}  // namespace qb
