#include "elaborate/decorations.h"

#include "elaborate/boards.h"
#include "elaborate/calls.h"
#include "elaborate/expressions.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

using abi::Figure;

enum Bearer : std::uint8_t { on_cells = 1, on_kinds = 2, on_states = 4, along_cells = 8 };

struct FigureForm {
  std::string_view name;
  Figure::Form form;
  int bearers;
  bool has_text = false;
  bool is_removable = false;
};

constexpr int on_anything = on_cells | on_kinds | on_states;
constexpr auto figure_forms = std::to_array<FigureForm>({
    {"shade", Figure::Form::shade, on_anything, false, true},
    {"chequer", Figure::Form::chequer, on_cells},
    {"outline", Figure::Form::outline, on_cells | on_states},
    {"rim", Figure::Form::rim, on_cells},
    {"pit", Figure::Form::pit, on_cells},
    {"corners", Figure::Form::corners, on_cells},
    {"label", Figure::Form::label, on_cells, true},
    {"dot", Figure::Form::dot, on_anything},
    {"ring", Figure::Form::ring, on_anything},
    {"cross", Figure::Form::cross, on_anything},
    {"star", Figure::Form::star, on_anything},
    {"mark", Figure::Form::mark, on_anything, true, true},
    {"tile", Figure::Form::tile, on_kinds},
    {"wedge", Figure::Form::wedge, on_kinds},
    {"line", Figure::Form::line, along_cells, false, true},
    {"bar", Figure::Form::bar, along_cells},
    {"arrow", Figure::Form::arrow, along_cells},
    {"arc", Figure::Form::arc, along_cells},
});

