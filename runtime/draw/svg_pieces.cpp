#include "draw/svg_pieces.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "draw/svg_figures.h"
#include "draw/symbols.h"
#include "game/piece_stacks.h"
#include "game/wording.h"

namespace gamec::draw {
namespace {

constexpr double piece_radius = 0.45 * svg_step;
constexpr double tile_side = 0.9 * svg_step;
constexpr std::string_view ivory = "#fbf0d4";

// Few fonts have these figures, and some show a pawn as an emoji.
struct Chessman {
  std::string_view face;
  std::string_view outline;
  std::string_view details;
};
constexpr Chessman chessmen[] = {
    {"♚",
     "M-11 15h22v-3l-2-4q8-9 2-13q-5-2.5-9 1v-5h3.5v-3.5h-3.5v-3.5h-4v3.5h-3.5v3.5h3.5v5q-4-3.5-9-1q-6 4 2 "
     "13l-2 4z",
     "M-8 8h16M0-2v10"},
    {"♛", "M-11 15h22v-3l-2-4 5.5-17-7 9.5-1-13.5-4.2 12-2.3-15-2.3 15-4.2-12-1 13.5-7-9.5 5.5 17-2 4z",
     "M-8 8h16"},
    {"♜", "M-11 15h22v-4l-4-3v-13l3-3v-7h-4.5v3h-3.2v-3h-4.6v3h-3.2v-3h-4.5v7l3 3v13l-4 3z",
     "M-6 8h12M-6-5h12"},
    {"♝", "M-11 15h22v-3q-4-2-6-3l1-3q5-8-3.8-16.5a2.8 2.8 0 1 0-4.4 0q-8.8 8.5-3.8 16.5l1 3q-2 1-6 3z",
     "M0-5v7M-3-2h6M-4 9h8"},
    {"♞", "M-9 15h22q1-24-13-26l-2-4-2.5 4-3-2.5v4.5q-3 5-6.5 11q0 4 4 4l3-3q4 0 7-4q-1 7-8 12z",
     "M-5.5-5l1-1M2-8q7 4 8 19"},
    {"♟", "M-9 15h18v-3q-6-3-6-11h3v-3h-3.2a5.2 5.2 0 1 0-5.6 0h-3.2v3h3q0 8-6 11z", ""}};

bool is_light(std::string_view css) {
  const auto channel = [&](std::size_t at) { return std::stoi(std::string(css.substr(at, 2)), nullptr, 16); };
  return (3 * channel(1)) + (6 * channel(3)) + channel(5) > 1500;
}

std::string_view ink_on(std::string_view css) { return is_light(css) ? piece_ink : "#ffffff"; }

// How one owner's pieces of one kind look, once the decorations have had their say.
struct Style {
  Style(const abi::Description& description, game::Occupant piece)
      : colour(owner_colours(description)[piece.owner].css), face(face_of(description, piece)) {
    for (const abi::Figure& figure : description.board.figures) {
      if (figure.kind != piece.piece || (figure.owner != abi::absent && figure.owner != piece.owner))
        continue;
      if (figure.form == abi::Figure::Form::mark) face.clear();
      if (figure.is_removed) continue;
      if (figure.form == abi::Figure::Form::tile || figure.form == abi::Figure::Form::wedge) {
        shape = figure.form;
      } else if (figure.form != abi::Figure::Form::shade) {
        signs.push_back(&figure);
        continue;
      }
      colour = colour_of(description, figure, colour);
    }
  }

