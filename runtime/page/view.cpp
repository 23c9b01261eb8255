#include "page/view.h"

#include <set>

#include "draw/holdings.h"
#include "draw/svg_board.h"
#include "game/piece_stacks.h"
#include "game/text.h"
#include "game/wording.h"

namespace gamec::page {
namespace {

using json::Value;

Value picture_value(const std::optional<draw::Picture>& picture) {
  return picture ? Value(draw::document(*picture)) : Value();
}

Value holdings_value(const draw::Scene& scene, std::optional<int> player) {
  Value all = Value::array();
  for (const draw::Holding& holding : draw::holdings_of(scene, player)) {
    Value tokens = Value::array();
    for (const draw::HeldToken& token : holding.tokens)
      tokens.push_back(
          {{"name", token.name}, {"count", token.count}, {"picture", draw::document(token.picture)}});
    all.push_back({{"name", holding.name},
                   {"isPile", holding.is_pile},
                   {"tokens", std::move(tokens)},
                   {"text", holding.text},
                   {"cells", names_of_cells(scene.description.board, holding.bits)}});
  }
  return all;
}

Value contents_value(const draw::Scene& scene) {
  Value::object_t contents;
  for (const abi::Cell& cell : scene.description.board.cells) {
    const std::vector<game::Occupant> stack = game::whole_stack(scene.description, scene.state, cell.bit);
    const std::string text = (stack.empty() ? "" : game::stack_called(scene.description, stack)) + " " +
                             draw::counter_text(scene, cell.bit);
    if (text != " ") contents.emplace_back(cell.name, std::string(game::trimmed(text)));
  }
  return contents;
}

Value choices_value(const Selection& selection, const game::Sight& sight) {
  const abi::Description& description = sight.description();
  const int player = game::turn_owner(description, sight.state());
  const Prospect prospect = selection.prospect(sight);
  Value complete = Value::array();
  for (const game::Move& move : prospect.complete) {
    const std::string label = game::move_label(description, move);
    complete.push_back(
        {{"move", game::move_text(description, move)},
         {"label", label},
         {"picture",
          picture_value(selection.form() ? std::nullopt : draw::kind_picture(description, label, player))}});
  }
  Value labels = Value::array();
  for (const Prospect::Label& label : prospect.labels) {
    labels.push_back(
        {{"label", label.text},
         {"isShape", !label.shape.empty()},
         {"picture",
          picture_value(label.shape.empty() ? draw::kind_picture(description, label.text, player)
                                            : draw::shape_picture(description, label.shape, player))}});
  }
  Value forms = Value::array();
  for (const std::vector<int>& form : prospect.forms)
    forms.push_back(picture_value(draw::shape_picture(description, form, player)));
  std::set<std::string> words;
  for (const game::Move& move : sight.moves()) words.insert(game::move_label(description, move));
  return {{"cells", names_of_cells(description.board, selection.cells())},
          {"placed", names_of_cells(description.board, selection.placed())},
          {"label", selection.label() ? Value(*selection.label()) : Value()},
          {"form", selection.form() ? Value(*selection.form()) : Value()},
          {"targets", names_of_cells(description.board, prospect.targets)},
          {"complete", std::move(complete)},
          {"labels", std::move(labels)},
          {"forms", std::move(forms)},
          {"words", words}};
}

std::string outcome_text(const abi::Description& description, const game::Verdict& verdict) {
  std::vector<std::string> names;
  for (const int winner : verdict.winners)
    names.push_back(draw::spoken(game::player_called(description, winner)));
  if (names.empty()) return verdict.outcome == game::all_lose ? tr("The game is lost") : tr("A draw");
  return tr_n("{} wins", "{} win", names.size(), listed_and(names));
}

Value result_value(const session::Session& session) {
  const game::Match& match = session.match();
  const game::Verdict& verdict = *match.verdict();
  Value grounds = Value::array();
  if (!verdict.resigner) {
    for (const std::string& clause : session.rules().grounds(match.state(), match.history(), verdict.end))
      grounds.push_back(explanation_of(clause));
  }
  return {{"winners", verdict.winners},
          {"outcome", outcome_text(match.description(), verdict)},
          {"resigner", verdict.resigner ? Value(*verdict.resigner) : Value()},
          {"rule", verdict.resigner ? "" : match.description().ends[verdict.end].name},
          {"payoffs", match.payoffs()},
          {"grounds", std::move(grounds)}};
}

Value position_value(const Table& table) {
  const game::Sight sight = table.session().sight();
  const abi::Description& description = sight.description();
  draw::Scene scene = draw::scene_of(sight);
  // Dice fall before the next player has seen what was moved.
  for (std::size_t ply = sight.plies();
       scene.last_move.empty() && ply > 1 && sight.decider_of(ply - 1) == abi::chance; --ply)
    scene.last_move = game::move_cells(sight.announcement(ply - 2).move);
  Value holdings = Value::array();
  for (int player = 0; player < std::ssize(description.players); ++player)
    holdings.push_back(holdings_value(scene, player));
  Value plies = Value::array();
  for (std::size_t ply = 0; ply < sight.plies(); ++ply)
    plies.push_back({{"player", sight.decider_of(ply)}, {"move", sight.text_of(ply)}});
  return {{"picture", description.board.is_absent ? Value() : picture_value(draw::board_picture(scene))},
          {"contents", contents_value(scene)},
          {"holdings", std::move(holdings)},
          {"shared", holdings_value(scene, {})},
          {"scores", sight.scores()},
          {"stage", game::stage(description, sight.state()).name},
          {"plies", std::move(plies)},
          {"choices", table.awaited() == Awaited::person ? choices_value(table.selection(), sight) : Value()},
          {"result", sight.over() ? result_value(table.session()) : Value()}};
}

}  // namespace

Value names_of_cells(const abi::Board& board, const std::vector<int>& bits) {
  Value names = Value::array();
  for (const int bit : bits) names.push_back(game::find_cell(board, bit)->name);
  return names;
}

Value layout_of(const Table& table) {
  const abi::Description& description = table.session().description();
  const abi::Board& board = description.board;
  Value players = Value::array();
  for (int player = 0; player < std::ssize(description.players); ++player)
    players.push_back({{"name", description.players[player]},
                       {"picture", picture_value(draw::seat_picture(description, player))}});
  Value options = Value::array();
  for (const abi::Option& option : description.options) options.push_back(option.name + "=" + option.value);
  Value cells = Value::array();
  draw::Extent extent{{}, {}};
  if (!board.is_absent) {
    extent = draw::board_picture({description, description.start}).extent;
    for (const abi::Cell& cell : board.cells) {
      const draw::Point centre = draw::centre_of(board, cell.bit) - extent.least;
      const draw::Point size = draw::share_of(board, cell.bit);
      cells.push_back(
          {{"name", cell.name}, {"x", centre.x}, {"y", centre.y}, {"width", size.x}, {"height", size.y}});
    }
  }
  return {{"id", description.about.id},
          {"options", std::move(options)},
          {"players", std::move(players)},
          {"strengths", search::strength_names()},
          {"usualStrength", search::usual_strength},
          {"width", extent.size().x},
          {"height", extent.size().y},
          {"isSquared", board.look == abi::Look::squares},
          {"cells", std::move(cells)}};
}

Value names_of(const abi::Description& description) {
  Value names = Value::object();
  for (const int other : {abi::chance, static_cast<int>(description.players.size())})
    names[game::player_name(description, other)] = game::player_called(description, other);
  for (const auto& [name, called] : description.about.glossary) names[name] = called.shown();
  return names;
}

Value view_of(const Table& table) {
  static constexpr const char* awaited_names[] = {"nobody", "person", "roll", "chance", "computer"};
  const session::Session& session = table.session();
  const game::Match& match = session.match();
  Value seats = Value::array();
  for (int player = 0; player < std::ssize(session.description().players); ++player)
    seats.push_back(session.seat(player));
  const std::optional<int> handover = table.handover();
  const bool is_rolled = table.awaited() == Awaited::roll;
  return {{"awaited", awaited_names[static_cast<int>(table.awaited())]},
          {"player", is_rolled ? game::turn_owner(match.description(), match.state()) : match.decider()},
          {"seats", std::move(seats)},
          {"followsChance", !match.past().empty() && match.past().back().decider == abi::chance},
          {"isBegun", std::ranges::any_of(match.past(),
                                          [](const game::Ply& ply) { return ply.decider != abi::chance; })},
          {"canUndo", table.can_undo()},
          {"canRedo", table.can_redo()},
          {"handover", handover ? Value(*handover) : Value()},
          {"position", handover ? Value() : position_value(table)}};
}

Value explanation_of(const std::string& text) {
  const std::size_t dash = text.find(game::before_sentence);
  return {{"words", dash == std::string::npos ? "" : text.substr(dash + game::before_sentence.size())},
          {"detail", text.substr(0, dash)}};
}

}  // namespace gamec::page