bool is_colour_code(std::string_view text) {
  return text.size() == 7 && text[0] == '#' &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

// One written figure, as one player would have it.
class FigureReader {
 public:
  FigureReader(Job& job, const ast::Figure& written, int me, std::vector<Figure>& out)
      : job_(job), written_(written), form_(form_written()), me_(me), out_(out) {}

  void read() {
    model_.form = form_.form;
    if (written_.colour) read_colour(*written_.colour);
    const bool needs_text = form_.has_text && !model_.is_removed;
    need(written_.text.has_value() == needs_text, needs_text
                                                      ? tr("`{}` needs its text, in quotes", form_.name)
                                                      : tr("`{}` takes no text", form_.name));
    need(written_.is_along == (form_.bearers == along_cells),
         written_.is_along ? tr("`{}` goes `on` something", form_.name)
                           : tr("`{}` goes `along` cells", form_.name));
    need((written_.centre != nullptr) == (form_.form == Figure::Form::arc),
         written_.centre != nullptr
             ? tr("`{}` has no centre", form_.name)
             : tr("`{}` needs its centre, as in `arc along b1 a2 around a1`", form_.name));
    if (written_.text) model_.text = written_.text->text;
    add(*written_.bearer);
  }

 private:
  [[nodiscard]] const FigureForm& form_written() const {
    std::vector<std::string_view> names;
    for (const FigureForm& form : figure_forms) {
      if (form.name == written_.form.text) return form;
      names.push_back(form.name);
    }
    job_.report.fail("decoration", written_.form.span,
                     tr("there is no figure called `{}`", written_.form.text),
                     tr("the figures are {}", listed({names.begin(), names.end()})));
  }

  void need(bool holds, const std::string& message, const Span* place = nullptr) const {
    if (holds) return;
    job_.report.fail("decoration", place != nullptr ? *place : written_.form.span, message);
  }

  void read_colour(const ast::Name& colour) {
    if (colour.text == "no") {
      need(form_.is_removable,
           tr("`{}` cannot follow `no`; only `line`, `shade` and `mark` can", form_.name));
      model_.is_removed = true;
    } else if (colour.text == "my") {
      model_.owner = me_;
    } else if (is_colour_code(colour.text) || std::ranges::count(abi::colour_names, colour.text) > 0) {
      model_.colour = colour.text;
    } else {
      job_.report.fail("decoration", colour.span, tr("`{}` is not a colour", colour.text),
                       tr(R"(write {}, `my`, or a code such as "#c08040")",
                          listed({abi::colour_names.begin(), abi::colour_names.end()})));
    }
  }

  void add(const ast::Expression& bearer) {
    if (const auto* list = as<ast::List>(bearer)) {
      for (const ast::Expression& member : list->members) add(member);
      return;
    }
    const auto* named = as<ast::Call>(bearer);
    const Symbol* symbol =
        named != nullptr && named->arguments.empty() ? job_.use(named->name).symbol : nullptr;
    if (symbol != nullptr && is<ast::State, ast::Pile>(*symbol)) {
      add_state(index_of(job_, *symbol), bearer.span);
    } else {
      add(evaluate(job_, bearer, Context::of_kinds(me_)), bearer.span);
    }
  }

  void add_state(int index, const Span& span) {
    const abi::Slot& slot = job_.description.schema.slots[index];
    const bool is_left_out = model_.is_removed && form_.form == Figure::Form::mark;
    need(is_left_out || ((form_.bearers & on_states) != 0 && !model_.is_removed),
         tr("`{}` cannot go on a state", form_.name), &span);
    need(is_left_out || (slot.holds_cells() && !slot.has(abi::Axis::cell)),
         tr("`{}` can go on a state only if that is a `cell` or `cells`", form_.name), &span);
    Figure& figure = out_.emplace_back(model_);
    figure.slot = index;
    figure.copy = slot.has(abi::Axis::player) ? me_ : 0;
  }

  void add(Value value, const Span& span) {
    value.span = span;
    job_.budget.spend(span, 1);
    if (value.guard != nullptr &&
        constant(job_, {.type = Type::flag, .term = value.guard, .span = span}, Type::flag) == 0)
      return;
    if (value.type == Type::list || (value.type == Type::directions && written_.is_along)) {
      for (const Value& member : *value.members) add(member, span);
    } else if (value.type == Type::direction) {
      const std::vector<int>& next = the_board(job_, span).direction(value.index).next;
      for (int bit = 0; bit < std::ssize(next); ++bit) {
        if (next[bit] != model::no_cell) add_cells({bit, next[bit]}, span);
      }
    } else if (value.type == Type::path && written_.is_along) {
      for (const int from : job_.game.geometry.all.members()) {
        const Term* ends = job_.terms.walk(job_.terms.cells(CellSet::of(from)), value.path);
        for (const int to : known_cells(job_, {.type = Type::cells, .term = ends, .span = span}).members())
          add_cells({from, to}, span);
      }
    } else if (value.type == Type::piece) {
      need((form_.bearers & on_kinds) != 0, tr("`{}` cannot go on a kind of piece", form_.name), &span);
      out_.emplace_back(model_).kind = static_cast<int>(constant(job_, value, Type::piece));
    } else {
      add_cells(bits_in_order(value), span);
    }
  }

  [[nodiscard]] std::vector<int> bits_in_order(const Value& value) const {
    std::vector<int> bits = known_cells(job_, value).members();
    if (value.type != Type::places) return bits;
    bits.clear();
    for (const ast::Name& name : value.places->names) bits.push_back(*job_.draft.board->bit_of(name.text));
    return bits;
  }

  void add_cells(std::vector<int> bits, const Span& span) {
    need(form_.bearers != on_kinds, tr("`{}` goes on kinds of piece", form_.name), &span);
    job_.budget.spend(span, std::ssize(bits));
    if (written_.centre != nullptr) {
      const std::vector<int> centre = bits_in_order(evaluate(job_, *written_.centre, Context::of_kinds(me_)));
      need(bits.size() == 2, tr("`{}` goes from one cell to another", form_.name), &span);
      need(centre.size() == 1, tr("`{}` goes around one cell", form_.name), &written_.centre->span);
      bits.push_back(centre.front());
    }
    if (!bits.empty()) out_.emplace_back(model_).bits = std::move(bits);
  }

  Job& job_;
  const ast::Figure& written_;
  const FigureForm& form_;
  int me_;
  std::vector<Figure>& out_;
  Figure model_;
};

}  // namespace

std::vector<abi::Figure> figures_of(const resolve::Symbols& symbols, const Draft& finished,
                                    Diagnostics& diagnostics) {
  const std::vector<const Symbol*> decorations = symbols.all<ast::Decoration>();
  if (decorations.empty()) return {};
  Draft draft = finished;
  Job job(symbols, draft, diagnostics);
  std::vector<Figure> figures;
  for (const Symbol* decoration : decorations) {
    for (const ast::Figure& written : as<ast::Decoration>(*decoration)->figures) {
      attempt([&] {
        for (int me = 0; me < job.game.players(); ++me) FigureReader(job, written, me, figures).read();
      });
    }
  }
  std::set<Figure> seen;
  std::erase_if(figures, [&](const Figure& figure) { return !seen.insert(figure).second; });
  return figures;
}

}  // namespace gamec::elaborate
