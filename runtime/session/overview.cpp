#include "session/overview.h"

#include <algorithm>
#include <map>

#include "draw/typeset.h"
#include "game/text.h"
#include "game/wording.h"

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
  std::string text = options.empty() ? "" : "\n" + tr("Options, set with -D NAME=VALUE") + '\n';
  for (const abi::Option& option : options) {
    const std::string values = option.value == option.default_value
                                   ? "(" + option.allowed + ")"
                                   : tr("({}; usually {})", option.allowed, option.default_value);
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
  for (const auto& [team, names] : members) teams.push_back(game::side_called(description, names));
  return game::join(teams, "; ");
}

}  // namespace

std::string fidelity_meaning(const std::string& label) {
  if (label == "documented") return tr("A source fixes the board, the set-up and the play.");
  if (label == "completed")
    return tr("The board is known; small gaps in the source are filled by stated rulings.");
  if (label == "reconstructed")
    return tr("The source's picture is lost. This board fits its words, but may differ from the original.");
  return {};
}

std::string fidelity_called(const std::string& label) {
  if (label == "documented") return tr_as("a fidelity", "documented");
  if (label == "completed") return tr_as("a fidelity", "completed");
  if (label == "reconstructed") return tr_as("a fidelity", "reconstructed");
  return label;
}

std::string family_called(const std::string& family) {
  if (family == "capturing") return tr_as("a family of games", "capturing");
  if (family == "chess-and-others") return tr_as("a family of games", "chess-and-others");
  if (family == "chinese-favourites") return tr_as("a family of games", "chinese-favourites");
  if (family == "connection") return tr_as("a family of games", "connection");
  if (family == "dice-and-cards") return tr_as("a family of games", "dice-and-cards");
  if (family == "dingqi") return tr_as("a family of games", "dingqi");
  if (family == "flipping") return tr_as("a family of games", "flipping");
  if (family == "go") return tr_as("a family of games", "go");
  if (family == "jumping") return tr_as("a family of games", "jumping");
  if (family == "modern") return tr_as("a family of games", "modern");
  if (family == "movement") return tr_as("a family of games", "movement");
  if (family == "odd-tic-tac-toe") return tr_as("a family of games", "odd-tic-tac-toe");
  if (family == "xiangning") return tr_as("a family of games", "xiangning");
  if (family == "examples") return tr_as("a family of games", "examples");
  return family;
}

std::string overview(const abi::Description& description, int width) {
  const abi::About& about = description.about;
  const std::string titles = listed(game::titles_shown(about));
  std::string text = draw::wrapped(titles, width, about.id + (titles.empty() ? "" : "  "));
  if (!about.summary.empty()) text += "\n" + draw::wrapped(about.summary.shown(), width);
  const auto row = [&](const std::string& label, const std::string& value) {
    return draw::wrapped(value, width, draw::padded(label, 10));
  };
  text += "\n" + row(tr("Players"), listed(game::names_called(description, description.players)));
  if (!description.teams.empty()) text += row(tr("Teams"), teams_text(description));
  if (description.board.is_absent) text += row(tr("Board"), tr_as("no board", "none"));
  if (!about.fidelity.empty()) {
    text += row(tr("Fidelity"), tr_as("two sentences", "{}. {}", fidelity_called(about.fidelity),
                                      fidelity_meaning(about.fidelity)));
  }
  return game::printable(text + bullets(tr("Assumed"), i18n::shown(about.assumed), width) +
                         option_table(description.options, width) +
                         bullets(tr("Sources"), i18n::shown(about.sources), width));
}

}  // namespace gamec::session
