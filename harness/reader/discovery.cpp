#include "reader/discovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "reader/claims.hpp"
#include "reader/words.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr std::uint32_t kFirstN = 4;
constexpr std::array<std::uint32_t, 3> kProbeSizes{5, 6, 7};
constexpr const char* kFixedRemedy =
    "If it always solves one size, such as 8, say so with --input fixed --n 8.";

// One way of giving a program its N, and what came of it.
struct Route {
  Convention convention;
  std::vector<Probe> probes = {};
  std::optional<Failure> failure = {};  // of its first call
  bool wrote_output_file = false;
  Reading reading = {};

  bool lacks_boards() const {
    return reading.convention.output == Output::kCount || !reading.follows_n;
  }
  bool is_answered() const { return !probes.empty() && reading.holds_an_answer; }
};

class Discoverer {
 public:
  Discoverer(const std::function<CallReport(const ProbeCall&)>& call,
             const ConventionChoice& choice, double timeout)
      : call_(call), choice_(choice), timeout_(timeout), patience_(timeout) {}

  Discovery discover() {
    if (choice_.input == Input::kFixed)
      return {fixed(call_({{Input::kFixed}, std::max(kFirstN, choice_.only_n), timeout_}))};
    if (choice_.input) return among(routes_for(*choice_.input));

    CallReport first = call_({{Input::kArgument}, kFirstN, timeout_, true});
    const auto has_read = [&] { return first.read_standard_input || first.opened_input_file; };
    // The argument may have been taken for something else, such as the name of a file.
    if (!has_read() && first.failure && first.has_exited) {
      const CallReport plain = call_({{Input::kStdin}, kFirstN, timeout_, true});
      if (plain.read_standard_input || plain.opened_input_file || !plain.failure) first = plain;
      if (!has_read() && plain.failure && plain.failure->message == first.failure->message &&
          trim(plain.text + first.text).empty())
        return {.reading = excused(*plain.failure, "").value_or(unknown(Input::kStdin)),
                .first_failure = plain.failure};
    }
    if (!has_read() && first.failure && first.failure->status == Status::kTimeout) {
      return {unreadable(fmt::format("it never read N, and was still running at the limit of {}",
                                     readable_limit(timeout_)),
                         fmt::format("{} Raise --timeout if it needs longer.", kFixedRemedy))};
    }
    if (!first.failure && trim(first.text).empty() && !first.wrote_output_file &&
        !first.errors.empty()) {
      return {
          unreadable(fmt::format("it prints only to standard error ({})", key_line(first.errors)),
                     "Make it print its answer to standard output."),
          has_read()};
    }
    // A program that is called in the wrong way may never end.
    patience_ = std::min(timeout_, 2 + (first.failure ? 0 : 3 * first.seconds));

    std::vector<Route> routes;
    if (first.opened_input_file) routes.push_back({{Input::kFile}});
    for (const Input input : {Input::kStdin, Input::kCases, Input::kUntilZero}) {
      if (first.read_standard_input)
        std::ranges::move(routes_for(input), std::back_inserter(routes));
    }
    routes.push_back({{Input::kArgument}});
    Discovery found = among(std::move(routes));
    found.takes_input = has_read() || found.reading.follows_n;
    if (!found.takes_input && !first.failure) found = {fixed(first)};
    if (found.takes_input && found.first_failure && !found.reading.holds_an_answer &&
        !first.failure) {
      // It works for some sizes at least, and is to be read as it is there.
      const Reading reading = read_output(std::array{Probe{kFirstN, valid_utf8(first.text)}},
                                          found.reading.convention, choice_);
      if (!reading.failure && !found.reading.failure) found.reading = reading;
    }
    found.has_printed = !first.failure && !trim(first.text).empty();
    return found;
  }

 private:
  static std::vector<Route> routes_for(Input input) {
    if (input == Input::kStdin) return {{{input}}, {{.input = input, .waits = true}}};
    // A driver writes what the function returns to output.txt.
    if (input == Input::kFunction) return {{{.input = input, .uses_output_file = true}}, {{input}}};
    return {{{input}}};
  }

  // For a program that fails before it shows its answer.
  static Reading unknown(Input input) {
    return {{.input = input, .pattern = std::string(kBarePattern)}};
  }

  static Reading unreadable(std::string why, std::string remedy) {
    return {.failure = Failure{Status::kUnreadable, std::move(why), std::move(remedy)}};
  }

  // Nothing shows whether an argument is read, and the numbers of a random search vary without it.
  bool is_mere_chance(const Route& route) const {
    const Convention& convention = route.reading.convention;
    if (choice_.input || convention.input != Input::kArgument ||
        convention.output != Output::kCount || !route.reading.follows_n || route.reading.failure)
      return false;
    return std::ranges::any_of(route.probes, [&](const Probe& probe) {
      return numbers_matching(convention.pattern, probe.text) !=
             numbers_matching(convention.pattern, call_({convention, probe.n, patience_}).text);
    });
  }

