#include "native/random_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>
#include <utility>
#include <vector>

namespace gamec::testing {
namespace {

using Forms = std::vector<std::string>;

// A grammar. `$S` is replaced by a form of S. Past a certain depth only the forms before "" are used.
const std::map<char, Forms> grammar = {
    // sets
    {'S',
     {"mine",
      "enemy",
      "empty",
      "empty",
      "occupied",
      "anywhere",
      "(not mine)",
      "$V",
      "$V",
      "$V",
      "marks",
      "stone",
      "tower",
      "(mine and king)",
      "row(1)",
      "column(2)",
      "spot",
      "home",
      "",
      "near($V)",
      "flanked($V, $D)",
      "row($N)",
      "cell($N, $N)",
      "($S and $S)",
      "($S or $S)",
      "($S except $S)",
      "(not $S)",
      "($S -> $P)",
      "($V -> $P)",
      "($V -> $K)",
      "($S -> $K)",
      "through($S, $D[$G, $I, pick $S, $G])",
      "through($V, $D[$I, $I])",
      "(if $F { $S } else { $S })",
      "first($S)",
      "(($S) as $W)",
      "starts($P)",
      "(every $v in $S where $F$.)",
      "(every $v in $S give $V -> $P$.)",
      "smothered($S, $S, $D)",
      "group($V, $S, $D)",
      "between($V, $V)",
      "link($V)",
      "$B",
      "trail($V, $D[$S], 2)",
      "collect { choose $v in $S; $E; require $F; yield $S$. }"}},
    // directions, items, ends of a leg
    {'D',
     {"orthogonal", "lines", "lines", "adjacent", "north", "east", "forward", "sideways", "diagonal",
      "(south or west)", "turned(forward, 45)", "track(a1 b1 b2 a2 a1)", "", "(if $F { $D } else { $D })",
      "($D except $D)"}},
    {'I',
     {"$S", "$S", "empty", "", "some $S", "maybe $S", "maybe some $S", "2 of $S", "1..3 of $S", "4 of $S",
      "min($N, 3) of $S"}},
    {'G', {"gap", "edge", "($S or edge)", "$S"}},
    // paths, and paths that pick
    {'P',
     {"$D[$S]", "$D[empty]", "slide($D)", "ride($D)", "", "$D[$I]", "$D[$I, $I]", "$D[$I, $G]",
      "($P then $P)", "($P or $P)", "(some $P)", "(maybe $P)", "(here[$S] then $P)", "(2 of $P)",
      "hop($D, $S)", "leap(2, 1)", "(if $F { $P } else { $P })",
      "match piece_at($V) { stone: $P, tower: $P, else: $P }"}},
    {'K',
     {"$D[pick some $S, $S]", "$D[pick $S, $I]", "", "$D[$I, pick $I, $G]", "($K or $K)", "($K then $P)",
      "(some $K)"}},
    // numbers
    {'N',
     {"0",
      "1",
      "2",
      "3",
      "tick",
      "purse",
      "count($S)",
      "",
      "($N + $N)",
      "($N - $N)",
      "($N * 2)",
      "($N * $N)",
      "($N % max(1, $N))",
      "match tick { 0: $N, 1: $N, else: $N }",
      "($N / 2)",
      "($N % 3)",
      "($N / max(1, $N))",
      "min($N, $N)",
      "heap($V)",
      "(if $F { $N } else { $N })",
      "(($N) as $W)",
      "sum(every $v in $S give heap($V)$.)",
      "count(every line in all_lines where line in $S)"}},
    // flags
    {'F',
     {"any($S)",
      "none($S)",
      "any($V and $S)",
      "($V in $S)",
      "armed",
      "just_moved",
      "",
      "($N < $N)",
      "($N == $N)",
      "($F and $F)",
      "($F or $F)",
      "(not $F)",
      "($S == $S)",
      "any($V -> $P)",
      "any($V -> $K)",
      "any($V and ($S -> $P))",
      "none(mine and king and (enemy -> $P))",
      "in_a_row(3)",
      "connects($S, $S)",
      "(turn_owner == $W)",
      "(piece_at($V) == piece_at($V))",
      "($N in $N..$N)",
      "during(extra)",
      "$H",
      "possible { choose $v in $S; $E; require $F$. }",
      "possible { from $S along $P }"}},
    // probes, and the sets that they use, which are seldom empty
    {'X',
     {"$A -> $P", "$V -> $P", "$A -> $K", "$V -> $K", "$A -> $D[some $A]", "$V -> $D[maybe some $A, $A]",
      "$A -> some $D[$A]", "through($A, $D[$L of $A])", "$S"}},
    {'Q',
     {"any(through(anywhere, $D[$L of $A]))", "any($V and ($A -> $P))", "any($V and ($A -> $K))",
      "any($A and ($V -> slide($D) then slide($D)))", "$V in group($A, $A, $D)", "$F"}},
    {'A', {"mine", "enemy", "empty", "empty", "occupied", "(not mine)", "(not enemy)", "marks", "anywhere"}},
    {'L', {"2", "3", "3", "4", "5", "6"}},
    {'W', {"one", "two", "me", "turn_owner"}},
    // effects
    {'E',
     {"remove $V",
      "put stone on $V",
      "add $V to marks",
      "set armed = $F",
      "",
      "remove $S and enemy",
      "put tower on ($V -> $K)",
      "put $W stone on first($S)",
      "put neutral stone on $V",
      "shift $V to first($S)",
      "shift $V to ($V -> north[empty])",
      "set tick = ($N) % 5",
      "set marks = $S",
      "set spot = first($S)",
      "add 1 to purse",
      "subtract 1 from heap($V)",
      "subtract $S from marks",
      "do swap($V, first($S))",
      "put piece_at($V) on $S",
      "for n in 1..min($N, 3) { set tick = (tick + n) % 5 }",
      "set purse as $W = min(max($N, 0), 9)",
      "set heap($S) = ($N) % 4",
      "set link($V) = $V",
      "if $F { $E }",
      "if $F { $E } else { $E; $E }",
      "for $v in $S { $E$. }",
      "for way in orthogonal { remove $V -> way[enemy, edge] }",
      "for me in everyone { $E }",
      "repeat min($N, 3) { $E }",
      "if true { let $v = $S; $E; set $V = $S; $E$. }"}},
    // the choices of a move
    {'C',
     {"choose $v in empty; put stone on $V", "choose $v in $S where $F; $E", "from mine along $P; $+",
      "from mine along $P; $+", "from $S along $P; $+", "from mine along $P; $+ choose $v in $V -> $P; $E",
      "say \"pass\"", "choose n in 1..(1 + tick); set tick = n % 5; choose $v in $S",
      "from mine along $P; $+ if $F { choose kind in (stone, tower); put kind on finish }",
      "choose $v in $S; if $F { say \"up\" } else if $F { say \"down\" }",
      "choose shape in clusters(lines, 1..2) where shape in empty; put stone on shape",
      "choose $v in mine; repeat 2 { choose $v in $V -> $D[$S]; $E$. }",
      "choose head in mine; let at = head; repeat 0..2 { choose onto in at -> $D[$S, empty]; shift at to "
      "onto; set at = onto; $E }"}},
    {'T',
     {"", "$E", "$E; $E", "require $F", "$E; require $F", "$E; require $F; $E", "if $F { next extra }",
      "if $F { next turn $W }", "if $F { forget seen }", "if $F { conceal }", "$E; require $F"}},
    {'O', {"win", "lose", "draw", "highest $N wins", "lowest $N wins"}}};

// Among them are boards of 63, 64, 65, 128, 129 and 361 cells.
const Forms small_boards = {"squares(4, 4)",
                            "points(5, 4)",
                            "squares(5, 5) except c3",
                            "triangles(5, 5)",
                            "hexagonal(hexagons(5, 5))",
                            "wrapped(points(4, 3))",
                            "wrapped(squares(5, 4))",
                            "alquerque",
                            "morris_board",
                            "cut(with_diagonals(points(4, 5)), (a1 b1, b2 c3))",
                            "squares(2, 5)",
                            "squares(5, 2)",
                            "drawn(a1 b1 c1 c2 c3 b3 a3 a2 a1, b1 b2 b3, a2 b2 c2, c3 e4 d1)"};
const Forms large_boards = {"squares(9, 7)", "squares(8, 8)",  "points(13, 5)",           "squares(16, 8)",
                            "points(43, 3)", "points(19, 19)", "wrapped(points(12, 12))", "squares(64, 3)"};

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  // Most games are small: they compile many times sooner, and a fault in one is easy to read.
  std::string game() {
    const std::size_t size = below(20);
    depth_ = size == 0 ? 3 : size < 5 ? 2 : 1;
    is_large_ = below(8) == 0;
    has_stage_ = below(depth_ == 1 ? 12 : 3) == 0;
    keeps_history_ = below(6) == 0;
    std::string text = declarations();
    text += setup();
    for (std::size_t i = 0, count = 1 + below(depth_); i < count; ++i) text += move(i);
    return text + the_rest();
  }

