#include "source/project.hpp"

#include <algorithm>

#include "source/source_text.hpp"
#include "util/checksum.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

bool has_extension(const fs::path& file, const std::vector<std::string>& extensions) {
  return std::ranges::count(extensions, extension_of(file)) != 0;
}

bool is_code(const fs::path& file, const Language& language) {
  return has_extension(file, language.extensions) || has_extension(file, language.headers);
}

// Finds the files that one source needs, among which there may be other people's programs.
class Neighbourhood {
 public:
  Neighbourhood(const fs::path& main, const Language& language, const std::string& encoding)
      : language_(language), encoding_(encoding), root_(main.parent_path()) {
    // A Java file may lie in the folders of its package.
    const fs::path package = java_place(code_of(text_of(main)), main).parent_path();
    if (names_classes(language) && !package.empty() &&
        root_.native().ends_with("/" + package.native()))
      root_ = root_.native().substr(0, root_.native().size() - package.native().size());
    offer(main.parent_path());
    for (take(main); take_next();) {
    }
    for (const std::string& manifest : language.manifests) {
      std::error_code absent;
      for (const fs::path& folder : {root_, root_.parent_path()}) {
        if (fs::is_regular_file(folder / manifest, absent)) files.insert(folder / manifest);
      }
    }
  }

  std::set<fs::path> files;

 private:
  std::string text_of(const fs::path& file) const {
    return valid_utf8(read_source(file, language_, encoding_));
  }

  // The code in the folder may be taken, and so may that in a subfolder which an import names.
  void offer(const fs::path& folder) {
    std::error_code unreadable;
    if (!offered_.insert(folder).second) return;
    for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
      const fs::path& path = entry.path();
      if (entry.is_regular_file(unreadable) && is_code(path, language_)) candidates_.insert(path);
      if (entry.is_directory(unreadable) && !entry.is_symlink(unreadable)) folders_.insert(path);
    }
  }

  void take(const fs::path& file) {
    static const Regex quoted_path(R"(["'](\.\./[^"'\n]+)["'])");
    files.insert(file);
    const std::string text = text_of(file);
    const std::string imports = imports_in(text);
    texts_ += text;
    imports_ += imports;
    if (has_extension(file, language_.headers)) headers_.insert(file.filename());
    for (const std::string_view path : quoted_path.find_all_in(imports))
      offer((file.parent_path() / path).lexically_normal().parent_path());
    offer(root_);
  }

  bool is_needed(const fs::path& file) const {
    // A Go package is all the files of a folder, and a Python one starts with __init__.py.
    const bool is_in_a_package =
        mentions(language_.build.empty() ? CommandLine() : language_.build[0], "{siblings}")
            ? fs::exists(root_ / "go.mod") || file.parent_path() != root_
            : file.parent_path() != root_ &&
                  (file.stem() == "__init__" || file.stem() == "mod" || file.stem() == "index");
    return is_in_a_package || refers_to(texts_, file) ||
           std::ranges::any_of(headers_,
                               [&](const fs::path& header) {
                                 return start_of(file, 1 << 14).find(header.native() + '"') !=
                                        std::string::npos;
                               }) ||
           defines_for_a_header(file);
  }

  bool defines_for_a_header(const fs::path& file) const {
    return std::ranges::count(headers_, file.stem(), &fs::path::stem) != 0;
  }

  bool take_next() {
    for (const fs::path& folder : folders_) {
      if (offered_.contains(folder) || folder.filename().native().starts_with('.') ||
          !refers_to(imports_, folder))
        continue;
      offer(folder);
      return true;
    }
    const auto next = std::ranges::find_if(candidates_, [&](const fs::path& file) {
      return !files.contains(file) && is_needed(file);
    });
    if (next != candidates_.end()) take(*next);
    return next != candidates_.end();
  }

  const Language& language_;
  const std::string& encoding_;
  fs::path root_;
  std::set<fs::path> offered_, folders_, candidates_, headers_;
  std::string texts_, imports_;
};

fs::path common_folder(const std::set<fs::path>& files) {
  fs::path folder = files.begin()->parent_path();
  for (const fs::path& file : files) {
    while (!is_within(file, folder)) folder = folder.parent_path();
  }
  return folder;
}

