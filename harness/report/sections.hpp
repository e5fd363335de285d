// The parts that the reports of a run are put together from. Each adds nothing where it has
// nothing to say.
#pragma once

#include "analysis/findings.hpp"
#include "document/document.hpp"

namespace qb {

// One sentence on what was checked, and with what result.
Lead what_was_checked(const Findings& findings);

// It claims only what the rankings support.
std::string conclusion_of(const Grid& grid);
// The solver that the winner is compared with: the baseline, or else the runner-up. May be null.
const Place* rival_in(const Grid& grid);

// A sentence on the best variant of each sweep.
std::vector<std::string> sweeps_of(const Grid& grid);

// "fastest", "slower", "tied" or "unclear", or nothing for a solver without a rank.
std::string verdict_of(const Place& place, const Grid& grid);
// The brief one is for the terminal: at most a dozen solvers, in 80 columns.
void add_leaderboard(Document& document, const Grid& grid, bool is_brief);

// None unless it counted its nodes, and has a fair time on an empty board.
std::optional<double> node_ns_of(const Place& place);
// Why the winner wins, and then which solvers differ only in the cost of a node.
std::vector<std::string> reasons_of(const Grid& grid);
// How the leaderboard's times split into the number of nodes and the cost of one.
Table node_cost_table(const Grid& grid);

// A line for each program that is behind the leader.
std::vector<std::string> gaps_of(const Grid& grid);
void add_gaps(Document& document, const Grid& grid, std::size_t most);

void add_hottest_line(Document& document, const Findings& findings);

// Each solver's hottest lines, and what changed between two versions.
void add_profiles(Document& document, const Grid& grid, bool is_brief);

void add_failures_in_brief(Document& document, const Findings& findings, std::size_t most);
// For each solver that needs one, what to tell qbench so that it can be judged.
void add_remedies(Document& document, const Findings& findings);
// Those after the first `shown`, the whole of each long message, and small wrong boards.
void add_failures(Document& document, const Findings& findings, std::size_t shown);
void add_gate_table(Document& document, const Findings& findings);

// A line for each solver, with its cases passed and its first failure.
void add_scorecard(Document& document, const Findings& findings);
// "wrong at N = 5: ...", in one line.
std::string remark_on(const Result& failure, bool names_the_benchmark = false);

// The warnings, the gates and each benchmark, and then their full tables, folded.
void add_measurements(Document& document, const Findings& findings);

void add_machine_and_method(Document& document, const Findings& findings);

// `load` is the share of the machine that other programs used.
std::string busy_warning(double load);

// The board of a result whose outcome has one, with any two queens that attack each other marked.
Figure board_figure(const Result& result);

}  // namespace qb
