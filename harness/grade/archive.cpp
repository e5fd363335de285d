#include "grade/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>

#include "source/language.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// libarchive gives names in the encoding of the locale.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(earlier_); }

 private:
  static locale_t utf8() {
    static locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
  }

  locale_t earlier_ = uselocale(utf8());
};

std::string damage_in(archive* reader) {
  const char* cause = archive_error_string(reader);
  return fmt::format("the archive is damaged ({}); pack it again",
                     cause != nullptr ? cause : "it ends early");
}

// Some packers on Windows write its backslashes.
fs::path path_of(std::string name, const std::string& encoding) {
  if (!encoding.empty() && valid_utf8(name) != name) name = decode_text(name, encoding.c_str());
  return fs::path(name.find('/') == std::string::npos ? replace_all(name, "\\", "/") : name)
      .lexically_normal();
}

void extract(archive* reader, archive_entry* entry, const fs::path& name, const fs::path& folder,
             Quota& quota) {
  static const std::string too_large =
      fmt::format("the archive is too large when unpacked; a student may have {} in {} files",
                  readable_bytes(Quota().bytes), grouped(Quota().files));
  if (name.is_absolute() || std::ranges::count(name, "..") != 0)
    throw UserError("the archive has a path that leaves its folder, {}; pack it again",
                    quote(name.native()));
  if (archive_entry_is_encrypted(entry) != 0)
    throw UserError("the archive is encrypted; pack it without a password");
  if (quota.files == 0 || static_cast<std::uint64_t>(archive_entry_size(entry)) > quota.bytes)
    throw UserError("{}", too_large);
  --quota.files;
  if (archive_entry_filetype(entry) == AE_IFDIR || !name.has_filename())
    return make_folder(folder / name);
  if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr) return;
  make_folder((folder / name).parent_path());
  const Descriptor file(
      open((folder / name).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!file) fail_with_errno("unpack", name.native());
  std::array<char, 1 << 16> buffer;
  for (la_ssize_t got = 0; (got = archive_read_data(reader, buffer.data(), buffer.size())) != 0;) {
    if (got < 0) throw UserError("{}", damage_in(reader));
    const auto size = static_cast<std::size_t>(got);
    if (size > quota.bytes) throw UserError("{}", too_large);
    quota.bytes -= size;
    try {
      write_all(file.get(), {buffer.data(), size}, "an unpacked file in TMPDIR");
    } catch (const UserError& error) {
      throw MachineFault("{}", error.what());
    }
  }
}

}  // namespace

bool is_archive(const fs::path& file) {
  return std::ranges::count(
             std::array{"zip", "tar", "gz", "tgz", "xz", "bz2", "7z", "rar", "jar", "egg"},
             extension_of(file)) != 0;
}

std::map<fs::path, std::string> unpack(const fs::path& archive_file, const fs::path& folder,
                                       const std::string& encoding,
                                       const std::function<Quota&(const fs::path&)>& quota_for) {
  const Utf8Locale locale;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5, archive_read_support_filter_gzip,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz})
    support(reader.get());
  const Descriptor file = open_for_reading(archive_file);
  if (archive_read_open_fd(reader.get(), file.get(), 1 << 16) != ARCHIVE_OK)
    throw UserError("{}", damage_in(reader.get()));
  make_folder(folder);
  std::map<fs::path, std::string> problems;
  archive_entry* entry = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr)
      throw UserError("{}", damage_in(reader.get()));
    const fs::path name = path_of(archive_entry_pathname(entry), encoding);
    if (name == "/") continue;  // Dropbox lists the root
    try {
      extract(reader.get(), entry, name, folder, quota_for(name));
    } catch (const MachineFault&) {
      throw;
    } catch (const UserError& error) {
      if (!quota_for(name).is_one_of_many) throw;
      problems.try_emplace(name, error.what());
    }
  }
  return problems;
}

}  // namespace qb