 private:
  std::string declarations() {
    std::string text =
        fmt::format("game \"random\"\nplayers one facing north, two facing {}", one_of({"south", "east"}));
    if (below(12) == 0) text += ", three facing west";
    text += "\nboard " + one_of(is_large_ ? large_boards : small_boards) + R"(
piece stone, tower, king
option reach: 1..4 = 2
region home = row(1) or row(2)
state tick: 0..4 = 0
state purse: 0..9 per player = 0
state armed: flag = false
state marks: cells = nowhere
state spot: cell = nowhere
state heap: 0..3 per cell = 1
state link: cell per cell = nowhere
history seen = diagram, armed
define near(cells) = cells -> 1..reach of lines[empty]
action swap(here_now, there) { remove there; shift here_now to there }
)";
    return text + (has_stage_ ? "stage extra by " + one_of({"me", "chance", "one"}) + "\n" : "");
  }

  std::string setup() {
    std::string text = "setup {\n";
    for (const char* effect : {"put one stone on", "put two stone on", "put one tower on", "put two tower on",
                               "put one stone on", "put two stone on", "set marks ="}) {
      const std::size_t slope = 1 + below(6);
      const std::size_t period = 5 + below(9);
      text += fmt::format(
          "  {} (every x in 1..column_count, y in 1..row_count where (x * {} + y * y) % {} == {} give "
          "cell(x, y))"
          " or nowhere\n",
          effect, slope, period, below(period));
    }
    return text +
           "  put one king on first(empty)\n  put two king on first(two)\n  set spot = first(marks)\n}\n";
  }

