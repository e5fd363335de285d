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
  bool works() const { return !failure && reading.follows_n; }
  bool is_doubtful() const {
    return reading.repeats_one_board ||
           (reading.failure && reading.convention.output == Output::kCount);
  }
  bool is_answered() const { return !probes.empty() && reading.holds_an_answer; }
};

class Discoverer {
 public:
  Discoverer(const std::function<CallReport(const ProbeCall&)>& call, ConventionChoice choice,
             double timeout)
      : call_(call), choice_(std::move(choice)), timeout_(timeout), patience_(timeout) {
    if (!choice_.input && passes_n(choice_.arguments)) choice_.input = Input::kArgument;
  }

  Discovery discover() {
    if (choice_.input == Input::kFixed)
      return {fixed(call_({way(Input::kFixed), std::max(kFirstN, choice_.only_n), timeout_}))};
    if (choice_.input) return among(routes_for(*choice_.input));

    const CallReport with_argument = call_({way(Input::kArgument), kFirstN, timeout_, true});
    Discovery found =
        with_argument.has_read() || !with_argument.failure ? after(with_argument) : Discovery();
    if (found.takes_input) return found;
    if (with_argument.failure && !with_argument.has_exited) return after(with_argument);

    // The argument was ignored, or taken for something else, such as the name of a file.
    const CallReport plain = call_({way(Input::kStdin), kFirstN, timeout_, true});
    if (plain.has_read()) return after(plain);
    if (const auto reading = with_other_arguments(with_argument)) return {*reading, true};
    if (!plain.failure) return {.reading = fixed(plain), .has_printed = !trim(plain.text).empty()};
    if (!with_argument.failure) return found;
    if (plain.failure->message == with_argument.failure->message &&
        trim(plain.text + with_argument.text).empty())
      return {.reading = excused(*plain.failure, "").value_or(unknown(Input::kStdin)),
              .first_failure = plain.failure};
    return after(with_argument);
  }

 private:
  Convention way(Input input) const { return {.input = input, .arguments = choice_.arguments}; }

