#include "session/overview.h"

#include <algorithm>
#include <map>

#include "draw/typeset.h"
#include "game/text.h"

namespace gamec::session {
namespace {

std::string bullets(const std::string& heading, const std::vector<std::string>& items, int width) {
  std::string text = items.empty() ? "" : "\n" + heading + "\n";
  for (const std::string& item : items) text += draw::wrapped(item, width, "  - ");
  return text;
}

std::string option_table(const std::vector<abi::Option>& options, int width) {
  const auto setting = [](const abi::Option& option) {
    return "  " + option.name + "=" + option.value + "  ";
  };
  int indent = 0;
  for (const abi::Option& option : options) indent = std::max(indent, draw::width_of(setting(option)));
  std::string text = options.empty() ? "" : "\nOptions, set with -D NAME=VALUE\n";
  for (const abi::Option& option : options) {
    const std::string usual = option.value == option.default_value ? "" : "; usually " + option.default_value;
    const std::string values = "(" + option.allowed + usual + ")";
    text += draw::wrapped(option.about.shown() + " " + values, width, draw::padded(setting(option), indent));
  }
  return text;
}

std::string teams_text(const abi::Description& description) {
  std::map<int, std::vector<std::string>> members;
  for (std::size_t player = 0; player < description.teams.size(); ++player)
    members[description.teams[player]].push_back(description.players[player]);
  std::vector<std::string> teams;
  teams.reserve(members.size());
  for (const auto& [team, names] : members) teams.push_back(game::join(names, " and "));
  return game::join(teams, "; ");
}

}  // namespace

std::string fidelity_meaning(const std::string& label) {
  if (label == "documented") return "A source fixes the board, the set-up and the play.";
  if (label == "completed")
    return "The board is known; small gaps in the source are filled by stated rulings.";
  if (label == "reconstructed")
    return "The source's picture is lost. This board fits its words, but may differ from the original.";
  return {};
}

std::string overview(const abi::Description& description, int width) {
  const abi::About& about = description.about;
  std::string text =
      draw::wrapped(game::join(about.names, ", "), width, about.id + (about.names.empty() ? "" : "  "));
  if (!about.summary.empty()) text += "\n" + draw::wrapped(about.summary.shown(), width);
  text += "\n" + draw::wrapped(game::join(description.players, ", "), width, "Players   ");
  if (!description.teams.empty()) text += draw::wrapped(teams_text(description), width, "Teams     ");
  if (description.board.is_absent) text += "Board     none\n";
  if (!about.fidelity.empty()) {
    text += draw::wrapped(about.fidelity + ". " + fidelity_meaning(about.fidelity), width, "Fidelity  ");
  }
  return game::printable(text + bullets("Assumed", i18n::shown(about.assumed), width) +
                         option_table(description.options, width) +
                         bullets("Sources", i18n::shown(about.sources), width));
}

}  // namespace gamec::session
