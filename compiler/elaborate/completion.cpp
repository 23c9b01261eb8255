#include "elaborate/completion.h"

#include "abi/history.h"
#include "base/limits.h"
#include "elaborate/memory.h"
#include "i18n/tr.h"
#include "interpret/interpreter.h"
#include "model/verify.h"

namespace gamec::elaborate {
namespace {

void lay_out(Job& job) {
  model::Game& game = job.game;
  abi::Description& description = job.description;
  if (std::ranges::count(game.histories, true, &model::History::is_read) > limits::histories)
    job.report.fail("state-too-large", job.symbols.title,
                    tr("a game can read at most {} histories", limits::histories));
  for (model::History& history : game.histories) {
    if (!history.is_read) continue;
    abi::History& form = history.form;
    for (const Term* part : history.keys[0])
      form.key_words += part->sort == Sort::cells ? game.geometry.words : 1;
    form.offset = description.history_entry_words;
    description.history_entry_words += static_cast<int>(abi::HistoryRecord::key / 2) + form.key_words;
    history.index = static_cast<int>(description.histories.size());
    description.histories.push_back(form);
  }
  std::vector<std::string> stages;
  for (const abi::Stage& stage : description.stages) stages.push_back(stage.name);
  description.schema.lay_out({.set_words = game.geometry.words,
                              .cell_bits = description.board.cells.back().bit + 1,
                              .players = description.players,
                              .has_neutral = job.draft.has_neutral,
                              .kinds = static_cast<int>(description.pieces.size()),
                              .stages = stages,
                              .keeps_last_mover = job.draft.reads_last_mover,
                              .keeps_move_count = game.move_limit > 0,
                              .keeps_move_number = std::ranges::count(description.notations.position.fields,
                                                                      abi::NotationField::Type::move_number,
                                                                      &abi::NotationField::type) > 0,
                              .histories = static_cast<int>(description.histories.size()),
                              .depths = description.schema.shape.depths});
  if (description.schema.state_words > limits::state_words) {
    job.report.fail("state-too-large", job.symbols.title,
                    tr("a position of this game takes more than {} bytes", 8 * limits::state_words));
  }
  description.move_words = GAMEC_MOVE_CELLS;
  for (const model::Move& move : game.moves)
    description.move_words =
        std::max(description.move_words, GAMEC_MOVE_CELLS + static_cast<int>(move.text.cells.high));
}

[[noreturn]] void fail_setup(Job& job, std::string code, std::string message, std::string hint = {}) {
  const Symbol* setup = job.symbols.find(Space::rule, "setup");
  job.report.diagnostics.error(std::move(code), setup != nullptr ? setup->name.span : job.symbols.title,
                               std::move(message), std::move(hint));
  throw Abandoned();
}

void set_up(Job& job) try {
  model::Game& game = job.game;
  abi::Description& description = job.description;
  interpret::Observer observer{.patience = limits::setup_work};
  const interpret::Run run = interpret::set_up(game, &observer);
  if (run.fault != abi::absent)
    fail_setup(job, "setup-fault", tr("in the set-up, {}", description.faults[run.fault].shown()));
  description.start = run.position.words;
  for (std::size_t i = 0; i < game.regions.size(); ++i) {
    description.board.regions[i].bits =
        interpret::Evaluator(game, nullptr, &observer).cells(game.regions[i], {&run.position}).members();
  }
  for (int kind = 0; kind < std::ssize(description.pieces); ++kind) {
    description.pieces[kind].unique =
        run.position.most_of_a_kind(kind) == 1 && !game.placed_pieces.contains(kind);
  }
} catch (const interpret::Observer::OutOfPatience&) {
  fail_setup(job, "setup-too-long",
             tr("working out the first position takes more than {} steps", limits::setup_work),
             tr("look for loops within loops"));
}

}  // namespace

void complete(Job& job) {
  job.game.geometry = job.draft.board->geometry();  // with the tracks that the rules have added
  keep_memories(job);
  lay_out(job);
  model::verify(job.game);
  set_up(job);
}

}  // namespace gamec::elaborate