  std::string_view colour;
  std::string face;
  std::optional<abi::Figure::Form> shape;  // else it is round
  std::vector<const abi::Figure*> signs;
};

std::string lettering(const std::string& text, std::string_view ink) {
  return writing({}, text, std::min(21.0, 29 / std::max(1.0, text_width(text))),
                 fill(ink) + R"( font-weight="bold")");
}

std::string signs_on(const abi::Description& description, const Style& style) {
  std::string result;
  for (const abi::Figure* figure : style.signs) {
    const std::string_view ink = ink_on(style.colour);
    result +=
        sign(*figure, {}, 12, figure->owner == abi::absent ? colour_of(description, *figure, ink) : ink);
  }
  return result;
}

// Chinese pieces are of plain wood with a coloured character, which no light colour can be.
bool is_engraved(const abi::Description& description, const Style& style) {
  constexpr char32_t first_ideograph = 0x3400;
  std::string_view face = style.face;
  return !face.empty() && !style.shape && game::take_character(face) >= first_ideograph &&
         std::ranges::none_of(owner_colours(description), &Colour::is_light);
}

// A piece that is not a body with a face.
std::string figurine(const Style& style) {
  const auto* chessman = std::ranges::find(chessmen, style.face, &Chessman::face);
  if (chessman != std::end(chessmen)) {
    return path(chessman->outline, fill(style.colour) + stroke(piece_ink, 1.3)) +
           path(chessman->details, pen(ink_on(style.colour), 1.1));
  }
  if (style.face != "×" && style.face != "○") return {};
  const auto drawn = [&](const std::string& with) {
    return style.face == "×" ? path("M-10-10l20 20m0-20l-20 20", with) : circle({}, 11.5, with);
  };
  return drawn(pen(piece_ink, 6)) + drawn(pen(style.colour, 4));
}

std::string face_on(const Style& style) {
  const std::string_view ink = ink_on(style.colour);
  if (style.face == "⛂") return circle({}, 11.5, pen(ink, 1) + R"( opacity=".5")");
  if (style.face == "⛃") return path("M-8 7h16l2.5-13-6 5-4.5-8-4.5 8-6-5z", fill(ink));
  if (style.face == "■" || style.face == "□")
    return path("M0-11l11 11-11 11-11-11zM0-5l5 5-5 5-5-5z", pen(ink, 1) + R"( opacity=".5")");
  return lettering(style.face, ink);
}

// With no owners to tell apart, a tile's colour can tell its size.
std::string_view colour_by_size(const std::string& number) {
  static constexpr std::string_view colours[] = {"#fbfaf5", "#fdf0d5", "#fbd99a", "#f6b26b",
                                                 "#f08a4b", "#e2603a", "#c23b2e", "#a8326e",
                                                 "#77359c", "#4546a8", "#23689b", "#23753a"};
  const auto size = static_cast<std::uint64_t>(game::whole_number(number).value_or(0));
  return colours[std::bit_width(size / 2) % std::size(colours)];
}

std::string body_of(const Style& style, int owner) {
  const std::string paint = fill(style.colour) + stroke(piece_ink, 1);
  if (!style.shape) return circle({}, piece_radius, paint);
  if (style.shape == abi::Figure::Form::tile) return rectangle({}, {tile_side, tile_side}, 4, paint);
  return path(owner == 1 ? "M0 18l12-5 4-30h-32l4 30z" : "M0-18l12 5 4 30h-32l4-30z", paint);
}

// A page that turns the board round turns this back.
std::string upright(const std::string& body) { return R"(<g data-upright="">)" + body + "</g>"; }

// The cells, in board order, that are joined to one by pieces like its own.
std::vector<int> block_at(const abi::Description& description, const game::State& state, int bit) {
  const abi::Board& board = description.board;
  std::vector<int> block{bit};
  for (std::size_t next = 0; next < block.size(); ++next) {
    const Point centre = centre_of(board, block[next]);
    for (const abi::Cell& cell : board.cells) {
      if (game::occupant(description, state, cell.bit) == game::occupant(description, state, bit) &&
          (centre_of(board, cell.bit) - centre).length() < 1.1 * svg_step &&
          std::ranges::count(block, cell.bit) == 0)
        block.push_back(cell.bit);
    }
  }
  std::ranges::sort(block);
  return block;
}

class PieceSetter {
 public:
  explicit PieceSetter(const Scene& scene)
      : scene_(scene), description_(scene.description), board_(scene.description.board) {}

  std::string on(const abi::Cell& cell) {
    const Point centre = centre_of(board_, cell.bit);
    const std::string number = counter_text(scene_, cell.bit);
    const std::vector<game::Occupant> stack = game::whole_stack(description_, scene_.state, cell.bit);
    const bool is_face = site_of(board_, cell) == Site::face;
    if (stack.empty()) return badge(centre, is_face ? 13 : 8, number);
    const Style style(description_, stack.front());
    const std::string paint = fill(style.colour) + stroke(piece_ink, 1);
    std::string body;
    if (wall_at(scene_, cell)) {
      body = rectangle(centre, share_of(board_, cell.bit), 0, fill(style.colour)) + badge(centre, 8, number);
    } else if (!is_face) {
      body = circle(centre, 0.7 * svg_edge, paint) + badge(centre, 8, number);
    } else if (stack.size() > 1) {
      body = moved(centre, upright(stacked(stack, number)));
    } else if (style.shape == abi::Figure::Form::tile && number.empty() && style.signs.empty() &&
               is_joined(stack.front())) {
      body = joined_tile(cell.bit, style);
    } else {
      const std::string piece = piece_picture(description_, stack.front(), number);
      body = moved(centre, style.shape == abi::Figure::Form::wedge ? piece : upright(piece),
                   piece_scale(board_));
    }
    return fmt::format("<g><title>{}</title>{}</g>\n",
                       escaped(cell.name + ": " + game::stack_called(description_, stack)), body);
  }

