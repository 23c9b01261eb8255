#include "draw/text_board.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/canvas.h"
#include "draw/symbols.h"
#include "draw/typeset.h"
#include "game/piece_stacks.h"
#include "game/text.h"

namespace gamec::draw {
namespace {

constexpr int wood = 179;
constexpr int light_wood = 180;
constexpr int dark_wood = 137;
constexpr int frame = 235;
constexpr int line_colour = 94;
constexpr int label_colour = 236;
constexpr int last_move_colour = 160;
constexpr int mark_colour = 21;
constexpr int marked_ground = 117;
constexpr std::array region_grounds{143, 174, 109, 139};
constexpr std::string_view region_marks = "+~:^";

// A larger plain grid gets no blank rows between its own, so that it fits a screen.
constexpr int most_spaced_rows = 8;

enum Arm : std::uint8_t { west = 1, east = 2, south = 4, north = 8, slant = 16 };
constexpr std::array<const char*, 16> junctions{"·", "╴", "╶", "─", "╷", "┐", "┌", "┬",
                                                "╵", "┘", "└", "┴", "│", "┤", "├", "┼"};

// On a board with edges a `+` is a corner, so it marks only a region that starts with one.
char region_mark(const abi::Board& board, std::size_t region) {
  const std::vector<int>& bits = board.regions[region].bits;
  const bool may_be_plus =
      !board.has_edges ||
      (!bits.empty() && site_of(board, *game::find_cell(board, bits.front())) == Site::corner);
  const std::string_view marks = region_marks.substr(may_be_plus ? 0 : 1);
  return marks[region % marks.size()];
}

struct Token {
  std::string text;
  Ink ink;
};

// A piece takes its owner's colour. A wide glyph stands on a tile of it instead, as does a neutral piece,
// whose grey would be lost on the wood.
Token coloured_token(const abi::Description& description, game::Occupant piece) {
  const Colour colour = owner_colours(description)[piece.owner];
  std::string face = face_of(description, piece);
  if (face.empty()) face = is_steady("●") ? "●" : "⬤";
  if (!is_steady(face)) face = plain_symbols(description, is_steady)[piece.owner][piece.piece];
  if (width_of(face) < 2 && piece.owner < std::ssize(description.players)) return {face, {colour.terminal}};
  return {face, {colour.is_light ? 16 : 231, colour.terminal}};
}

class TextBoard {
 public:
  TextBoard(const Scene& scene, bool colour)
      : scene_(scene), board_(scene.description.board), colour_(colour), links_(drawn_links(board_)) {
    choose_tokens();
    choose_pitch();
  }

  std::vector<std::string> draw() {
    for (const Label& label : labels_of(board_)) draw_label(label);
    for (const Link& link : links_) draw_link(link);
    for (const abi::Cell& cell : board_.cells) draw_wall(cell);
    for (const abi::Cell& cell : board_.cells) draw_cell(cell);
    for (const int bit : scene_.last_move) bracket(bit, "(", ")", last_move_colour);
    for (const int bit : scene_.marks) bracket(bit, "[", "]", mark_colour);
    return canvas_.lines(colour_ ? (has_frame() ? frame : wood) : no_colour);
  }

 private:
  void choose_tokens() {
    const abi::Description& description = scene_.description;
    const auto symbols = plain_symbols(description, is_steady);
    const auto token_of = [&](game::Occupant piece) {
      return colour_ ? coloured_token(description, piece) : Token{symbols[piece.owner][piece.piece]};
    };
    // Every player's piece counts, so that the board keeps its size through a game.
    for (int owner = 0; owner < std::ssize(description.players); ++owner) {
      for (int kind = 0; kind < std::ssize(description.pieces); ++kind) {
        width_ = std::max(width_, width_of(token_of({owner, kind}).text));
      }
    }
    if (game::has_stacks(description)) ++width_;
    if (counter_slot(description) != nullptr) width_ = std::max(width_, 2);
    for (const abi::Cell& cell : board_.cells) {
      const auto piece = game::occupant(description, scene_.state, cell.bit);
      Token token = piece ? token_of(*piece) : Token{"", {label_colour}};
      const std::string count = counter_text(scene_, cell.bit);
      const bool is_apart = piece && !count.empty() && game::has_stacks(description);
      const std::string numbers = height_text(scene_, cell.bit) + (is_apart ? ":" : "") + count;
      // A wall is a line, unless it has a number to show.
      if (const std::optional<Site> wall = wall_at(scene_, cell); wall && numbers.empty())
        token = {wall_mark(*wall), {owner_colours(description)[piece->owner].terminal}};
      token.text += numbers;
      width_ = std::max(width_, width_of(token.text));
      tokens_[cell.bit] = token;
    }
  }

