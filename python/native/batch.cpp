// The memory of a batch, for api::Stepper to work on.
#include "api/batch.h"

#include "game/position.h"
#include "game/split_mix.h"
#include "native/binding.h"

namespace gamec::python {
namespace {

class Batch {
 public:
  // A game's position, its unfinished move and the seed of its chance.
  using Saved = std::tuple<std::string, std::vector<std::int32_t>, std::uint64_t>;

  // `is_private` promises that nothing else writes to the observations.
  Batch(std::shared_ptr<const Numbered> numbered, const Array<std::int32_t>& players,
        const Array<bool>& finished, const Array<float>& rewards, const Array<bool>& masks,
        const Array<float>& observations, bool is_private)
      : numbered_(std::move(numbered)), arrays_(players, finished, rewards, masks, observations) {
    const api::BuiltGame& game = numbered_->built;
    const std::size_t count = players.size();
    numbered_->loaded->warm_up();
    states_.assign(count, {api::Table(game, game.description.start)});
    for (mygame_state& state : states_) addresses_.push_back(&state);
    random_.resize(count);
    written_.resize(is_private ? count : 0);
    batch_ = {count,
              addresses_.data(),
              random_.data(),
              players.data(),
              reinterpret_cast<std::uint8_t*>(elements_of(finished, count)),
              elements_of(rewards, count * game.info().player_count),
              reinterpret_cast<std::uint8_t*>(elements_of(masks, count * game.actions.count())),
              elements_of(observations, count * game.planes.numbers())};
  }

  void reset(std::optional<std::uint64_t> seed) {
    const Turn turn(*this);
    if (seed) {
      choices_ = game::next_random(*seed);
      for (std::uint64_t& random : random_) random = game::next_random(*seed);
    }
    run([](api::Stepper& stepper) { return stepper.reset(); });
  }

  void step(const Array<const std::int64_t>& given) {
    const Turn turn(*this);
    const std::int64_t* const wide = elements_of(given, batch_.count);
    actions_.resize(batch_.count);
    for (std::size_t i = 0; i < batch_.count; ++i) {
      if (wide[i] < 0 || wide[i] >= numbered_->built.actions.count())
        throw IllegalMove("game " + std::to_string(i) + ": there is no action " + std::to_string(wide[i]));
      actions_[i] = static_cast<std::int32_t>(wide[i]);
    }
    run([&](api::Stepper& stepper) { return stepper.step(actions_.data()); });
  }

  void write_random_actions(const Array<std::int64_t>& array) {
    const Turn turn(*this);
    std::int64_t* const out = elements_of(array, batch_.count);
    api::OpenActions listed;
    for (std::size_t i = 0; i < batch_.count; ++i) {
      const bool is_known = !written_.empty() && written_[i].is_current;
      if (!is_known) api::list_actions(states_[i].table, listed);
      const api::OpenActions& open = is_known ? written_[i].actions : listed;
      if (open.empty()) throw game::Error("game " + std::to_string(i) + " has failed; reset the batch");
      do {
        out[i] = open[((game::next_random(choices_) >> 32) * open.size()) >> 32];
      } while (out[i] == api::no_action);
    }
  }

  Saved saved(std::size_t index) {
    const Turn turn(*this);
    const api::Table& table = states_.at(index).table;
    const abi::Description& description = table.game().description;
    return {game::position_text(description, game::position_of(description, table.cursor().state(),
                                                               table.cursor().history())),
            parts_taken(table), random_[index]};
  }

  [[nodiscard]] std::uint64_t choices() const { return choices_; }

  void restore(const std::vector<Saved>& games, std::uint64_t choices) {
    const Turn turn(*this);
    api::require_argument(games.size() == batch_.count);
    const api::BuiltGame& game = numbered_->built;
    for (std::size_t i = 0; i < games.size(); ++i) {
      const auto& [position, parts, random] = games[i];
      api::Table table(game, game::read_played_position(game.description, position));
      for (const std::int32_t part : parts)
        api::effect_of(table, api::open_actions(table), part).bring_about(table);
      api::require_argument(table.player() >= 0);
      if (!written_.empty()) written_[i].is_current = false;
      states_[i].table = std::move(table);
      random_[i] = random;
    }
    choices_ = choices;
    run([](api::Stepper& stepper) { return stepper.show(); });
  }

 private:
  // One thread's use of the batch. It begins and ends with the GIL held.
  class Turn {
   public:
    explicit Turn(Batch& batch) : is_busy_(batch.is_busy_) {
      if (std::exchange(is_busy_, true))
        throw game::Error("another thread is using this batch; give each thread its own");
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { is_busy_ = false; }

   private:
    bool& is_busy_;
  };

  template <typename Work>
  void run(const Work& work) {
    api::Stepper stepper(numbered_->built, batch_, written_);
    int status = MYGAME_OK;
    without_the_gil([&] { status = api::guarded([&] { return work(stepper); }); });
    if (status == MYGAME_OK) return;
    const std::string reason = std::exchange(states_.at(stepper.failed()).error, {});
    throw api::Failure{status, "game " + std::to_string(stepper.failed()) + ": " + reason};
  }

  std::shared_ptr<const Numbered> numbered_;
  std::tuple<Array<std::int32_t>, Array<bool>, Array<float>, Array<bool>, Array<float>>
      arrays_;  // kept alive
  std::vector<mygame_state> states_;
  std::vector<mygame_state*> addresses_;
  std::vector<std::uint64_t> random_;
  std::vector<api::Written> written_;
  std::vector<std::int32_t> actions_;
  std::uint64_t choices_ = 0;  // the seed of random actions
  mygame_batch batch_{};
  bool is_busy_ = false;
};

}  // namespace

void bind_batch(nb::module_& module) {
  const auto as_it_is = nb::arg().noconvert();
  nb::class_<Batch>(module, "Batch")
      .def(nb::init<std::shared_ptr<const Numbered>, Array<std::int32_t>, Array<bool>, Array<float>,
                    Array<bool>, Array<float>, bool>(),
           nb::arg(), as_it_is, as_it_is, as_it_is, as_it_is, as_it_is, nb::arg())
      .def("reset", &Batch::reset, nb::arg().none())
      .def("step", &Batch::step, as_it_is)
      .def("write_random_actions", &Batch::write_random_actions, as_it_is)
      .def("saved", &Batch::saved)
      .def("choices", &Batch::choices)
      .def("restore", &Batch::restore);
}

}  // namespace gamec::python
