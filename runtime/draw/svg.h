#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "draw/scene.h"

namespace gamec::draw {

// A whole SVG document, which may also stand inside HTML: it has no styles, ids or scripts.
std::string svg(const Scene& scene);

// Refuses to replace anything but another such picture. Throws game::Error.
void write_svg(const std::filesystem::path& path, const Scene& scene);

// Text that stays text in SVG or HTML, in content and in attributes alike.
std::string escaped(std::string_view text);

}  // namespace gamec::draw
