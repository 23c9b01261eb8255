#include "draw/symbols.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "game/text.h"

namespace gamec::draw {
namespace {

constexpr std::array<Colour, 8> palette{{{"black 黑 黑方", 16, "#1d1d1f", false},
                                         {"white 白 白方", 231, "#fbfaf5", true},
                                         {"red 红 紅 红方 紅方", 124, "#b8261f", false},
                                         {"blue 蓝 藍 蓝方 藍方", 20, "#2453b3", false},
                                         {"green 绿 綠 绿方 綠方", 22, "#23753a", false},
                                         {"yellow 黄 黃 黄方 黃方", 226, "#f7dc3a", true},
                                         {"purple 紫 紫方", 91, "#77359c", false},
                                         {"orange 橙 橙方", 202, "#d9610f", false}}};
constexpr Colour neutral_colour{"", 240, "#77787d", false};
constexpr Colour brown{"", 94, "#7a4a21", false};

// In pairs: the outline, then the solid form.
constexpr std::u32string_view figures = U"♔♚♕♛♖♜♗♝♘♞♙♟⛀⛂⛁⛃";

// X and O; with more than two players, their initials if those differ, or else their numbers.
std::string seat_marks(const std::vector<std::string>& players) {
  if (players.size() <= 2) return "XO";
  std::string initials;
  for (const std::string& player : players) {
    const char initial = game::upper_case(player).front();
    if (initial < 'A' || initial > 'Z' || initials.find(initial) != std::string::npos) return "12345678";
    initials += initial;
  }
  return initials;
}

std::string glyph_of(const abi::Description& description, game::Occupant piece) {
  const std::vector<std::string>& glyphs = description.pieces[piece.piece].glyphs;
  if (glyphs.empty()) return {};
  return glyphs[piece.owner < std::ssize(glyphs) ? piece.owner : 0];
}

// Some glyphs tell the owner by being hollow or solid. With colour, a solid figure or a bare digit reads
// better.
std::string without_owner(const std::string& glyph) {
  constexpr std::u32string_view circled_digits = U"⓪⓿①❶②❷③❸④❹⑤❺⑥❻⑦❼⑧❽⑨❾";
  std::string_view rest = glyph;
  const char32_t character = game::take_character(rest);
  if (const std::size_t digit = circled_digits.find(character);
      digit != std::u32string_view::npos && rest.empty()) {
    return std::to_string(digit / 2);
  }
  if (!is_figure(glyph)) return glyph;
  std::string solid;
  game::append_character(solid, figures[figures.find(character) | 1]);
  return solid;
}

// The declared letter, or else the first character of the kind's name that no other kind has taken.
std::string letter_of(const abi::Description& description, int kind) {
  if (!description.pieces[kind].letter.empty()) return game::upper_case(description.pieces[kind].letter);
  std::set<std::string> taken;
  for (const abi::Piece& piece : description.pieces) taken.insert(game::upper_case(piece.letter));
  std::string letter;
  for (int index = 0; index <= kind; ++index) {
    if (!description.pieces[index].letter.empty()) continue;
    const std::string choices =
        game::upper_case(description.pieces[index].name + "abcdefghijklmnopqrstuvwxyz");
    for (std::string_view rest = choices; !rest.empty();) {
      letter.clear();
      game::append_character(letter, game::take_character(rest));
      if (taken.insert(letter).second) break;
    }
  }
  return letter;
}

using Scheme = std::function<std::string(game::Occupant)>;

std::vector<std::vector<std::string>> apply_scheme(const abi::Description& description,
                                                   const Scheme& scheme) {
  std::vector<std::vector<std::string>> symbols(description.schema.owners.size());
  for (int owner = 0; owner < std::ssize(symbols); ++owner) {
    for (int kind = 0; kind < std::ssize(description.pieces); ++kind) {
      symbols[owner].push_back(game::printable(scheme({owner, kind})));
    }
  }
  return symbols;
}

bool all_differ(const std::vector<std::vector<std::string>>& symbols) {
  std::set<std::string> seen{"", ".", "+"};
  return std::ranges::all_of(symbols, [&](const std::vector<std::string>& row) {
    return std::ranges::all_of(row, [&](const std::string& symbol) { return seen.insert(symbol).second; });
  });
}

}  // namespace

Colour named_colour(std::string_view name) {
  const auto found =
      std::ranges::find_if(palette, [&](const Colour& one) { return one.names.starts_with(name); });
  return found != palette.end() ? *found : name == "brown" ? brown : neutral_colour;
}

std::vector<Colour> owner_colours(const abi::Description& description) {
  std::vector<Colour> colours(description.players.size() + 1, neutral_colour);
  std::vector<Colour> unused(palette.begin(), palette.end());
  for (const bool by_name : {true, false}) {
    for (std::size_t player = 0; player < description.players.size(); ++player) {
      const auto found = std::ranges::find_if(unused, [&](const Colour& colour) {
        return !by_name || std::ranges::count(game::words_of(colour.names), description.players[player]) > 0;
      });
      if (found == unused.end() || !colours[player].names.empty()) continue;
      colours[player] = *found;
      unused.erase(found);
    }
  }
  return colours;
}

bool is_figure(std::string_view face) {
  if (face.empty()) return false;
  const char32_t character = game::take_character(face);
  return face.empty() && figures.find(character) != std::u32string_view::npos;
}

std::string face_of(const abi::Description& description, game::Occupant piece) {
  const abi::Piece& kind = description.pieces[piece.piece];
  const auto is_unmarked = [](const abi::Piece& one) { return one.letter.empty() && one.glyphs.empty(); };
  const bool is_stone =
      description.pieces.size() == 1
          ? kind.glyphs.empty()
          : is_unmarked(kind) && std::ranges::count_if(description.pieces, is_unmarked) == 1;
  if (is_stone || std::ranges::count(kind.glyphs, "●") > 0) return {};
  const std::string glyph = glyph_of(description, piece);
  return game::printable(glyph.empty() ? letter_of(description, piece.piece) : without_owner(glyph));
}

std::vector<std::vector<std::string>> plain_symbols(const abi::Description& description,
                                                    bool (*may_use)(std::string_view glyph)) {
  const auto is_neutral = [&](game::Occupant piece) {
    return piece.owner == std::ssize(description.players);
  };
  const auto seat = [&](game::Occupant piece) {
    return is_neutral(piece) ? "#" : std::string(1, seat_marks(description.players)[piece.owner]);
  };
  const auto cased_letter = [&](game::Occupant piece) {
    const std::string letter = letter_of(description, piece.piece);
    if (is_neutral(piece)) return game::lower_case(letter) + "#";
    return piece.owner == 0 ? letter : game::lower_case(letter);
  };
  const auto own_glyph = [&](game::Occupant piece) {
    const std::string glyph = glyph_of(description, piece);
    return is_figure(glyph) || !may_use(glyph) ? "" : glyph;
  };
  const auto declared_letter = [&](game::Occupant piece) {
    return description.pieces[piece.piece].letter.empty() ? "" : cased_letter(piece);
  };
  const auto glyph_and_seat = [&](game::Occupant piece) {
    return own_glyph(piece).empty() ? "" : own_glyph(piece) + game::lower_case(seat(piece));
  };
  for (const Scheme& scheme :
       std::initializer_list<Scheme>{own_glyph, seat, declared_letter, glyph_and_seat, cased_letter}) {
    if (auto symbols = apply_scheme(description, scheme); all_differ(symbols)) return symbols;
  }
  return apply_scheme(description, [&](game::Occupant piece) {
    return letter_of(description, piece.piece) + game::lower_case(seat(piece));
  });
}

}  // namespace gamec::draw
