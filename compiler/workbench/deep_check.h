// Finds the mistakes that show only in play.
#pragma once

#include "workbench/rule_file.h"
#include "workbench/sightings.h"

namespace gamec::workbench {

// Plays random games, adds what they show to the sightings, and reports to the program's diagnostics.
void play_and_report(driver::Program& program, const Trial& trial, Sightings& sightings);

}  // namespace gamec::workbench
