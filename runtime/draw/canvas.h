// A grid of terminal cells that grows as it is written on.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace gamec::draw {

inline constexpr int no_colour = -1;

// Colours of the 256.
struct Ink {
  int text = no_colour;
  int ground = no_colour;
  bool operator==(const Ink&) const = default;
};

std::string inked(const std::string& text, Ink ink);

// x runs to the right and y upwards; either may be negative.
class Canvas {
 public:
  // The ground that is there stays unless the ink has its own.
  void write(int x, int y, const std::string& text, Ink ink = {});
  void reserve(int x, int y) { rows_[y].try_emplace(x); }
  void tint(int x, int y, int width, int ground);
  [[nodiscard]] std::string at(int x, int y) const;

  // From the top, all of one width. Without a ground there is no colour at all.
  [[nodiscard]] std::vector<std::string> lines(int ground) const;

 private:
  struct Spot {
    std::string text = " ";  // empty under the rest of a wide text
    Ink ink;
  };

  std::map<int, std::map<int, Spot>> rows_;
};

}  // namespace gamec::draw
