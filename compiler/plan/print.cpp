#include "plan/print.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plan/planner.h"
#include "plan/slow_spots.h"

namespace gamec::plan {
namespace {

using namespace symbolic;
using Lines = std::vector<std::string>;

std::string line_of(const Decision& decision, int depth) {
  return fmt::format("{:{}}{}{} ({}): {}\n", "", 2 * depth, decision.is_slow ? "slow: " : "",
                     ir::strategy_names[static_cast<std::size_t>(decision.strategy)],
                     decision.place.short_place(), decision.reason);
}

void add_lines(const Plan& plan, int depth, Lines& parts);

// Steps that read alike are told once.
std::string text_of(const Plan& plan, int depth) {
  Lines parts;
  add_lines(plan, depth, parts);
  std::string text;
  for (std::set<std::string> told; const std::string& part : parts) {
    if (!told.insert(part).second) continue;
    const auto times = std::ranges::count(parts, part);
    text += times == 1 ? part
                       : std::string(part).insert(part.find_first_not_of(' '), fmt::format("{} × ", times));
  }
  return text;
}

void add_lines(const Plan& plan, int depth, Lines& parts) {
  for (const Step& step : plan) {
    if (step.decision) {
      parts.push_back(line_of(*step.decision, depth) + text_of(step.body, depth + 1));
    } else if (is<Family, Deeper>(step)) {
      parts.push_back(
          fmt::format("{:{}}{}\n", "", 2 * depth,
                      is<Family>(step) ? "one move, with no cell left to choose" : "one more pass"));
    } else {
      add_lines(step.body, depth, parts);
    }
  }
}

std::string counting_text(const Plan& plan) {
  bool is_tested = false;
  for_each_step(plan, [&](const Step& step) {
    is_tested = is_tested || (is<Family>(step) && !as<Family>(step)->is_decided);
  });
  return is_tested ? "by the size of each set, once its doubtful members have been tested"
                   : "by the size of each set";
}

std::string sampling_text(Sampling sampling) {
  Lines ways;
  if (sampling.from_sets) ways.emplace_back("by its number in the sets");
  if (sampling.from_loops) ways.emplace_back("from one set that the loops keep as they go");
  return fmt::format("{}{}", fmt::join(ways, ", or "),
                     sampling.retries ? "; then tested, and drawn again if it fails" : "");
}

class Printer {
 public:
  explicit Printer(Context& context)
      : context_(context), game_(context.game), position_(any_position(context)) {}

  std::string print() {
    for (int rule = 0; rule < std::ssize(game_.moves); ++rule) {
      for (const int stage : game_.moves[rule].stages) {
        const std::string within =
            game_.description.stages.size() > 1 ? " in " + game_.description.stages[stage].name : "";
        section("move " + title(game_.moves[rule].rule) + within,
                [&](int owner) { return move_text({context_, position_, owner, stage}, rule); });
      }
    }
    section("before every turn", [&](int owner) {
      const Phase phase(context_, position_, owner, 0);
      Trace trace = start(context_, phase.position, false);
      return slow_spots([&] { replay(context_, game_.before_turn[owner], trace, {&phase.position}); }, 1);
    });
    for (const model::End& end : game_.ends)
      section("end " + title(end.rule),
              [&](int player) { return slow_spots([&] { try_end(context_, position_, end, player); }, 1); });
    return text_;
  }

 private:
  [[nodiscard]] std::string title(int rule) const {
    return fmt::format("{} ({})", game_.rules[rule].name, game_.rules[rule].span.short_place());
  }

  // Players who have the same text share it, and those who have none are left out.
  void section(const std::string& heading, const std::function<std::string(int)>& text_for) {
    Lines texts;
    for (int player = 0; player < game_.players(); ++player) texts.push_back(text_for(player));
    for (std::set<std::string> told = {""}; const std::string& text : texts) {
      if (!told.insert(text).second) continue;
      Lines names;
      for (int player = 0; player < game_.players(); ++player) {
        if (texts[player] == text) names.push_back(game_.description.players[player]);
      }
      text_ += fmt::format("\n{}, for {}\n{}", heading, fmt::join(names, ", "), text);
    }
  }

  std::string slow_spots(const std::function<void()>& work, int depth) {
    std::vector<Decision> found;
    context_.slow_spots = &found;
    work();
    context_.slow_spots = nullptr;
    std::string text;
    for (std::set<std::string> told; const Decision& decision : found) {
      if (const std::string line = line_of(decision, depth); told.insert(line).second) text += line;
    }
    return text;
  }

  std::string move_text(const Phase& phase, int rule) {
    Plan plan;
    const std::string spots = slow_spots([&] { plan = plan_move(phase, rule, Purpose::counting); }, 2);
    const Sampling sampling = sampling_of(plan_move(phase, rule, Purpose::sampling));
    if (!sampling.from_sets && !sampling.from_loops) return "  never legal\n";
    return fmt::format("  found\n{}  counted {}\n  drawn {}\n{}{}", text_of(plan, 2), counting_text(plan),
                       sampling_text(sampling), spots.empty() ? "" : "  within its statements\n", spots);
  }

  Context& context_;
  const model::Game& game_;
  Position position_;
  std::string text_;
};

}  // namespace

std::string print(Context& context) { return Printer(context).print(); }

}  // namespace gamec::plan
