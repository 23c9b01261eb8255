#include "search/insight.h"

#include "game/chance.h"
#include "search/judge.h"
#include "search/study.h"

namespace gamec::search {
namespace {

// A piece's worth is spread over its own weight, its patterns and its moves. So it is measured: as what the
// judgement loses when one piece is lifted from a position of a random game.
void weigh_pieces(const game::Cursor& start, const Study& study, std::vector<Insight::Piece>& pieces) {
  constexpr int games = 40;
  constexpr int plies = 60;
  const abi::Description& description = start.description();
  const Traits& traits = study.traits();
  Judge judge(description, study.evaluation);
  game::Cursor cursor = start;
  game::MoveList moves;
  const auto value_of = [&](const game::State& state, int side) {
    cursor.return_to(state);
    cursor.list_unjudged(moves);
    return static_cast<double>(judge.value(cursor, moves.size(), side)) / logit;
  };
  std::vector<double> counts(pieces.size());
  const auto lift = [&](const game::State& state, int bit) {
    const std::optional<game::Occupant> piece = game::occupant(description, state, bit);
    if (!piece || piece->owner >= std::ssize(traits.side_of) || traits.is_royal[piece->piece]) return;
    game::State without = state;
    game::set_occupant(description, without, bit, std::nullopt);
    const int side = traits.side_of[piece->owner];
    const double loss = value_of(state, side) - value_of(without, side);
    const double mean = pieces[piece->piece].value.value_or(0);
    pieces[piece->piece].value = mean + ((loss - mean) / ++counts[piece->piece]);
  };
  Random random(0);
  for (int game = 0; game < games; ++game) {
    game::State state = start.state();
    try {
      for (int ply = 0; ply < plies; ++ply) {
        for (int tries = 0; tries < 4; ++tries)
          lift(state, description.board.cells[random.below(description.board.cells.size())].bit);
        cursor.return_to(state);
        if (cursor.list(moves).over()) break;
        cursor.play(moves[game::Odds(moves).sample(random.next())]);
        state = cursor.state();
      }
    } catch (const game::Fault&) {
      continue;  // the rules need not cope with a missing piece
    }
  }
}

}  // namespace

Insight insight_of(const game::Cursor& start, const Study& study) {
  const abi::Description& description = start.description();
  const Traits& traits = study.traits();
  const bool judges = study.method == Method::alpha_beta;
  const bool is_guided = study.method == Method::guided_tree && study.policy;
  Insight insight{.search = judges      ? translatable("alpha-beta")
                            : is_guided ? translatable("guided tree")
                                        : translatable("plain tree"),
                  .positions = study.effort / effort_of_a_position,
                  .games = study.games,
                  .playoff_games = study.playoff_games,
                  .playoff_score = static_cast<double>(study.playoff_halves) / 2,
                  .symmetries = traits.symmetries.size(),
                  .weights = judges      ? study.evaluation.weights().size()
                             : is_guided ? study.policy->weights().size()
                                         : 0,
                  .follows_captures = judges && traits.captures != Traits::Captures::ignored,
                  .counts_moves = judges && traits.mobility_matters};
  if (description.board.is_absent) return insight;
  for (std::size_t kind = 0; kind < description.pieces.size(); ++kind)
    insight.pieces.push_back({description.pieces[kind].name, traits.reach[kind]});
  if (judges) weigh_pieces(start, study, insight.pieces);
  return insight;
}

}  // namespace gamec::search
