#include "draw/canvas.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "draw/typeset.h"

namespace gamec::draw {

std::string inked(const std::string& text, Ink ink) {
  if (ink == Ink{} || text.empty()) return text;
  std::string codes;
  if (ink.text != no_colour) codes += "\033[38;5;" + std::to_string(ink.text) + "m";
  if (ink.ground != no_colour) codes += "\033[48;5;" + std::to_string(ink.ground) + "m";
  return codes + text + "\033[0m";
}

void Canvas::write(int x, int y, const std::string& text, Ink ink) {
  const int width = width_of(text);
  for (int i = 0; i < width; ++i) {
    Spot& spot = rows_[y][x + i];
    spot.text = i == 0 ? text : "";
    spot.ink = {ink.text, ink.ground == no_colour ? spot.ink.ground : ink.ground};
  }
}

void Canvas::tint(int x, int y, int width, int ground) {
  for (int i = 0; i < width; ++i) rows_[y][x + i].ink.ground = ground;
}

std::string Canvas::at(int x, int y) const {
  const auto row = rows_.find(y);
  return row == rows_.end() || !row->second.contains(x) ? " " : row->second.at(x).text;
}

std::vector<std::string> Canvas::lines(int ground) const {
  if (rows_.empty()) return {};
  int left = std::numeric_limits<int>::max();
  int right = std::numeric_limits<int>::min();
  for (const auto& [y, row] : rows_) {
    left = std::min(left, row.begin()->first);
    right = std::max(right, row.rbegin()->first);
  }
  std::vector<std::string> result;
  for (int y = rows_.rbegin()->first; y >= rows_.begin()->first; --y) {
    std::map<int, Spot> row = rows_.contains(y) ? rows_.at(y) : std::map<int, Spot>();
    std::string& line = result.emplace_back();
    std::string run;
    Ink run_ink;
    for (int x = left - 1; x <= right; ++x) {
      const Spot& spot = row[x];
      const Ink ink = ground == no_colour
                          ? Ink{}
                          : Ink{spot.ink.text, spot.ink.ground == no_colour ? ground : spot.ink.ground};
      if (ink != run_ink) line += inked(std::exchange(run, {}), run_ink);
      run_ink = ink;
      run += spot.text;
    }
    line += inked(run, run_ink);
  }
  return result;
}

}  // namespace gamec::draw
