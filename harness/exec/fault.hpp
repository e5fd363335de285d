// The one place that decides whether the way a job ended is the solver's doing or the machine's.
#pragma once

#include "exec/protocol.hpp"

namespace qb {

// Whether to discard the reply and give the order again, after `earlier_tries` that were discarded.
// Throws a MachineFault for trouble that will not pass.
bool must_repeat(const Order& order, const Reply& reply, int earlier_tries,
                 const std::string& solver);

}  // namespace qb
