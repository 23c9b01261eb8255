// Serves one page to the browser of this machine. Only this file sees libevent.
#pragma once

#include <optional>

#include "bundle/live_page.h"

namespace gamec::cli {

// Prints its address, and runs until a signal ends the program. Throws game::Error if it cannot listen.
void serve_page(bundle::LivePage& page, std::optional<int> port);

}  // namespace gamec::cli
