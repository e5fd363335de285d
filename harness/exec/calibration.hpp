// A fixed load, whose time shows the machine's speed.
#pragma once

namespace qb {

// Stored runs are compared through the load, so it must never change.
double time_calibration_load_ns();

}  // namespace qb
