#include "draw/svg.h"

#include <algorithm>

#include "draw/holdings.h"
#include "draw/svg_board.h"
#include "draw/svg_pieces.h"
#include "draw/typeset.h"
#include "game/wording.h"
#include "storage/files.h"

namespace gamec::draw {
namespace {

// Sets words and tokens in lines, as text is set.
class Shelves {
 public:
  Shelves(Point corner, double width)
      : left_(corner.x + margin),
        right_(corner.x + width - margin),
        at_{left_, corner.y + margin - (leading / 2)} {}

  void add_row(const Scene& scene, std::optional<int> player) {
    const std::vector<Holding> holdings = holdings_of(scene, player);
    if (holdings.empty() && !(player && scene.description.board.is_absent)) return;
    break_line();
    if (player) {
      add_token({.picture = seat_picture(scene.description, *player)}, 0.45);
      add_words(spoken(scene.description.players[*player]), R"( font-weight="bold")");
    }
    for (const Holding& holding : holdings) {
      if (at_.x > left_) at_.x += size / 2;
      const std::string words = spoken(holding.name) + (holding.text.empty() ? "" : " " + holding.text);
      const int columns = static_cast<int>((right_ - left_) / (0.6 * size));
      for (const std::string& line : game::split(game::trimmed(wrapped(words, columns)), '\n'))
        add_words(line, "");
      if (holding.is_pile && holding.tokens.empty()) add_words("none", R"( font-style="italic")");
      for (const HeldToken& token : holding.tokens) add_token(token, 0.72);
    }
  }

  void put_below(Picture& picture) const {
    if (body_.empty()) return;
    picture.extent.include({left_, at_.y + (leading / 2)}, margin);
    picture.extent.include({std::max(right_, widest_), at_.y}, margin);
    const Extent& all = picture.extent;
    picture.body =
        rectangle((all.least + all.most) * 0.5, all.size(), 6, fill("#f6efdf")) + picture.body + body_;
  }

 private:
  static constexpr double margin = 8;
  static constexpr double leading = 32;
  static constexpr double size = 13;

  void break_line() { at_ = {left_, at_.y + leading}; }

  // Returns where it starts.
  Point take(double width) {
    if (at_.x > left_ && at_.x + width > right_) break_line();
    const Point start = at_;
    widest_ = std::max(widest_, at_.x + width);
    at_.x += width + 4;
    return start;
  }

  void add_words(const std::string& words, const std::string& attributes) {
    body_ += writing(take(size * text_width(words)), words, size,
                     fill(board_ink) + R"( text-anchor="start")" + attributes) +
             "\n";
  }

  void add_token(const HeldToken& token, double scale) {
    const double width = scale * token.picture.extent.size().x;
    const Point centre = take(width + (token.count > 1 ? 4 : 0)) + Point{width / 2, 0};
    body_ +=
        moved(centre, token.picture.body, scale) +
        badge(centre + Point{(width / 2) - 2, 9}, 6.5, token.count > 1 ? std::to_string(token.count) : "") +
        "\n";
  }

  double left_;
  double right_;
  Point at_;
  double widest_ = 0;
  std::string body_;
};

}  // namespace

std::string svg(const Scene& scene) {
  constexpr double least_width = 160;
  constexpr double width_without_board = 360;
  const abi::Description& description = scene.description;
  Picture picture =
      description.board.is_absent ? Picture{.extent = {{}, {width_without_board, 0}}} : board_picture(scene);
  Shelves shelves({picture.extent.least.x, picture.extent.most.y},
                  std::max(least_width, picture.extent.size().x));
  for (int player = 0; player < std::ssize(description.players); ++player) shelves.add_row(scene, player);
  shelves.add_row(scene, {});
  shelves.put_below(picture);
  picture.body.insert(0, "<title>" + escaped(game::game_called(description.about)) + "</title>\n");
  return document(picture);
}

void write_svg(const std::filesystem::path& path, const Scene& scene) {
  const auto is_ours = [](std::string_view text) {
    return text.starts_with("<svg ") && text.substr(0, text.find('>')).ends_with(svg_signature);
  };
  storage::require_replaceable(path, is_ours, "a picture of a board");
  storage::write_file(path, svg(scene));
}

}  // namespace gamec::draw