  void follow(Route& route) const {
    for (const std::uint32_t n : kProbeSizes) {
      CallReport seen = call_({route.convention, n, patience_});
      if (n == kProbeSizes.front()) route.failure = seen.failure;
      route.wrote_output_file |= seen.wrote_output_file;
      // An answer before a bad exit code, or before a hang, still shows how to read the program.
      if (seen.failure && trim(seen.text).empty()) break;
      route.probes.push_back({n, valid_utf8(seen.text)});
      const bool is_deaf = route.probes.size() == 2 && route.probes[0].text == route.probes[1].text;
      if (is_deaf || (seen.failure && !seen.has_exited)) break;
    }
    route.reading = route.probes.empty()
                        ? read_output(std::array{Probe{kFirstN, ""}}, route.convention, choice_)
                        : read_output(route.probes, route.convention, choice_);
    if (route.probes.size() < 2 || is_mere_chance(route)) route.reading.follows_n = false;
    if (const std::uint32_t size = route.probes.empty() || choice_.input || !route.lacks_boards()
                                       ? 0
                                       : size_of_boards(route.probes[0].text);
        size != 0 && size != route.probes[0].n) {
      route.reading = unreadable(
          fmt::format("it prints boards of N = {} when it is given {}", size, route.probes[0].n),
          kFixedRemedy);
    }
    if (!route.is_answered() && route.wrote_output_file && !route.convention.uses_output_file &&
        route.convention.input != Input::kFunction) {
      route = {route.convention};
      route.convention.uses_output_file = true;
      follow(route);
    }
  }

  // The first route on which the program ends well and its output follows N.
  Discovery among(std::vector<Route> routes) const {
    for (Route& route : routes) {
      if (route.convention.waits && !(&route - 1)->failure) continue;
      follow(route);
      if (!route.failure && route.reading.follows_n) return {route.reading};
    }
    const auto follows =
        std::ranges::find_if(routes, [](auto& each) { return each.reading.follows_n; });
    const Route& route = follows != routes.end() ? *follows : routes.front();
    return {.reading = last_resort(route), .first_failure = route.failure};
  }

  std::optional<Reading> excused(const Failure& failure, const std::string& printed) const {
    const auto excuse = excuse_in(failure.message + "\n" + printed, choice_.input.has_value());
    if (!excuse) return std::nullopt;
    return unreadable(fmt::format("{} ({})", *excuse, key_line(failure.message)),
                      "Give it what it lacks, or say how it takes N with --input.");
  }

  Reading last_resort(const Route& route) const {
    if (route.failure) {
      if (auto reading = excused(*route.failure, route.probes.empty() ? "" : route.probes[0].text))
        return *reading;
      // The failure matters more than the form of what it printed before.
      if (route.reading.failure && !route.reading.follows_n) return unknown(route.convention.input);
    }
    return route.reading;
  }

  std::uint32_t size_of_boards(std::string_view text) const {
    constexpr std::size_t kEnough = 1 << 14;
    const auto layout = layout_of(text.substr(0, kEnough), 0, kFirstN);
    return layout && (layout->valid > 0 || is_unmistakable(layout->notation)) ? layout->n : 0;
  }

  // For a program that ignores its input.
  Reading fixed(CallReport seen) const {
    Convention convention{Input::kFixed};
    const auto read = [&] {
      const std::string text = valid_utf8(seen.text);
      const std::uint32_t shown = choice_.output == Output::kCount ? 0 : size_of_boards(text);
      convention.fixed_n = shown != 0 ? shown : choice_.input ? choice_.only_n : 0;
      return read_output(std::array{Probe{std::max(convention.fixed_n, 1U), text}}, convention,
                         choice_);
    };
    Reading reading = read();
    if (!reading.holds_an_answer && seen.wrote_output_file) {
      convention.uses_output_file = true;
      seen = call_({convention, kFirstN, timeout_});
      reading = read();
    }
    if (convention.fixed_n != 0) return seen.failure ? Reading{{convention}} : reading;
    const std::string_view text = trim(seen.text);
    if (choice_.input)
      return unreadable("it prints no board that would show its size",
                        "Give its one size with --n, as in --input fixed --n 8.");
    if (text.empty())
      return unreadable(
          "it neither reads N nor prints anything, and has no function that qbench knows",
          "Name its function totalNQueens or solveNQueens, or add a main program.");
    reading = unreadable("it ignores its input, and prints no board that would show its size",
                         kFixedRemedy);
    // One line of words, such as "Homework 4 is not done yet", cannot be a right answer.
    const Reading alone =
        read_output(std::array{Probe{5, valid_utf8(text)}, Probe{6, valid_utf8(text)}}, {}, {});
    if (!alone.holds_an_answer && label_in(text) == Label::kNone &&
        text.find('\n') == std::string_view::npos && std::isdigit(text.back() & 0xFF) == 0) {
      reading.failure = {Status::kWrong,
                         fmt::format("it ignores its input, and prints only {}", quote(text))};
    }
    return reading;
  }

  const std::function<CallReport(const ProbeCall&)>& call_;
  const ConventionChoice& choice_;
  double timeout_;
  double patience_;
};

}  // namespace

Discovery discover_convention(const std::function<CallReport(const ProbeCall&)>& call,
                              const ConventionChoice& choice, double timeout) {
  return Discoverer(call, choice, timeout).discover();
}

}  // namespace qb
