#include "instance/instance.hpp"

#include <unistd.h>

#include <algorithm>

#include "instance/formats.hpp"
#include "instance/tokens.hpp"
#include "text/encoding.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

constexpr std::size_t kLargestInstance = 64 << 20;

template <class Value>
void tidy(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

Instance parse_instance(std::string_view bytes, const std::string& file) {
  const std::string text = decode_pasted_text(bytes);
  Tokens tokens(file, text);
  return tokens.peek().find_first_of("-0123456789") == 0 ? parse_columns(tokens)
                                                         : parse_statements(tokens, file);
}

Instance read_instance(const fs::path& file) {
  if (file == "-")
    return parse_instance(read_rest(STDIN_FILENO, kLargestInstance, "standard input"),
                          "standard input");
  return parse_instance(read_file(file, kLargestInstance), file.string());
}

void apply_instance(Instance instance, std::optional<std::uint64_t> diagonals, Problem& problem) {
  Constraints constraints{std::move(instance.queens), std::move(instance.blocks)};
  if (instance.diagonals) {
    const std::span<const ExcludedDiagonal> listed = *instance.diagonals;
    if (diagonals > listed.size()) {
      throw UserError("{}: the file lists {}, and {} are asked for; ask for at most {}",
                      instance.place_of_diagonals, plural(listed.size(), "diagonal"), *diagonals,
                      listed.size());
    }
    for (const auto& [number, is_sum] : listed.first(diagonals.value_or(listed.size())))
      (is_sum ? constraints.sums : constraints.differences).push_back(number);
  }
  tidy(constraints.queens);
  tidy(constraints.blocks);
  tidy(constraints.sums);
  tidy(constraints.differences);
  const bool is_empty =
      constraints.queens.empty() && constraints.blocks.empty() && !constraints.has_diagonals();
  if (is_empty && instance.n > largest_n(problem.task)) {
    throw UserError(
        "an empty board of N = {} is past the limit of {} for a count; add constraints, or lower N",
        instance.n, kLargestCountN);
  }
  problem.n = instance.n;
  problem.constraints = is_empty ? nullptr : std::make_shared<Constraints>(std::move(constraints));
}

}  // namespace qb