 private:
  [[nodiscard]] std::string stacked(const std::vector<game::Occupant>& stack,
                                    const std::string& number) const {
    const std::size_t shown = std::min<std::size_t>(stack.size(), 5);
    std::string layers;
    for (std::size_t depth = shown; depth-- > 0;) {
      const double drop = 3.2 * (static_cast<double>(depth) - (static_cast<double>(shown - 1) / 2));
      if (depth > 0)
        layers += circle({0, drop}, piece_radius,
                         fill(Style(description_, stack[depth]).colour) + stroke("#8a8a8e", 1));
      if (depth == 0) layers += moved({0, drop}, piece_picture(description_, stack.front(), number));
    }
    return moved({}, layers, 0.8) + badge({11, -11}, 8, std::to_string(stack.size()));
  }

  // Tiles that start the game apart are pieces of their own.
  bool is_joined(game::Occupant piece) {
    const auto [known, is_new] = joins_.try_emplace({piece.owner, piece.piece});
    if (!is_new) return known->second;
    std::vector<int> first = all_bits(board_);
    std::erase_if(first,
                  [&](int bit) { return game::occupant(description_, description_.start, bit) != piece; });
    return known->second = !board_.has_edges && (first.empty() || block_at(description_, description_.start,
                                                                           first.front()) == first);
  }

  // The last cell of a block draws all of it.
  std::string joined_tile(int bit, const Style& style) {
    if (!blocks_.contains(bit)) {
      const std::vector<int> block = block_at(description_, scene_.state, bit);
      for (const int member : block)
        blocks_.emplace(member, member == block.back() ? block : std::vector<int>());
    }
    const std::vector<int>& block = blocks_.at(bit);
    if (block.empty()) return {};
    if (block.size() == 1)
      return moved(centre_of(board_, bit),
                   piece_picture(description_, *game::occupant(description_, scene_.state, bit)));
    return path(areas_of(board_, block), fill(style.colour)) +
           path(border_of(board_, block, block), pen(piece_ink, 1.8)) +
           moved(middle_of(board_, block), face_on(style));
  }

  const Scene& scene_;
  const abi::Description& description_;
  const abi::Board& board_;
  std::map<std::pair<int, int>, bool> joins_;
  std::map<int, std::vector<int>> blocks_;
};

}  // namespace

std::string piece_picture(const abi::Description& description, game::Occupant piece,
                          const std::string& number) {
  Style style(description, piece);
  const bool bears_number = style.face.empty() && style.signs.empty() && !number.empty();
  if (bears_number) style.face = number;
  if (bears_number && description.players.size() == 1) style.colour = colour_by_size(number);
  std::string result = style.shape ? "" : figurine(style);
  if (is_engraved(description, style)) {
    result = circle({}, piece_radius, fill(ivory) + stroke(board_ink, 1)) +
             circle({}, 15, pen(style.colour, 1.2)) + lettering(style.face, style.colour);
  }
  if (result.empty()) result = body_of(style, piece.owner) + face_on(style);
  return result + signs_on(description, style) + (bears_number ? "" : badge({11, 11}, 8, number));
}

std::string badge(Point centre, double radius, const std::string& number) {
  if (number.empty()) return {};
  return circle(centre, radius, fill(ivory) + stroke(board_ink, 1)) +
         writing(centre, number, radius * std::min(1.35, 1.7 / text_width(number)), fill(board_ink));
}

std::string svg_pieces(const Scene& scene) {
  PieceSetter setter(scene);
  std::string result;
  for (const abi::Cell& cell : scene.description.board.cells) result += setter.on(cell);
  return result;
}

}  // namespace gamec::draw
