#include "differential/support/random_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <random>
#include <set>
#include <utility>

#include "differential/support/forms.h"

namespace gamec::testing {
namespace {

using Forms = std::vector<std::string>;

constexpr std::array seats = {"one", "two", "three", "four", "five", "six", "seven", "eight"};
constexpr std::array facings = {"north", "south", "east", "west"};

bool mentions(const std::string& text, const std::string& name) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; ++at) {
    if (!is_letter(at - 1) && !is_letter(at + name.size())) return true;
  }
  return false;
}

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {
    for (const auto& [name, symbol] : symbols()) {
      for (std::size_t i = 0; i < 2 && !symbol.others.empty(); ++i)
        favoured_.emplace(name, one_of(symbol.others));
    }
  }

  // Most games are small: they compile many times sooner, and a fault in one is easy to read.
  std::string game() {
    const std::size_t size = below(100);
    const std::string scale = size < 2 ? "vast" : size < 11 ? "large" : size < 28 ? "tiny" : "small";
    depth_ = scale == "vast" ? 1 : one_of<int>({1, 1, 1, 1, 1, 1, 2, 2, 2});
    players_ =
        scale == "vast" ? 1 + below(2) : one_of<std::size_t>({1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3});
    if (one_in(80) && scale != "vast") players_ = 7 + below(2);
    const std::string board = expand(scale + "_board", 1);
    tags_ = {scale};
    tag("small", scale == "tiny");
    tag("two", players_ == 2);
    tag("several", players_ > 1);
    tag("square", !mentions(board, "triangles") && !mentions(board, "hexagons"));
    tag("grid", board == "squares(4, 4)" || board == "squares(2, 2)");
    tag("turnable", tags_.contains("grid") || board == "points(2, 2)" || board == "alquerque" ||
                        board == "squares(8, 8)");
    tag("edged", mentions(board, "with_edges"));
    tag(scale != "vast" && one_in(7) ? "stacks" : "plain", true);
    tag("stage", one_in(8));
    tag("history", one_in(5));
    tag("secret", one_in(2));
    tag("wordy", one_in(12));
    side_ = board == "squares(4, 4)" ? 4 : 2;

    std::string rules = setup();
    if (scale == "vast" || one_in(40)) {
      rules += corridor();
    } else {
      for (std::size_t i = 0, count = 1 + below(scale == "tiny" ? 3 : depth_ + 1); i < count; ++i)
        rules += move(i);
      rules += idle_moves() + other_rules();
      rules += ends();
      rules += probes();
    }
    return heading(board, rules) + rules;
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  template <typename Item = std::string>
  Item one_of(const std::vector<Item>& items) {
    return items[below(items.size())];
  }
  void tag(const std::string& name, bool holds) {
    if (holds) tags_.insert(name);
  }

  // A declaration whose forms may also use these tags.
  std::string with(const std::set<std::string>& tags, const std::string& form, int depth) {
    const std::set<std::string> before = tags_;
    tags_.insert(tags.begin(), tags.end());
    std::string text = fill(form, depth + 1);
    tags_ = before;
    variables_.clear();
    return text + "\n";
  }

  std::string heading(const std::string& board, const std::string& rules) {
    std::string text = one_in(12) ? "players together: " : "players ";
    for (std::size_t i = 0; i < players_; ++i)
      text += fmt::format("{}{} facing {}", i == 0 ? "" : ", ", seats[i],
                          facings[(i + (i == 1 ? below(2) : 0)) % 4]);
    if (one_in(12)) text += ", ghost facing west when reach == 4";
    text += "\nboard " + board + R"(
piece stone "S" with worth = 1, gait_of = step(orthogonal), outline = """ X """
piece tower "T" with worth = count(mine), outline = """ X X """
piece king "K" with gait_of = adjacent
)";
    if (tags_.contains("stacks")) text += "stacks up to " + one_of({"2", "3", "3", "5"}) + "\n";
    if (players_ > 2 && one_in(2)) text += "teams (one, three), (two)\n";
    if (one_in(6)) text += "decoration trim: my shade on row(1), line along lines, tile on tower\n";
    if (tags_.contains("stage")) text += "stage extra by " + one_of({"me", "chance", "chance", "one"}) + "\n";
    if (players_ <= 2 && !mentions(rules, "neutral") && one_in(6))
      text += fmt::format("notation diagram, letters(turn_owner, \"{}\"), tick, move_number\n",
                          players_ == 1 ? "w" : "wb");
    if (players_ == 2 && one_in(6)) text += "notation moves: san, check(any(mine))\nnotation games: pgn\n";
    for (const auto& [name, declaration] : supporting_declarations()) {
      if (mentions(text + rules, name)) text += declaration + "\n";
    }
    return "game \"random\"\n" + text;
  }

  std::string setup() {
    std::string text = "setup {\n";
    for (const char* kind : {"stone", "stone", "tower"}) {
      for (std::size_t player = 0; player < players_ && !tags_.contains("vast"); ++player) {
        const std::size_t slope = 1 + below(6);
        const std::size_t period = 5 + below(9);
        text += fmt::format(
            "  put {} {} on (every x in 1..column_count, y in 1..row_count where (x * {} + y * y) % {} == {} "
            "give cell(x, y)) or nowhere\n",
            seats[player], kind, slope, period, below(period));
      }
    }
    return text + "  for me in everyone: put king on first(if me == one { empty } else { mine })\n}\n";
  }

  std::string move(std::size_t index) {
    const std::string name = fmt::format("move_{}", index);
    std::string form = index > 0 && one_in(6) ? "otherwise move " + name : "move " + name;
    if (tags_.contains("stage")) form += " in " + one_of({"main", "main, extra", "extra"});
    // Each seat has code of its own, so a move for only one of them compiles sooner.
    form += players_ > 1 && !one_in(3) ? " { require me == one; " : " { ";
    std::string text = one_in(12) ? with({"move", "started"}, form + "<choices> <tail> } <preference>", 1)
                                  : with({"move", "started", "alone"}, form + "<choices> <tail> }", depth_);
    if (one_in(8)) {
      text += with({"move", "started"},
                   fmt::format("rule with_{} {} {} {{ <tail> }}", name, one_of({"before", "after"}),
                               one_of({name, "every move"})),
                   depth_);
    }
    return text;
  }

  // Whoever has no move stirs the board, so that the rules meet many positions.
  std::string idle_moves() {
    std::string text = tags_.contains("stage") ? "otherwise move idle in extra: say \"idle\"\n" : "";
    if (one_in(6)) return text;
    if (tags_.contains("stacks"))
      return text + "otherwise move stir { choose at in not as_high_as(2); put tower onto at }\n";
    return text + "otherwise move stir { choose at in anywhere; " +
           one_of({"put stone on at", "remove at", "put tower on at"}) + " }\n";
  }

  std::string other_rules() {
    std::string text;
    if (one_in(10)) text += with({}, "rule opening before every turn { <effect> }", depth_);
    if (one_in(20))
      text += with({}, "rule throwing before every turn { roll tick in dice(2, 0..2); <effect> }", depth_);
    if (one_in(16)) {
      text += "stage sealing by everyone\nrule seal after move_0: if tick == 1 { next sealing }\n";
      text += with(
          {},
          "move sealed in sealing { choose n in 0..2; set purse = n; if <flag> and n == 2 { next sealing } }",
          depth_);
      text += with({}, "rule unseal after sealing { <effect> }", depth_);
    }
    if (one_in(20))
      text += "rule dealing after setup { repeat 2 { draw k from bag; put k on first(empty) } }\n";
    if (one_in(10)) {
      const bool keeps_history = tags_.erase("history") > 0;
      text += with({"started"}, "rule sound before every position { <effect>; require <flag> or <flag> }",
                   depth_);
      tag("history", keeps_history);
    }
    if (one_in(10)) {
      text += with(
          {"move", "started"},
          one_of({"define zone = a1\nextend zone with <set>\nrule zoned after move_0: remove zone and enemy",
                  "replace move move_0 { do inherited; <tail> }",
                  "define zone = a1\nreplace define zone = inherited or "
                  "<set>\nrule zoned before move_0: put stone on zone",
                  "move gone { say \"gone\" }\nrule with_gone after gone { <effect> }\ndrop gone"}),
          depth_);
    }
    return text;
  }

  std::string ends() {
    std::string text;
    if (one_in(3)) {
      text += with({"ending", "started"},
                   fmt::format("end early{}: <outcome> when count(occupied) % 4 == 1 and <flag>",
                               one_in(3) ? " by adjudication" : ""),
                   depth_);
    }
    text += with({"ending", "started"},
                 "end stuck: <outcome> when " + perhaps_passed(symbols().at("flag"), "blocked", 4), 0);
    const std::size_t limit = 6 + below(20);
    return text + fmt::format("limit {}: {}\n", limit, one_of({"draw", "highest count(mine) wins"}));
  }

  // Most of what a rule works out leaves no trace in its moves. These values are compared whole, and in a
  // view they are compiled only once.
  std::string probes() {
    if (!tags_.contains("secret")) return {};
    std::string states = "state told: (0 - 1000)..1000 = 0\n";
    std::string view = with({"started"}, "  set told = max(0 - 1000, min(<number>, 1000))", 2);
    if (one_in(3)) view += with({"started"}, "  <effect>", depth_);
    for (int i = 0; i < 3; ++i) {
      states += fmt::format("state walked_{0}: cells = nowhere\nstate asked_{0}: flag = false\n", i);
      view += with({"started"}, fmt::format("  set walked_{} = <probe>", i), 2);
      view += with({"started"}, fmt::format("  set asked_{} = <question>", i), 2);
    }
    return states + (players_ == 1 ? "view {\n" : "view: if me == one {\n") + view + "}\n";
  }

  // A game with hardly a choice, which can be followed to any depth, and whose state may be large.
  std::string corridor() {
    const std::string step = one_of({"set sand(a1) = sand(a1) % 9 + 1", "set sand(a1) = sand(a1) % 9 + 1",
                                     "<effect>", "add a1 to marks"});
    std::string text = with({"move"}, "move wait { say \"wait\"; " + step + "; set tick = 0 }", 0);
    // The interpreter can afford this in one position, but not in a thousand.
    if (one_in(2)) {
      text += with({"move"},
                   "move reach_out { require tick == 1; set tick = 0; choose at in " +
                       symbols().at("set").others.back() + " and (a1 b1 a2); put tower on at }",
                   1);
    }
    if (tags_.contains("history")) text += "end again: draw when times(seen) > 900\n";
    return text + "limit 2000: draw\n";
  }

  std::string perhaps_passed(const Symbol& symbol, std::string text, std::size_t odds) {
    if (symbol.identities.empty() || !one_in(odds)) return text;
    std::string form = one_of(symbol.identities);
    return allows(form) ? form.replace(form.find('#'), 1, text) : text;
  }

  // Takes the tags off the front of a form.
  bool allows(std::string& form) const {
    for (; form.starts_with('@'); form.erase(0, form.find(' ') + 1)) {
      if (!tags_.contains(form.substr(1, form.find(' ') - 1))) return false;
    }
    return true;
  }

  std::string expand(const std::string& name, int depth) {
    const Symbol& symbol = symbols().at(name);
    for (;;) {
      std::string form = one_of(symbol.simple);
      if (depth > 0 && !symbol.others.empty() && !one_in(3)) {
        auto favourite = favoured_.lower_bound(name);
        std::advance(favourite, below(2));
        form = one_in(3) ? favourite->second : one_of(symbol.others);
      }
      if (allows(form)) return perhaps_passed(symbol, fill(form, depth), 14);
    }
  }

  std::string fill(const std::string& form, int depth) {
    std::string text;
    std::string declared;
    // A block's names end with it.
    std::vector<std::size_t> blocks;
    for (std::size_t at = 0; at < form.size(); ++at) {
      if (form[at] == '{') blocks.push_back(variables_.size());
      if (form[at] == '}') {
        variables_.resize(std::min(variables_.size(), blocks.back()));
        blocks.pop_back();
      }
      if (form[at] != '<' || std::islower(static_cast<unsigned char>(form[at + 1])) == 0) {
        text += form[at];
        continue;
      }
      const std::string name = form.substr(at + 1, form.find('>', at) - at - 1);
      at += name.size() + 1;
      if (name == "new") {
        text += declared = fmt::format("cell_{}", ++names_);
      } else if (name == "in") {
        variables_.push_back(declared);
      } else if (name == "out") {
        variables_.pop_back();
      } else if (name == "ends") {
        variables_.insert(variables_.end(), {"start", "finish"});
      } else {
        text += written(name, depth);
      }
    }
    return text;
  }

  std::string written(const std::string& name, int depth) {
    if (name == "var" || name == "newest") {
      if (variables_.empty()) return one_of({"spot", "first(mine)"});
      return variables_[variables_.size() - 1 -
                        (name == "var" ? below(std::min<std::size_t>(variables_.size(), 2)) : 0)];
    }
    if (name == "rule") return fmt::format("inner_{}", ++names_);
    if (name == "words" || name == "list") return words(name == "list");
    if (name == "picture") return picture("X.Y");
    if (name == "board_picture") return picture(players_ > 1 ? "..STst" : "..ST");
    // The parts of a move's text, and ways of writing one value, are all on one level.
    static const std::set<std::string> level = {"choices",  "tail",  "cell",      "stride",
                                                "onward",   "label", "closing",   "probe",
                                                "question", "ahead", "hand_over", "preference"};
    return expand(name, level.contains(name) ? std::max(depth, 1) : depth - 1);
  }

  // So many words in a list, or said in as many branches.
  std::string words(bool as_list) {
    const auto count = one_of<std::size_t>({1, 2, 2, 3, 7, 8, 9, 9, 10, 17});
    const std::string subject =
        as_list ? "" : fill(one_of({"count(<newest> -> some west)", "count(<set>)"}), 1);
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
      const std::string word = fmt::format("\"w{}\"", static_cast<char>('a' + i));
      if (as_list) {
        text += (i == 0 ? "(" : ", ") + word;
      } else {
        text += fmt::format("{}if {} == {} {{ say {} }}", i == 0 ? "" : " else ", subject, i, word);
      }
    }
    return as_list ? text + ", \"last\")" : text + " else { say \"last\" }";
  }

  std::string picture(const std::string& marks) {
    std::string text = "\"\"\"\n";
    for (std::size_t cell = 1; cell <= side_ * side_; ++cell)
      text += {marks[below(marks.size())], cell % side_ == 0 ? '\n' : ' '};
    return text + "\"\"\"";
  }

  std::mt19937_64 random_;
  std::multimap<std::string, std::string> favoured_;
  std::set<std::string> tags_;
  Forms variables_;
  std::size_t players_ = 0;
  std::size_t side_ = 0;
  int names_ = 0;
  int depth_ = 0;
};

}  // namespace

std::string random_game(std::uint64_t seed) { return Generator(seed).game(); }

}  // namespace gamec::testing
