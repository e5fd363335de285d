// What a C++ solver is asked, and the ways in which it can decline to answer.
#pragma once

#include <qbench/plugin.h>

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace qbench {

// An incomplete search ended without an answer.
struct GaveUp : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The solver cannot take this problem.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The count does not fit in 64 bits.
struct TooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The 0-based column of each row's queen.
using Columns = std::span<std::uint32_t>;

namespace detail {
inline void copy_text(std::string_view text, std::span<char> buffer) {
  buffer[text.copy(buffer.data(), buffer.size() - 1)] = '\0';
}
}  // namespace detail

class Problem {
 public:
  Problem(const qbench_problem& problem, qbench_answer& answer)
      : problem_(problem), answer_(answer) {}

  std::uint32_t n() const { return problem_.n; }
  std::uint32_t threads() const { return problem_.threads; }
  std::uint64_t seed() const { return problem_.seed; }
  std::uint64_t unit() const { return problem_.unit; }

  // Empty for the default scheme of units.
  std::string_view scheme() const {
    const bool has_one =
        QBENCH_HAS_FIELD(qbench_problem, &problem_, scheme) && problem_.scheme != nullptr;
    return has_one ? problem_.scheme : "";
  }

  bool has_constraints() const { return constraints().size != 0; }

  // As in qbench_constraints. Each is empty unless the solver takes its kind.
  std::span<const qbench_square> queens() const {
    return {constraints().queens, constraints().queen_count};
  }
  std::span<const qbench_square> blocks() const {
    return {constraints().blocks, constraints().block_count};
  }
  std::span<const std::uint32_t> forbidden_sums() const {
    return {constraints().sums, constraints().sum_count};
  }
  std::span<const std::uint32_t> forbidden_differences() const {
    return {constraints().differences, constraints().difference_count};
  }

  std::int64_t integer(std::string_view name) const { return value(name).integer; }
  double real(std::string_view name) const { return value(name).real; }
  bool boolean(std::string_view name) const { return value(name).integer != 0; }
  std::string_view text(std::string_view name) const { return value(name).text; }

  // `done` runs from 0 to 1. Safe to call from any thread.
  void report_progress(double done) const {
    if (problem_.progress != nullptr) problem_.progress(problem_.progress_context, done);
  }
  // For `enumerate`: hands over one solution. Call it from one thread at a time.
  void visit(std::span<const std::uint32_t> columns) const {
    problem_.visit(problem_.visit_context, columns.data());
  }

  void report_nodes(std::uint64_t nodes) const { answer_.nodes = nodes; }
  // As qbench_report_counter.
  template <class Number>
  void report_counter(std::string_view name, Number value) const {
    if (QBENCH_HAS_FIELD(qbench_problem, &problem_, counter) && problem_.counter != nullptr)
      problem_.counter(problem_.counter_context, name.data(), name.size(),
                       static_cast<double>(value));
  }
  void report_note(std::string_view note) const { detail::copy_text(note, answer_.note); }

 private:
  qbench_constraints constraints() const {
    const bool has_any =
        QBENCH_HAS_FIELD(qbench_problem, &problem_, constraints) && problem_.constraints != nullptr;
    return has_any ? *problem_.constraints : qbench_constraints{};
  }

  const qbench_value& value(std::string_view name) const {
    for (const qbench_value& value : std::span(problem_.values, problem_.value_count)) {
      if (name == value.name) return value;
    }
    throw std::logic_error("parameter '" + std::string(name) + "' is not listed in .parameters");
  }

  const qbench_problem& problem_;
  qbench_answer& answer_;
};

}  // namespace qbench
