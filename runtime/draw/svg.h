// A position as a picture: the board, and below it what each player holds.
#pragma once

#include <filesystem>
#include <string>

#include "draw/markup.h"
#include "draw/scene.h"

namespace gamec::draw {

std::string svg(const Scene& scene);

// Refuses to replace anything but another such picture. Throws game::Error.
void write_svg(const std::filesystem::path& path, const Scene& scene);

}  // namespace gamec::draw