  std::string move(std::size_t index) {
    in_move_ = true;
    std::string text = index > 0 && below(5) == 0 ? "otherwise " : "";
    text += fmt::format("move m{} in {} {{ ", "xyz"[index],
                        has_stage_ ? one_of({"main", "main, extra"}) : "main");
    if (below(4) > 0) text += one_of({"require me == one; ", "require me == two; "});
    text += expand('C', depth_);
    text += "; " + expand('T', depth_ + 1) + " }\n";
    variables_.clear();
    if (below(10) == 0) {
      text += fmt::format("rule with_{0} {1} m{0} ", "xyz"[index], one_of({"before", "after"}));
      text += "{ " + expand('T', depth_) + " }\n";
    }
    in_move_ = false;
    return text;
  }

  // Whoever has no move stirs the board, so that the rules meet many positions.
  std::string the_rest() {
    std::string text;
    if (has_stage_) text += "otherwise move idle in extra: say \"idle\"\n";
    if (below(8) > 0) {
      text += "otherwise move stir { choose at in anywhere; " +
              one_of({"put stone on at", "remove at", "put tower on at"}) + " }\n";
    }
    if (below(10) == 0) text += "rule opening before every turn { " + expand('E', depth_) + " }\n";
    text += probes();
    if (below(4) == 0) {
      text += "end early: " + expand('O', depth_);
      text += " when count(occupied) % 4 == 1 and " + expand('F', depth_) + "\n";
    }
    text += "end stuck: " + expand('O', depth_ - 1) + " when blocked\n";
    const std::size_t limit = 6 + below(20);
    return text + fmt::format("limit {}: {}\n", limit, one_of({"draw", "highest count(mine) wins"}));
  }

