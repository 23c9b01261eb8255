// Tracks, which may cross themselves.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

// The directions of a track through these bits.
Value track_through(Job& job, const std::vector<int>& bits, const Span& span);
// Each direction replaced by its image, and each route with them.
Value redirected(Job& job, const Value& directions, const std::function<int(int)>& image,
                 bool backwards = false);
Value reversed(Job& job, const Value& directions);

// A leg's items along a route, going straight on where it crosses itself.
const Path* along_route(Job& job, const Path* items, const Route& route, const Span& span);

}  // namespace gamec::elaborate
