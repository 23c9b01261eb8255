#include "draw/svg_lines.h"

#include <algorithm>
#include <set>

namespace gamec::draw {
namespace {

// The length of a Bézier handle, as a share of the chord, that makes a quarter turn look round.
constexpr double handle = 0.39;
constexpr double stub = 0.5;

double dot(Point left, Point right) { return (left.x * right.x) + (left.y * right.y); }
bool same_way(Point left, Point right) { return (left - right).length() < 1e-6; }
Point mirrored(Point way, Point axis) { return axis * (2 * dot(way, axis)) - way; }

using Gaps = std::set<std::pair<int, int>>;

class LinePath {
 public:
  LinePath(const abi::Board& board, const abi::Line& line)
      : board_(board), ring_(line.ring), links_(links_of(board, line)) {}

  [[nodiscard]] std::string strokes(const Gaps& gaps) const {
    std::string path;
    bool pen_down = false;
    for (int i = 0; i < std::ssize(links_); ++i) {
      const bool is_drawn = !links_[i].wraps && !gaps.contains(std::minmax(links_[i].from, links_[i].to));
      if (is_drawn && !pen_down) path += "M" + svg_text(point(links_[i].from));
      pen_down = is_drawn;
      if (pen_down) path += segment(i);
    }
    return path;
  }

  [[nodiscard]] std::string stubs() const {
    std::string path;
    for (const Link& link : links_) {
      if (!link.wraps) continue;
      for (const auto& [from, to] : {std::pair(link.from, link.to), std::pair(link.to, link.from)}) {
        path += "M" + svg_text(point(from)) + "l" +
                svg_text(svg_point(board_, wrapping_step(board_, from, to)) * stub);
      }
    }
    return path;
  }

 private:
  [[nodiscard]] Point point(int bit) const { return centre_of(board_, bit); }

  // The direction of a link, if the line has a plain stroke there.
  [[nodiscard]] std::optional<Point> way(int index) const {
    const int count = static_cast<int>(links_.size());
    if (!ring_ && (index < 0 || index >= count)) return std::nullopt;
    const Link& link = links_[(index + (2 * count)) % count];
    if (link.wraps || link.passes) return std::nullopt;
    return (point(link.to) - point(link.from)).unit();
  }

  [[nodiscard]] bool in_straight_run(int index) const {
    const auto here = way(index);
    const auto before = way(index - 1);
    const auto after = way(index + 1);
    return here && ((before && same_way(*before, *here)) || (after && same_way(*after, *here)));
  }

  // The line's direction where a curved link meets its neighbour, if it has one.
  [[nodiscard]] std::optional<Point> tangent(Point own, int neighbour) const {
    const auto other = way(neighbour);
    if (!other) return std::nullopt;
    return in_straight_run(neighbour) ? *other : (own + *other).unit();
  }

  [[nodiscard]] std::string segment(int index) const {
    const Point from = point(links_[index].from);
    const Point to = point(links_[index].to);
    const Point own = (to - from).unit();
    if (links_[index].passes) {
      const Point aside = Point{-own.y, own.x} * (0.8 * svg_step);
      return "C" + svg_text(from + aside) + " " + svg_text(to + aside) + " " + svg_text(to);
    }
    const auto leaving = tangent(own, index - 1);
    const auto arriving = tangent(own, index + 1);
    if (in_straight_run(index) || (!leaving && !arriving)) return "L" + svg_text(to);
    const double reach = handle * (to - from).length();
    return "C" + svg_text(from + (leaving ? *leaving : mirrored(*arriving, own)) * reach) + " " +
           svg_text(to - (arriving ? *arriving : mirrored(*leaving, own)) * reach) + " " + svg_text(to);
  }

  const abi::Board& board_;
  bool ring_;
  std::vector<Link> links_;
};

}  // namespace

std::string svg_lines(const abi::Board& board) {
  Gaps gaps;
  for (const abi::Figure& figure : board.figures) {
    if (figure.form != abi::Figure::Form::line || !figure.is_removed) continue;
    for (std::size_t i = 1; i < figure.bits.size(); ++i)
      gaps.insert(std::minmax(figure.bits[i - 1], figure.bits[i]));
  }
  std::string strokes;
  std::string stubs;
  for (const abi::Line& line : drawn_lines(board)) {
    const LinePath drawn(board, line);
    strokes += drawn.strokes(gaps);
    stubs += drawn.stubs();
  }
  return path(strokes, pen(board_ink, 1.2)) + path(stubs, pen(board_ink, 1.2) + R"( stroke-dasharray="2 4")");
}

}  // namespace gamec::draw