  // Most of what a rule works out leaves no trace in its moves. These values are compared whole, and in a
  // view they are compiled only once.
  std::string probes() {
    std::string states;
    std::string view = below(10) == 0 ? expand('E', depth_) + "\n" : "";
    for (int i = 0; i < 3; ++i) {
      states += fmt::format("state walked_{0}: cells = nowhere\nstate asked_{0}: flag = false\n", i);
      view += fmt::format("  set walked_{} = {}\n", i, expand('X', 2));
      view += fmt::format("  set asked_{} = {}\n", i, expand('Q', 2));
    }
    return states + "view {\n" + view + "}\n";
  }

  std::size_t below(std::size_t count) { return random_() % count; }
  std::string one_of(const Forms& forms) { return forms[below(forms.size())]; }

  // The lower-case codes keep track of variables: `$v` declares one, `$.` ends the newest, and `$+` notes
  // that `start` and `finish` exist.
  std::string expand(char symbol, int depth) {
    if (symbol == 'V')
      return variables_.empty()
                 ? one_of({"spot", "first(mine)"})
                 : variables_[variables_.size() - 1 - below(std::min<std::size_t>(variables_.size(), 2))];
    if (symbol == 'B') return in_move_ ? "was(" + expand('S', depth) + ")" : "enemy";
    if (symbol == 'H') return keeps_history_ ? "(times(seen) < 1)" : "armed";
    const Forms& forms = grammar.at(symbol);
    const auto simple = static_cast<std::size_t>(std::ranges::find(forms, "") - forms.begin());
    std::string form = forms[below(depth <= 0 && simple > 0 ? simple : forms.size())];
    while (form.empty() && symbol != 'T') form = forms[below(simple)];
    if (!has_stage_ && form.find("extra") != std::string::npos) return expand(symbol, depth);
    if (is_large_ &&
        (form.find("all_lines") != std::string::npos || form.find("$v in $S") != std::string::npos) &&
        symbol != 'C')
      return expand(symbol, depth);
    std::string text;
    std::string declared;
    for (std::size_t i = 0; i < form.size(); ++i) {
      const char code = form[i] == '$' ? form[++i] : '\0';
      if (code == 'v') {
        text += declared = fmt::format("cell_{}", ++names_);
      } else if (code == '.') {
        variables_.pop_back();
      } else if (code == '+') {
        variables_.insert(variables_.end(), {"start", "finish"});
      } else {
        text += code == '\0' ? std::string(1, form[i]) : expand(code, depth - 1);
        // A variable comes into scope after the set that it is drawn from.
        const std::string_view rest = std::string_view(form).substr(i + 1);
        if (!declared.empty() && (rest.starts_with(";") || rest.starts_with(" where") ||
                                  rest.starts_with(" give") || rest.starts_with(" {"))) {
          variables_.push_back(std::exchange(declared, {}));
        }
      }
    }
    return text;
  }

  std::mt19937_64 random_;
  Forms variables_;
  int names_ = 0;
  int depth_ = 0;
  bool is_large_ = false;
  bool has_stage_ = false;
  bool in_move_ = false;
  bool keeps_history_ = false;
};

}  // namespace

std::string random_game(std::uint64_t seed) { return Generator(seed).game(); }

std::string mutated(std::string text, std::uint64_t seed) {
  static const std::vector<Forms> sorts = {
      {"mine", "enemy", "empty", "occupied", "anywhere"},
      {"orthogonal", "diagonal", "adjacent", "lines", "forward", "sideways"},
      {" and ", " or ", " except "},
      {"some ", "maybe ", "maybe some ", "2 of "},
      {"any(", "none("},
      {"start", "finish"},
      {": win ", ": lose ", ": draw "},
      {" 1", " 2", " 3", " 4"},
      {" == ", " != ", " <= ", " > "}};
  std::mt19937_64 random(seed);
  for (int changes = 0, tries = 0; changes < 2 && tries < 200; ++tries) {
    const Forms& sort = sorts[random() % sorts.size()];
    const std::string& old = sort[random() % sort.size()];
    const std::size_t at = text.find(old, random() % text.size());
    if (at == std::string::npos) continue;
    const std::size_t line = text.rfind('\n', at) + 1;
    if (text.find("//", line) < at || text.find('"', line) < at ||
        text.rfind("\ntest ", at) != std::string::npos)
      continue;
    text.replace(at, old.size(), sort[random() % sort.size()]);
    ++changes;
  }
  return text;
}

}  // namespace gamec::testing