  [[nodiscard]] std::string wall_mark(Site edge) const {
    if (edge == Site::level_edge) return has_fine_lines_ ? "━" : "-";
    return has_fine_lines_ ? "┃" : "|";
  }

  void choose_pitch() {
    const bool spaced = has_lines(board_) && (board_.rows <= most_spaced_rows || width_ > 1 || !uniform_);
    int widest = width_;
    for (const std::string& name : board_.column_names) widest = std::max(widest, width_of(name));
    rise_ = spaced ? 2 : 1;
    pitch_ = spaced ? std::max(4, widest + 2) : widest + 1;
    if (has_frame() && colour_) pitch_ = widest + 2;
    if (spaced || is_staggered(board_)) pitch_ += pitch_ % 2;
  }

  // Squares lie on a dark ground, so that the gaps in a board are not taken for cells.
  [[nodiscard]] bool has_frame() const { return board_.look == abi::Look::squares && !board_.has_edges; }

  [[nodiscard]] int x_of(Place place) const { return place.across * pitch_ / 2; }
  [[nodiscard]] int y_of(Place place) const { return place.up * rise_; }
  // Where text of some width starts, so as to be centred on a cell.
  [[nodiscard]] static int start_of(int x, int width) { return x - ((width - 1) / 2); }

  void draw_label(const Label& label) {
    int x = x_of(label.place);
    int y = y_of(label.place);
    if (label.is_row) {
      x += std::max(0, pitch_ - 3) - (width_of(label.text) - 1) - (board_.wrapped ? 1 : 0);
    } else if (rise_ == 2 && !board_.wrapped) {
      x -= is_staggered(board_) ? pitch_ / 4 : 0;
      y += 1;
    }
    canvas_.write(x, y, label.text, {has_frame() ? light_wood : label_colour});
  }

  void draw_link(const Link& link) {
    if (link.passes) return;
    for (const auto& [from, to] : {std::pair(link.from, link.to), std::pair(link.to, link.from)}) {
      const Place start = place_of(board_, from);
      const Place finish = place_of(board_, to);
      const Place step = link.wraps ? wrapping_step(board_, from, to)
                                    : Place{finish.across - start.across, finish.up - start.up};
      if (step.up == 0) {
        arms_[from] |= step.across > 0 ? east : west;
      } else if (step.across == 0) {
        arms_[from] |= step.up > 0 ? north : south;
      } else {
        arms_[from] |= slant;
      }
      if (link.wraps || from == link.from) stroke(start, step, link.wraps);
    }
  }

  // A stub is only the first character of the stroke.
  void stroke(Place start, Place step, bool is_stub) {
    const int across = x_of(step);
    const int up = y_of(step);
    if (rise_ == 1 && (!colour_ || up != 0)) return;
    const int length = up == 0 ? std::abs(across) : std::abs(up);
    const int slope = is_staggered(board_) ? 1 : 2;
    std::string mark = has_fine_lines_ ? "·" : "'";
    if (up == 0) mark = has_fine_lines_ ? "─" : "-";
    if (across == 0) mark = has_fine_lines_ ? "│" : "|";
    if (step.across == slope * step.up) mark = has_fine_lines_ ? "╱" : "/";
    if (step.across == -slope * step.up) mark = has_fine_lines_ ? "╲" : "\\";
    for (int i = 1; i < (is_stub ? 2 : length); ++i) {
      const int x = x_of(start) + static_cast<int>(std::lround(static_cast<double>(across * i) / length));
      const int y = y_of(start) + (up * i / length);
      canvas_.write(x, y, crossed(canvas_.at(x, y), mark), {line_colour});
    }
  }

  // Lines that cross between points do not meet, so only two slants merge.
  [[nodiscard]] std::string crossed(const std::string& under, const std::string& over) const {
    const auto is_slant = [](const std::string& mark) {
      return mark == "╱" || mark == "╲" || mark == "╳" || mark == "/" || mark == "\\" || mark == "*";
    };
    if (under == over || !is_slant(under) || !is_slant(over)) return over;
    return has_fine_lines_ ? "╳" : "*";
  }

  [[nodiscard]] std::string empty_cell(const abi::Cell& cell) {
    if (const std::optional<int> region = region_at(board_, cell.bit); region && !colour_)
      return {region_mark(board_, *region)};
    if (const Site site = site_of(board_, cell); site != Site::face) return site == Site::corner ? "+" : " ";
    if (!colour_) return ".";
    if (!has_lines(board_)) return board_.look == abi::Look::squares ? " " : has_fine_lines_ ? "·" : ".";
    if (!has_fine_lines_) return "+";
    // Where lines cannot show a point as a corner or a crossing, a ring does.
    const int arms = arms_[cell.bit];
    return rise_ == 2 && (arms >= slant || !uniform_) ? "∘" : junctions[arms % slant];
  }