  // Goes on by what a first call was seen to read.
  Discovery after(const CallReport& first) {
    if (!first.has_read() && first.failure && first.failure->status == Status::kTimeout) {
      return {unreadable(fmt::format("it never read N, and was still running at the limit of {}",
                                     readable_limit(timeout_)),
                         kFormNeeded)};
    }
    if (first.has_read() && prints_only_errors(first)) return {only_errors(first), true};
    // A program that is called in the wrong way may never end.
    patience_ = std::min(timeout_, 2 + (first.failure ? 0 : 3 * first.seconds));

    std::vector<Route> routes;
    if (first.opened_input_file) routes.push_back({way(Input::kFile)});
    for (const Input input : {Input::kStdin, Input::kCases, Input::kUntilZero}) {
      if (first.read_standard_input)
        std::ranges::move(routes_for(input), std::back_inserter(routes));
    }
    routes.push_back({way(Input::kArgument)});
    Discovery found = among(std::move(routes));
    found.takes_input = first.has_read() || found.reading.follows_n;
    if (!found.takes_input && prints_only_errors(first)) found.reading = only_errors(first);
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

  static bool prints_only_errors(const CallReport& seen) {
    return !seen.failure && trim(seen.text).empty() && !seen.wrote_output_file &&
           !seen.errors.empty();
  }

  static Reading only_errors(const CallReport& seen) {
    return unreadable(fmt::format("it prints only to standard error ({})", key_line(seen.errors)),
                      "Make it print its answer to standard output.");
  }

  // For a program that says which arguments it wants, or that fails with N alone.
  std::optional<Reading> with_other_arguments(const CallReport& seen) const {
    const auto usage = usage_in(valid_utf8(seen.text + "\n" + seen.errors));
    if (!usage && !seen.failure) return std::nullopt;
    ConventionChoice tried = choice_;
    tried.arguments = usage ? usage->arguments : std::vector<std::string>{"{n}", "{threads}"};
    const Discovery found = passes_n(tried.arguments)
                                ? Discoverer(call_, tried, std::min(timeout_, 2.0)).discover()
                                : Discovery();
    const bool works = found.reading.follows_n && !found.reading.failure && !found.first_failure;
    if (!usage && !works) return std::nullopt;
    return unreadable(
        "it wants other arguments than N" + (usage ? " (" + usage->line + ")" : ""),
        works ? "It is readable with:\n  " + flags_for(found.reading.convention)
              : "Give its arguments with --arguments, and write {n} in the place of N.");
  }

  std::vector<Route> routes_for(Input input) const {
    std::vector<Route> routes(input == Input::kStdin || input == Input::kFunction ? 2 : 1,
                              {way(input)});
    routes.back().convention.waits = input == Input::kStdin;
    // A driver writes what the function returns to output.txt.
    routes.front().convention.uses_output_file = input == Input::kFunction;
    return routes;
  }

  // For a program that fails before it shows its answer.
  Reading unknown(Input input) const {
    Reading reading{way(input)};
    reading.convention.pattern = kBarePattern;
    return reading;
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

  // Nothing shows whether an argument is read, but boards of one size for two do.
  bool ignores_n(const Route& route) const {
    const std::string& first = route.probes[0].text;
    const std::string& second = route.probes[1].text;
    if (first == second || choice_.input || route.convention.input != Input::kArgument)
      return first == second;
    const std::uint32_t size = size_of_boards(first);
    return size != 0 && size == size_of_boards(second);
  }

  void follow(Route& route) const {
    bool is_deaf = false;
    for (const std::uint32_t n : kProbeSizes) {
      CallReport seen = call_({route.convention, n, patience_});
      if (n == kProbeSizes.front()) route.failure = seen.failure;
      route.wrote_output_file |= seen.wrote_output_file;
      // An answer before a bad exit code, or before a hang, still shows how to read the program.
      if (seen.failure && trim(seen.text).empty()) break;
      route.probes.push_back({n, valid_utf8(seen.text)});
      is_deaf = route.probes.size() == 2 && ignores_n(route);
      if (is_deaf || (seen.failure && !seen.has_exited)) break;
    }
    route.reading = route.probes.empty()
                        ? read_output(std::array{Probe{kFirstN, ""}}, route.convention, choice_)
                        : read_output(route.probes, route.convention, choice_);
    if (route.probes.size() < 2 || is_deaf || is_mere_chance(route))
      route.reading.follows_n = false;
    if (const std::uint32_t size = route.probes.empty() || choice_.input || !route.lacks_boards()
                                       ? 0
                                       : size_of_boards(route.probes[0].text);
        size != 0 && size != route.probes[0].n) {
      route.reading = unreadable(
          fmt::format("it prints boards of N = {} when it is given {}", size, route.probes[0].n),
          fixed_remedy(size, route.probes[0].text));
    }
    if (!route.is_answered() && route.wrote_output_file && !route.convention.uses_output_file &&
        route.convention.input != Input::kFunction) {
      route = {route.convention};
      route.convention.uses_output_file = true;
      follow(route);
    }
  }

  // The first route on which the program ends well and gives a plain answer. In C, one that takes N
  // for its number of cases reads past its input, and still prints something that follows N.
  Discovery among(std::vector<Route> routes) const {
    for (Route& route : routes) {
      if (route.convention.waits && !(&route - 1)->failure) continue;
      follow(route);
      if (route.works() && !route.is_doubtful()) return {route.reading};
    }
    if (const auto works = std::ranges::find_if(routes, &Route::works); works != routes.end())
      return {works->reading};
    // A program that reads its input is not judged by how it fails with an argument.
    const auto follows = std::ranges::find_if(routes, [](const Route& each) {
      return each.reading.follows_n && each.convention.input != Input::kArgument;
    });
    const Route& route = follows != routes.end() ? *follows : routes.front();
    return {.reading = last_resort(route), .first_failure = route.failure};
  }

  std::optional<Reading> excused(const Failure& failure, const std::string& printed) const {
    const auto excuse = excuse_in(failure.message + "\n" + printed, choice_.input.has_value());
    if (!excuse) return std::nullopt;
    return unreadable(fmt::format("{} ({})", *excuse, key_line(failure.message)),
                      std::string("Install what it lacks, or change it. ") + kFormNeeded);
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

  // Tried on what it printed, with a usual size if that is not known.
  std::string fixed_remedy(std::uint32_t size, const std::string& printed) const {
    constexpr std::uint32_t kUsualSize = 8;
    Convention convention = way(Input::kFixed);
    convention.fixed_n = size != 0 ? size : kUsualSize;
    const Reading reading =
        read_output(std::array{Probe{convention.fixed_n, printed}}, convention, choice_);
    if (reading.failure || !reading.holds_an_answer) return kFormNeeded;
    return "If it always solves one size, say so with --input fixed" +
           (size != 0 ? fmt::format(" --n {}.", size) : ", and give that size with --n.");
  }

  // For a program that ignores its input.
  Reading fixed(CallReport seen) const {
    if (prints_only_errors(seen)) return only_errors(seen);
    Convention convention = way(Input::kFixed);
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
                         fixed_remedy(0, valid_utf8(text)));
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
  ConventionChoice choice_;
  double timeout_;
  double patience_;
};

}  // namespace

Discovery discover_convention(const std::function<CallReport(const ProbeCall&)>& call,
                              const ConventionChoice& choice, double timeout) {
  return Discoverer(call, choice, timeout).discover();
}

}  // namespace qb
