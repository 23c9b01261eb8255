// The standard library and the examples that come with gamec.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "abi/description.h"

namespace gamec::driver {

struct LibraryGame {
  abi::About about;  // without the parents' assumptions
  std::string family;
  std::filesystem::path path;
  bool is_example = false;
};

// The folder that holds `stdlib` and `examples`.
const std::filesystem::path& library_root();

// lib/gamec, which holds what is built with the program.
std::filesystem::path resource_folder();

// For a host that is not the gamec program, before it loads anything.
void set_library_root(std::filesystem::path root);

std::vector<std::filesystem::path> library_files();  // the modules and the prelude too
bool is_in_library(const std::filesystem::path& path);

// By family, then by id; the examples come last.
std::vector<LibraryGame> library_games();

// The ids of those that declare a `notation games` themselves.
std::vector<std::string> notated_games();

// The game or module with this file name, or else the game with this among its names.
std::optional<std::filesystem::path> find_in_library(const std::string& name);

}  // namespace gamec::driver
