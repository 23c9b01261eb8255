#include "differential/support/forms.h"

namespace gamec::testing {
namespace {

using Symbols = std::map<std::string, Symbol>;

void add_sets(Symbols& all) {
  all["set"] = {
      {"mine",   "enemy",     "empty", "empty",   "occupied", "anywhere", "(not mine)",
       "<var>",  "<var>",     "<var>", "marks",   "stone",    "tower",    "(mine and king)",
       "row(1)", "column(2)", "spot",  "(a1 b2)", "nowhere",  "home"},
      {"near(<var>)",
       "flanked(<var>, <ways>)",
       "row(min(max(<number>, 0), 70) + tick)",
       "cell(tick, 1 + purse)",
       "(<set> and <set>)",
       "(<set> or <set>)",
       "(<set> except <set>)",
       "(not <set>)",
       "(<set> -> <path>)",
       "(<var> -> <path>)",
       "(<var> -> <picker>)",
       "(<set> -> <picker>)",
       "through(<set>, <ways>[<end>, <item>, pick <set>, <end>])",
       "through(<var>, <ways>[<item>, <item>])",
       "through(<set>, <ways>[alone(<item>, pick <set>)])",
       "(if <flag> { <set> } else { <set> })",
       "first(<set>)",
       "((<set>) as <who>)",
       "@small starts(<path>)",
       "@small (every <new> in <set><in> where <flag><out>)",
       "@small (every <new> in <set><in> give <var> -> <path><out>)",
       "smothered(<set>, <set>, <ways>)",
       "group(<var>, <set>, <ways>)",
       "between(<var>, <var>)",
       "link(<var>)",
       "@move was(<set>)",
       "@started at_start(<set>)",
       "trail(<var>, <ways>[<set>], <count>)",
       "<who>",
       "roam(<var>, <ways>, <count>, <plain>, <set>)",
       "@stacks at_bottom(<who>)",
       "neutral",
       "piece_at(<var>)",
       "@small collect { <ahead> yield <set> }",
       "@grid marked(<picture>, \"X\")",
       "(every k in kinds where any(k and <set>) give k and mine)",
       "(every me in others give <set>)",
       "(every n in 1..2, way in <ways> give <var> -> way[n of <plain>])",
       "(column(column_count) or row(row_count))",
       "match style { \"plain\": <set>, \"fancy\": <set> }",
       "match me { one: <set>, else: <set> }",
       "last_move",
       "(a1..b2)",
       "@small nth(<set>, <number>)",
       "owner(<var>)",
       "next_among(every rival in rivals where any(<set> and rival))",
       "(<set> and team)",
       "(<set> and rivals)",
       "(<var> -> gait_of(<var>))",
       "(every k in bag give k and <set>)",
       "held",
       "@turnable (a1 b1 as I sit)",
       "@turnable rotated(row(1), 90)",
       "@turnable mirrored(a1 b2)",
       "@stacks as_high_as(<number>)",
       "@stacks at_depth(2, <who>)",
       "@stacks at_depth(<number>, piece_at(<var>))",
       "@edged (faces or edges)",
       "@edged edges",
       "@edged corners",
       "collect { let tip = a1; repeat <deep> { choose z in first(empty); put stone on z; set tip = z } "
       "yield tip }"},
      {"set_ahead(#)", "same(#)", "(not (not #))", "(# -> here)", "@small (every it in # give it)"}};
  // These are seldom empty.
  all["plain"] = {
      {"mine", "enemy", "empty", "empty", "occupied", "(not mine)", "(not enemy)", "marks", "anywhere"}};
  all["probe"] = {{"<plain> -> <path>", "<var> -> <path>", "<plain> -> <picker>", "<var> -> <picker>",
                   "<plain> -> <ways>[some <plain>]", "<var> -> <ways>[maybe some <plain>, <plain>]",
                   "<plain> -> some <ways>[<plain>]", "through(<plain>, <ways>[<length> of <plain>])",
                   "<set>", "<set>"}};
  all["shapes"] = {{"@small clusters(lines, 1..2)", "(a1 b1, a1)", "(a1 b1, a2 b2, b1 a2 b2)",
                    "@small all_lines", "@small clusters(orthogonal, 3)", "(b1, a1 b2)",
                    "@small placings(\"\"\" X X \"\"\")",
                    "@small placings(outline(piece_at(<var>)), \"turned\")"}};
}

void add_paths(Symbols& all) {
  all["ways"] = {
      {"orthogonal", "lines", "lines", "adjacent", "north", "east", "forward", "sideways", "diagonal",
       "(south or west)"},
      {"@square turned(forward, 45)", "turned(east, 180)", "track(a1 b1 b2 a2 a1)", "track(a1 b2 b1)", "left",
       "right", "reversed(<ways>)", "track(a1 b1 b2, a2 b1 a1)", "@turnable rotation(anywhere, 90)",
       "@turnable (track(a1 b1 b2) as I sit)", "(northeast or southwest)", "(northwest or southeast)",
       "(if <flag> { <ways> } else { <ways> })", "(<ways> except <ways>)", "(<ways> and <ways>)"}};
  all["item"] = {
      {"<set>", "<set>", "empty"},
      {"some <set>", "maybe <set>", "maybe some <set>", "2 of <set>", "1..3 of <set>", "4 of <set>",
       "0 of <set>", "min(<number>, 3) of <set>", "(tick - 2)..tick of <set>", "<long> of <plain>"}};
  all["end"] = {{"gap", "edge", "(<set> or edge)", "<set>"}};
  all["path"] = {{"<ways>[<set>]", "<ways>[empty]", "slide(<ways>)", "ride(<ways>)"},
                 {"<ways>[<item>]",
                  "<ways>[<item>, <item>]",
                  "<ways>[<item>, <end>]",
                  "(<path> then <path>)",
                  "(<path> or <path>)",
                  "(some <path>)",
                  "(maybe <path>)",
                  "(here[<set>] then <path>)",
                  "(2 of <path>)",
                  "@grid (orthogonal[<plain>, <item>] then corner(90)[<item>])",
                  "@grid (some adjacent[<plain>] then corner(135) then corner(180)[<plain>])",
                  "hop(<ways>, <set>)",
                  "leap(2, 1)",
                  "(leap(2, 1) or adjacent[not mine])",
                  "(leap(2, 1) or adjacent[not mine] or 2 of north[empty])",
                  "(if <flag> { <path> } else { <path> })",
                  "match piece_at(<var>) { stone: <path>, tower: <path>, else: <path> }",
                  "(<long> of <ways>[<plain>])",
                  "(<long> of (north[<plain>] then <ways>[<plain>]))",
                  "(slide(<ways>) then slide(<ways>))",
                  "(tick of <ways>)",
                  "@small (every k in kinds give here[k] then <path>)"}};
  all["picker"] = {
      {"<ways>[pick some <set>, <set>]", "<ways>[pick <set>, <item>]", "<ways>[pick some enemy, mine]"},
      {"<ways>[<item>, pick <item>, <end>]", "(<picker> or <picker>)", "(<picker> then <path>)",
       "(some <picker>)", "(pick <path>)"}};
}

// Sizes lie at and around those at which the compiler changes its ways.
void add_numbers(Symbols& all) {
  all["number"] = {{"0", "1", "2", "3", "tick", "purse", "count(<set>)", "(0 - 1)"},
                   {"(<number> + <number>)",
                    "(<number> - <number>)",
                    "(<number> * 2)",
                    "(<number> * <number>)",
                    "(-<number>)",
                    "(<number> % max(1, <number>))",
                    "match tick { 0: <number>, 1: <number>, else: <number> }",
                    "(<number> / 2)",
                    "(<number> % 3)",
                    "(<number> / (0 - 3))",
                    "(<number> % (0 - 2))",
                    "(<number> / max(1, <number>))",
                    "min(<number>, <number>)",
                    "heap(<var>)",
                    "debt",
                    "vast",
                    "reach",
                    "(if <flag> { <number> } else { <number> })",
                    "((<number>) as <who>)",
                    "@small sum(every <new> in <set><in> give heap(<var>)<out>)",
                    "@small count(every line in all_lines where line in <set>)",
                    "count(<ways>)",
                    "@move was(<number>)",
                    "sum(every n in (0 - 1)..tick give n)",
                    "column_of(<var>)",
                    "row_of(<var>)",
                    "turn_number",
                    "count(bag)",
                    "bag(piece_at(<var>))",
                    "sum(cards)",
                    "worth(<var>)",
                    "nth(cards, tick)",
                    "@stacks height(<var>)",
                    "@plain badge(<var>)",
                    "@history times(seen)",
                    "@started at_start(<number>)"},
                   {"same(#)", "(# + 0)", "sum(every it in (0, 1) give it * #)"}};
  all["count"] = {{"0", "1", "2", "2", "3", "4", "(0 - 1)", "(reach - 3)", "(tick - 2)"}};
  all["span"] = {{"1..2", "0..2", "1..3", "2..2", "3..3", "4..4", "0..0", "2..1", "(0 - 1)..1",
                  "(reach - 3)..(reach - 3)", "(tick - 1)..2", "1..min(tick, 2)", "(0 - 2)..(0 - 1)"}};
  all["length"] = {{"2", "3", "3", "4", "5", "6"}};
  all["long"] = {{"5", "8", "9", "32", "33", "34", "@small 65", "@small 512"}};
  all["deep"] = {{"1..3", "4", "1..64", "@vast 1..1000", "@vast 1..4000", "@vast 4096"}};
}

void add_flags(Symbols& all) {
  all["flag"] = {{"any(<set>)", "none(<set>)", "any(<var> and <set>)", "(<var> in <set>)", "armed",
                  "just_moved", "(tick < 2)"},
                 {"(<number> < <number>)",
                  "(<number> == <number>)",
                  "(<number> != <number>)",
                  "(<number> <= <number>)",
                  "(<number> >= <number>)",
                  "(<number> > <number>)",
                  "(<flag> and <flag>)",
                  "(<flag> or <flag>)",
                  "(<flag> except <flag>)",
                  "(not <flag>)",
                  "(<flag> == <flag>)",
                  "(<set> == <set>)",
                  "true",
                  "false",
                  "any(<var> -> <path>)",
                  "any(<var> -> <picker>)",
                  "any(<var> and (<set> -> <path>))",
                  "none(mine and king and (enemy -> <path>))",
                  "in_a_row(<length>)",
                  "connects(<set>, <set>)",
                  "(turn_owner == <who>)",
                  "(piece_at(<var>) == piece_at(<var>))",
                  "(<number> in <number>..<number>)",
                  "(<number> in (0, 2, 5))",
                  "@stage during(extra)",
                  "@history (times(seen) < 1)",
                  "@history (times(seen) > 1)",
                  "@small possible { <ahead> }",
                  "possible { from <set> along <path> }",
                  "possible nudge",
                  "lit(<var>)",
                  "(piece_at(<var>) in bag)",
                  "(mood == \"calm\")",
                  "(held == nothing)",
                  "@ending blocked",
                  "@move was(<flag>)",
                  "(style == \"plain\")"},
                 {"any(flag_ahead(#))", "holds_ahead(#)", "same(#)", "(if # { true } else { false })",
                  "any(a1 -> gate(#))"}};
  all["question"] = {{"any(through(anywhere, <ways>[<length> of <plain>]))",
                      "any(<var> and (<plain> -> <path>))", "any(<var> and (<plain> -> <picker>))",
                      "any(<plain> and (<var> -> slide(<ways>) then slide(<ways>)))",
                      "<var> in group(<plain>, <plain>, <ways>)", "<flag>", "<flag>"}};
  all["who"] = {{"one", "me", "turn_owner", "@several two", "@two opponent"}};
}

void add_effects(Symbols& all) {
  all["effect"] = {
      {"remove <var>", "put stone on <var>", "add <var> to marks", "set armed = <flag>",
       "set tick = (tick + 1) % 5"},
      {"remove <set> and enemy",
       "put tower on (<var> -> <picker>)",
       "put <who> stone on first(<set>)",
       "put neutral stone on <var>",
       "shift <var> to first(<set>)",
       "shift <var> to (<var> -> north[empty])",
       "shift <set> to <var>",
       "set tick = (<number>) % 5",
       "set marks = <set>",
       "set spot = first(<set>)",
       "add 1 to purse",
       "subtract 1 from heap(<var>)",
       "add 1 to heap(<set>)",
       "subtract <set> from marks",
       "do swap(<var>, first(<set>))",
       "put piece_at(<var>) on <set>",
       "for n in 1..min(<number>, 3) { set tick = (tick + n) % 5 }",
       "set purse as <who> = min(max(<number>, 0), 9)",
       "set heap(<set>) = (<number>) % 4",
       "set link(<var>) = <var>",
       "set debt = max(0 - 4, min(<number>, 4))",
       "set vast = (vast * 7 + <number>) % 1000000000",
       "set lit(<set>) = <flag>",
       "set camp = <set>",
       "if <flag> { <effect> }",
       "if <flag> { <effect> } else { <effect>; <effect> }",
       "@small for <new> in <set><in> { <effect><out> }",
       "@small for <new> in <set><in> where <flag> { <effect><out> }",
       "for way in orthogonal { remove <var> -> way[enemy, edge] }",
       "for me in everyone { <effect> }",
       "for k in kinds where any(k and <var>) { <effect> }",
       "repeat <count> { <effect> }",
       "repeat min(<number>, 3) { <effect> }",
       "if true { let <new> = <set><in>; <effect>; set <newest> = <set>; <effect><out> }",
       "if true { let total = <number>; repeat <count> { add tick to total } set tick = total % 5 }",
       "add piece_at(<var>) to bag",
       "if stone in bag { take stone from bag }",
       "take tower from bag",
       "add cards to cards as <who>",
       "set cards = (1, 2 of 3)",
       "set bag(king) = tick",
       "for card in cards { set tick = (tick + card) % 5 }",
       "set held = piece_at(<var>)",
       "set mood = if <flag> { \"calm\" } else { \"wild\" }",
       "shift <set> along <ways>",
       "shift <set> along north",
       "@tiny for <new> in in_order(<set>, west)<in> { <effect><out> }",
       "repeat until settled { remove first(<set> and enemy) }",
       "@plain set badge(<set>) = (<number>) % 3",
       "@stacks put tower onto <set>",
       "@stacks put <who> stone under <var>",
       "@stacks shift <var> onto first(<set>)",
       "@stacks shift top(<var>) under first(<set>)",
       "@stacks shift top(<var>, <number>) to first(<set>)",
       "@stacks remove top(<set>)",
       "@stacks remove top(<var>, 2)",
       "@grid put <board_picture>",
       "@history forget seen",
       "@move rule <rule> { <effect> }"}};
  all["ahead"] = {
      {"choose <new> in <set><in>; <effect>; require <flag>;"},
      {"choose n in <span>; require <number> < n;",
       "choose it in <shapes>; require it in <set>; put stone on it;",
       "choose k in (stone, tower); put k on <var>; require <flag>;",
       "repeat <span> { choose <new> in <var> -> <ways>[<plain>]<in>; <effect><out> } require <flag>;",
       "if <flag> { choose <new> in <set><in>; <effect><out> } require <flag>;",
       "from <set> along <path>; require <flag>;"}};
  all["tail"] = {{"", "<effect>", "require <flag>", "<effect>; require <flag>"},
                 {"<effect>; <effect>", "<effect>; require <flag>; <effect>",
                  "@stage if <flag> { next extra }", "@stage next extra", "if <flag> { next turn <who> }",
                  "if <flag> { next main }", "@history if <flag> { forget seen }",
                  "@history require times(seen) == 0", "@secret if <flag> { conceal }", "@alone <hand_over>",
                  "@alone <effect>; <hand_over> <effect>", "@alone if <flag> { <hand_over> } <effect>"}};
  all["hand_over"] = {{"roll tick in 0..4;", "roll n in (0 weight 3, 2 weight tick + 1); set tick = n;",
                       "if any(bag) { draw k from bag; put k on <var> }"},
                      {"roll n in dice(2, 1..2), k in (2 of stone, tower); set tick = n; put k on <var>;",
                       "roll <new> in anywhere<in>; <effect>;",
                       "roll k in (stone weight 2, king weight 1), <new> in anywhere<in>; put k on <newest>;",
                       "choose <new> in anywhere by one<in>; <effect>;",
                       "repeat <count> { roll n in 1..2; set tick = (tick + n) % 5 }",
                       "roll n in 1..2; choose <new> in row(n)<in>; <effect>;",
                       "if any(cards) { draw card from cards; add card to sleeve }"}};
  all["preference"] = {{"with most <number>", "with most count(enemy)"},
                       {"with distinct (mine, enemy)", "with most tick with distinct (<set>, tick)"}};
}

// A text is cells, a label, and perhaps a closing choice of several cells.
void add_moves(Symbols& all) {
  all["choices"] = {{"<cell>", "<stride>", "<stride>", "<label>"},
                    {"<cell> <cell>", "<cell> <cell> <cell>", "<stride> <onward>", "<cell> <label>",
                     "<label> <cell>", "<stride> <label>", "<piece> <label> <onward>",
                     "<piece> <words> <onward>", "<piece> <effect>; <onward>", "<closing>",
                     "<cell> <closing>", "<piece> <closing>", "<label> <closing>",
                     "<piece> repeat <count> { choose <new> in <var> -> <ways>[<set>]<in>; <effect><out> }",
                     "if <flag> { <cell> } else { <label> }", "<cell> if <flag> { <cell> <label> }",
                     "@tiny <corner> <corner> <corner>", "@tiny <corner> <corner>",
                     "@tiny <corner> choose it in <shapes>; put stone on it;"}};
  all["cell"] = {{"choose <new> in empty<in>; put stone on <newest>;",
                  "choose <new> in <set><in> where <flag>; <effect>;", "choose <new> in <set><in>;"}};
  all["corner"] = {{"choose <new> in a1 b1 a2 b2<in>;"}};
  all["piece"] = {{"choose <new> in mine<in>;"}};
  all["stride"] = {
      {"from mine along <path><ends>;", "from mine along <path><ends>;", "from <set> along <path><ends>;"},
      {"from mine along gait(piece_at(start))<ends>;"}};
  all["onward"] = {{"choose <new> in <newest> -> <ways>[empty]<in>; <effect>;",
                    "choose <new> in <newest> -> <path><in>;"}};
  all["label"] = {{"say \"pass\";", "choose n in 1..(1 + tick); set tick = n % 5;", "<words>"},
                  {"choose n in <span>; set debt = n;", "choose k in (stone, tower); put k on <var>;",
                   "choose w in <list>;", "choose b in (true, false); set armed = b;",
                   "choose k in bag; take k from bag; put k on <var>;",
                   "choose n in 1..2, k in kinds where n > tick; put k on <var>;",
                   "choose p in everyone; set purse as p = 1;",
                   "choose n in (every m in 0..3 where m < <number>); set tick = n;"}};
  all["closing"] = {
      {"choose it in <shapes> where it in empty; put stone on it;", "choose it in <shapes>; remove it;",
       "let at = <var>; repeat <span> { choose onto in at -> <ways>[<set>]; shift at to onto; set at = onto; "
       "<effect> }",
       "repeat <span> { choose <new> in <set><in>; <effect><out> }"},
      {"@wordy repeat 63..63 { choose z in first(empty or a1); put stone on z }",
       "@wordy repeat 1..62 { choose z in first(empty); put stone on z }"}};
}

void add_declarations(Symbols& all) {
  all["outcome"] = {{"win", "lose", "draw", "highest <number> wins", "lowest <number> wins", "win 1 + tick",
                     "lose count(mine)", "pay count(mine) - tick"}};
  all["tiny_board"] = {
      {"squares(2, 2)", "points(2, 2)", "squares(3, 2)", "triangles(2, 3)", "wrapped(squares(2, 2))"}};
  all["small_board"] = {
      {"squares(4, 4)", "points(5, 4)", "squares(5, 5) except c3", "triangles(5, 5)",
       "hexagonal(hexagons(5, 5))", "wrapped(points(4, 3))", "wrapped(squares(5, 4))", "alquerque",
       "(morris_board or points(2, 2))", "cut(with_diagonals(points(4, 5)), (a1 b1, b2 c3))", "squares(2, 5)",
       "with_edges(squares(2, 2))", "(squares(4, 4) and (rows(1, 2) or column(1)))",
       "lettered(squares(5, 2), \"abdef\")",
       "drawn(a1 b1 c1 c2 c3 b3 a3 a2 a1, b1 b2 b3, a2 b2 c2, c3 e4 d1)", "(squares(4, 4) and points(3, 4))",
       "lettered(cut(wrapped(with_diagonals(points(3, 3))), a1 a2) or drawn(a1 e1 e4) or squares(2, 4), "
       "\"abcxy\")",
       "lettered(cut(hexagonal(hexagons(3, 3)) or wrapped(triangles(2, 2)), b2 c3) or drawn(a1 e1) or "
       "with_diagonals(points(2, 3) or squares(4, 2)), \"abcde\")"}};
  // Of 63, 64, 65, 128, 129, 256 and 361 cells, with and without a spare column.
  all["large_board"] = {{"squares(9, 7)", "squares(8, 8)", "squares(7, 8)", "points(13, 5)", "squares(16, 8)",
                         "points(43, 3)", "points(16, 16)", "points(19, 19)", "wrapped(points(12, 12))",
                         "squares(64, 3)", "squares(2, 64)", "triangles(11, 11)"}};
  all["vast_board"] = {{"points(64, 64)", "points(64, 64)", "points(33, 64)", "points(64, 9)"}};
}

}  // namespace

const std::map<std::string, Symbol>& symbols() {
  static const Symbols all = [] {
    Symbols made;
    for (const auto add :
         {add_sets, add_paths, add_numbers, add_flags, add_effects, add_moves, add_declarations})
      add(made);
    return made;
  }();
  return all;
}

const std::vector<std::pair<std::string, std::string>>& supporting_declarations() {
  static const std::vector<std::pair<std::string, std::string>> all = {
      {"near", "define near(cells) = cells -> 1..reach of lines[empty]"},
      {"swap", "action swap(here_now, there) { remove there; shift here_now to there }"},
      {"nudge", "action nudge { from mine along step(orthogonal); require none(finish and marks) }"},
      {"gait",
       "define gait(k) = match k { stone: step(orthogonal), tower: ride(diagonal), else: leap(2, 1) }"},
      {"same", "define same(value) = value"},
      {"set_ahead", "define set_ahead(cells) = collect { remove occupied; yield cells }"},
      {"flag_ahead", "define flag_ahead(it) = collect { require it; yield a1 }"},
      {"holds_ahead", "define holds_ahead(it) = possible { put stone on a1; require it }"},
      {"gate", "define gate(it) = if it { here[anywhere] } else { here[nowhere] }"},
      {"bag", "pile bag of kinds = 2 of stone, tower"},
      {"sleeve", "pile sleeve of 1..3 per player, seen by owner"},
      {"cards", "pile cards of 1..3 per player = 1, 2 of 2"},
      {"held", "state held: kinds = nothing"},
      {"mood", R"(state mood: ("calm", "wild") per player = "calm")"},
      {"badge", "state badge: 0..2 per piece = 1"},
      {"seen", "history seen = diagram, armed, tick, spot"},
      {"home", "region home = row(1) or row(2)"},
      {"reach", "option reach: 1..4 = 2"},
      {"style", R"(option style: ("plain", "fancy") = "fancy" formerly "plain")"},
      {"tick", "state tick: 0..4 = 1"},
      {"purse", "state purse: 0..9 per player = 0"},
      {"debt", "state debt: (0 - 4)..4 = 0 - 1"},
      {"vast", "state vast: 0..1000000000 = 999999999"},
      {"armed", "state armed: flag = false"},
      {"marks", "state marks: cells = a1 b2"},
      {"camp", "state camp: cells per player = row(1)"},
      {"spot", "state spot: cell = b1"},
      {"heap", "state heap: 0..3 per cell = 1"},
      {"sand", "state sand: 0..1000000 per cell = 0"},
      {"lit", "state lit: flag per cell = false"},
      {"link", "state link: cell per cell = nowhere"}};
  return all;
}

}  // namespace gamec::testing
