#include "report/editable_files.hpp"

#include "model/json.hpp"
#include "util/checksum.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

constexpr std::size_t kAnySize = std::numeric_limits<std::size_t>::max();

}  // namespace

EditableFiles::EditableFiles(fs::path folder, const std::vector<std::string>& unlisted,
                             std::map<std::string, std::string> advice)
    : folder_(std::move(folder)), advice_(std::move(advice)) {
  const Json manifest = parse_json(read_system_file(folder_ / kManifest));
  for (const auto& [name, checksum] : manifest.items()) {
    if (checksum.is_string() && !fs::path(name).lexically_normal().native().starts_with("../") &&
        !name.starts_with('/'))
      checksums_[name] = checksum;
  }
  if (manifest.is_object()) return;
  for (const std::string& name : unlisted) checksums_.try_emplace(name);
}

void EditableFiles::keep_if_edited(const std::string& name) const {
  const fs::path file = folder_ / name;
  std::error_code absent;
  if (!fs::is_regular_file(file, absent) ||
      (checksums_.contains(name) && checksums_.at(name) == checksum_of(read_file(file, kAnySize))))
    return;
  fs::path kept;
  for (int number = 1; kept.empty() || fs::exists(kept); ++number)
    kept = fs::path(file).replace_extension(fmt::format(
        "edited{}{}", number > 1 ? fmt::format("-{}", number) : "", file.extension().string()));
  fs::rename(file, kept);
  log_warning(fmt::format("{} is not as qbench wrote it, and is kept as {}{}", file.string(),
                          kept.string(), advice_.contains(name) ? advice_.at(name) : ""));
}

void EditableFiles::replace_all(const std::map<std::string, std::string>& files) {
  for (const auto& [name, checksum] : checksums_) {
    if (files.contains(name)) continue;
    keep_if_edited(name);
    std::error_code absent;
    fs::remove(folder_ / name, absent);
  }
  Json manifest = Json::object();
  for (const auto& [name, content] : files) {
    const fs::path file = folder_ / name;
    manifest[name] = checksum_of(content);
    if (std::error_code absent;
        fs::is_regular_file(file, absent) && read_file(file, kAnySize) == content)
      continue;
    keep_if_edited(name);
    make_folder(file.parent_path());
    replace_file(file, content, Durability::kLoose);
  }
  replace_file(folder_ / kManifest, json_text(manifest));
}

}  // namespace qb