  // A level wall reaches from corner to corner.
  void draw_wall(const abi::Cell& cell) {
    if (site_of(board_, cell) != Site::level_edge || !wall_at(scene_, cell)) return;
    const Place place = place_of(board_, cell.bit);
    for (int x = x_of(place) - pitch_ + 1; x < x_of(place) + pitch_; ++x)
      canvas_.write(x, y_of(place), wall_mark(Site::level_edge), {tokens_[cell.bit].ink.text});
  }

  // The characters that a cell's ground takes.
  [[nodiscard]] int room_of(const abi::Cell& cell) const {
    if (board_.has_edges) return cell.column % 2 == 1 ? (2 * pitch_) - 1 : 1;
    return has_lines(board_) ? width_ : pitch_;
  }

  void draw_cell(const abi::Cell& cell) {
    const Place place = place_of(board_, cell.bit);
    const int x = x_of(place);
    const int y = y_of(place);
    const int room = room_of(cell);
    const bool is_dark = board_.look == abi::Look::squares && (cell.column + cell.row) % 2 == 0;
    if (board_.look == abi::Look::squares && site_of(board_, cell) == Site::face)
      canvas_.tint(start_of(x, room), y, room, is_dark ? dark_wood : light_wood);
    if (const std::optional<int> region = region_at(board_, cell.bit)) {
      canvas_.tint(start_of(x, room), y, room, region_grounds[*region % region_grounds.size()]);
    }
    if (std::ranges::count(scene_.marks, cell.bit) > 0)
      canvas_.tint(start_of(x, room), y, room, marked_ground);
    // Keep room for a bracket, so that the board's width does not change with the last move.
    canvas_.reserve(start_of(x, width_) + width_, y);
    const Token& token = tokens_[cell.bit];
    if (token.text.empty()) {
      canvas_.write(x, y, empty_cell(cell), {uniform_ ? line_colour : label_colour});
    } else {
      canvas_.write(start_of(x, width_of(token.text)), y, token.text, token.ink);
    }
  }

  void bracket(int bit, const std::string& open, const std::string& close, int colour) {
    const Place place = place_of(board_, bit);
    const int y = y_of(place);
    const int width = std::max(1, width_of(tokens_[bit].text));
    const int left = start_of(x_of(place), width) - 1;
    const int right = left + width + 1;
    // Neighbours with one gap between them share a pair.
    canvas_.write(left, y, canvas_.at(left, y) == close ? " " : open, {colour});
    canvas_.write(right, y, canvas_.at(right, y) == open ? " " : close, {colour});
  }

  const Scene& scene_;
  const abi::Board& board_;
  bool colour_;
  bool has_fine_lines_ = colour_ && is_steady("┼");
  std::vector<Link> links_;
  bool uniform_ = is_plain_grid(board_);
  std::map<int, Token> tokens_;
  std::map<int, int> arms_;
  int width_ = 1;  // of the widest token
  int pitch_ = 2;  // characters from one column to the next
  int rise_ = 1;   // lines from one row to the next
  Canvas canvas_;
};

}  // namespace

std::vector<std::string> text_board(const Scene& scene, bool colour) {
  if (scene.description.board.is_absent) return {};
  return TextBoard(scene, colour).draw();
}

std::string text_piece(const abi::Description& description, game::Occupant piece, bool colour) {
  if (!colour) return plain_symbols(description, is_steady)[piece.owner][piece.piece];
  const Token token = coloured_token(description, piece);
  return inked(" " + token.text + " ",
               {token.ink.text, token.ink.ground == no_colour ? wood : token.ink.ground});
}

std::vector<std::string> text_board_notes(const abi::Description& description, bool colour) {
  const abi::Board& board = description.board;
  std::vector<std::string> notes;
  for (std::size_t index = 0; index < board.regions.size(); ++index) {
    const std::string mark = colour ? inked("   ", {no_colour, region_grounds[index % region_grounds.size()]})
                                    : std::string(1, region_mark(board, index));
    notes.push_back(mark + " " + game::printable(description.about.called(board.regions[index].name)));
  }
  if (board.wrapped) notes.emplace_back(tr("opposite edges are joined"));
  for (const Link& link : drawn_links(board)) {
    if (link.passes) {
      notes.push_back(
          tr("{} is joined to {}", game::cells_text(board, {link.from}), game::cells_text(board, {link.to})));
    }
  }
  return notes;
}

}  // namespace gamec::draw
