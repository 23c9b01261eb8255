// Finds the mistakes that show only in play. Only the driver's own files include this.
#pragma once

#include "driver/rule_file.h"
#include "driver/sightings.h"

namespace gamec::driver {

// Plays random games, adds what they show to the sightings, and reports to the program's diagnostics.
void play_and_report(Program& program, const Trial& trial, Sightings& sightings);

}  // namespace gamec::driver