// A compiler could take a name such as "-o.c" or "A.C" for something else.
std::string harmless_name(const fs::path& file) {
  return file_name_for(file.stem().string()) + "." +
         (extension_of(file) == "ipynb" ? "py" : extension_of(file));
}

std::set<fs::path> files_of(const SolverSpec& spec, const fs::path& main,
                            const Language& language) {
  if (!spec.own_files) return files_near(main, language, spec.convention.encoding);
  std::set<fs::path> files;
  for (const std::string& each : *spec.own_files)
    files.insert(fs::absolute(each).lexically_normal());
  return files;
}

}  // namespace

std::set<fs::path> files_near(const fs::path& main, const Language& language,
                              const std::string& encoding) {
  return Neighbourhood(main, language, encoding).files;
}

// The first is the main program.
void Project::add_source(const std::string& name, const std::string& bytes, bool is_header,
                         const Language& language) {
  static const Regex openmp(R"(\bomp[\W_]|_OPENMP)");
  const std::string readable = valid_utf8(bytes);
  if (readable != bytes && !file_not_in_utf8 &&
      !(language.declares_encoding && language.declares_encoding->find_in(readable)))
    file_not_in_utf8 = escaped_bytes(name);
  mentions_openmp |= openmp.find_in(readable).has_value();
  if (is_header) {
    header_folders.insert((fs::path(".") / name).parent_path());
  } else if (sources.empty()) {
    std::tie(file, text, code) = std::tuple(name, bytes, code_of(bytes));
  } else if (const std::string own = code_of(bytes);
             language.main && !language.main->find_in(own) && !defines_a_plugin(own)) {
    libraries.push_back(name.starts_with('-') ? "./" + name : name);
  }
  sources.push_back(name);
}

Project::Project(const SolverSpec& spec, const Language& language, const fs::path& destination) {
  constexpr std::uint64_t kMaxProject = 256 << 20;
  constexpr std::size_t kMaxTable = 16 << 10;
  constexpr std::uint64_t kMaxOtherFile = 16 << 20;
  const std::string& encoding = spec.convention.encoding;
  const fs::path main = fs::absolute(spec.target).lexically_normal();
  const std::set<fs::path> files = files_of(spec, main, language);
  const fs::path root = common_folder(files);
  folder = names_classes(language) || main.parent_path() == root
               ? destination
               : destination / main.parent_path().lexically_relative(root);

  // The main program comes first, and so keeps its place if another file claims it too.
  std::vector<fs::path> in_order(files.begin(), files.end());
  std::ranges::stable_partition(in_order, [&](const fs::path& each) { return each == main; });
  Checksum sum;
  std::uint64_t size = 0;
  for (const fs::path& original : in_order) {
    const bool is_source = has_extension(original, language.extensions) &&
                           (original == main || extension_of(original) != "ipynb");
    const bool is_text = is_source || has_extension(original, language.headers);
    // A video or a report beside the program is no reason to refuse it.
    if (std::error_code absent; !is_text && fs::file_size(original, absent) > kMaxOtherFile)
      continue;
    const std::string bytes =
        is_text ? read_source(original, language, encoding) : read_file(original, kMaxOtherFile);
    size += bytes.size();
    if (size > kMaxProject)
      throw UserError("its files pass the limit of {}; keep only the program's",
                      readable_bytes(kMaxProject));
    fs::path place = destination / original.lexically_relative(root);
    if (is_source && names_classes(language)) {
      place = destination / java_place(code_of(bytes), original);
    } else if (original == main) {
      place = folder / harmless_name(main);
    }
    if (std::error_code absent; fs::exists(place, absent)) continue;
    make_folder(place.parent_path());
    write_file(place, bytes);
    sum.add(bytes);

    const std::string name = place.lexically_relative(folder);
    if (is_text) {
      add_source(name, bytes, !is_source, language);
    } else if (bytes.size() <= kMaxTable && valid_utf8(bytes) == bytes) {
      data.push_back(name);
    }
  }
  std::ranges::copy_if(
      libraries, std::back_inserter(libraries_with_headers), [&](const fs::path& library) {
        return std::ranges::any_of(files, [&](const fs::path& other) {
          return other.stem() == library.stem() && has_extension(other, language.headers);
        });
      });
  checksum = sum.text();
}

}  // namespace qb
