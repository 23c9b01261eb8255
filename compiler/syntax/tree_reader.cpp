#include "syntax/tree_reader.h"

#include <charconv>

#include "base/limits.h"
#include "i18n/tr.h"

namespace gamec::syntax {
namespace {

using Parser = gamec_grammar::GameParser;
using antlr4::ParserRuleContext;
using antlr4::tree::TerminalNode;
using ast::Expression;
using ast::Operand;
using ast::Statement;

Span joined(Span first, const Span& last) {
  first.end_line = last.end_line;
  first.end_column = last.end_column;
  return first;
}

Operand boxed(Expression expression) { return std::make_unique<Expression>(std::move(expression)); }

template <typename Word, std::size_t count>
Word spelt(const std::string& text, const std::array<std::string_view, count>& spellings) {
  return static_cast<Word>(std::ranges::find(spellings, text) - spellings.begin());
}

class Reader {
 public:
  Reader(const Source& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

  bool failed = false;

  void read(Parser::HeaderContext* tree, ast::File& file) const {
    file.names = names(tree->titles);
    if (tree->parent != nullptr) file.parent = name(tree->parent);
  }

  void read(Parser::ItemContext* tree, std::vector<ast::Item>& items) {
    if (auto* declare = dynamic_cast<Parser::DeclareContext*>(tree)) {
      const auto add = [&](ast::Declaration::Form form, ast::Name title) {
        items.push_back(
            {ast::Declaration{std::move(form), std::move(title), span(tree), declare->replace != nullptr}});
      };
      Parser::DeclarationContext* declaration = declare->declaration();
      if (auto* pieces = dynamic_cast<Parser::PieceContext*>(declaration)) {
        for (auto* kind : pieces->kind()) add(read(kind), name(kind->NAME()));
        return;
      }
      TerminalNode* own_name = declaration->getToken(Parser::NAME, 0);
      const bool has_name = own_name != nullptr &&
                            dynamic_cast<Parser::PlayersContext*>(declaration) == nullptr &&
                            dynamic_cast<Parser::StacksContext*>(declaration) == nullptr;
      add(form_of<ast::Declaration::Form, Parser::PlayersContext, Parser::BoardContext, Parser::OptionContext,
                  Parser::StateContext, Parser::PileContext, Parser::StacksContext, Parser::TeamsContext,
                  Parser::HistoryContext, Parser::NotationContext, Parser::StageContext,
                  Parser::RegionContext, Parser::DecorationContext, Parser::DefineContext,
                  Parser::ActionContext, Parser::MoveContext, Parser::SetupContext, Parser::ViewContext,
                  Parser::NamedRuleContext, Parser::EndContext, Parser::LimitContext>(declaration),
          has_name ? name(own_name) : name(declaration->getStart()));
      return;
    }
    items.push_back(
        {form_of<decltype(ast::Item::form), Parser::ExtendContext, Parser::DropContext, Parser::UseContext,
                 Parser::NoteContext, Parser::GlossaryContext, Parser::TestContext>(tree)});
  }

  Expression read(Parser::ExpressionContext* tree) {
    if (tree->sum() != nullptr)
      return {ast::Weighted{operand(tree->either()), operand(tree->sum())}, span(tree)};
    if (tree->binder().empty()) return read(tree->either());
    return {
        ast::Every{each<ast::Binder>(tree->binder()), operand(tree->either()), operand(tree->expression())},
        span(tree)};
  }

 private:
  // Each labelled alternative of a grammar rule has a `form` below.
  template <typename Form, typename Alternative, typename... Others>
  Form form_of(ParserRuleContext* tree) {
    if constexpr (sizeof...(Others) == 0) {
      return form(&dynamic_cast<Alternative&>(*tree));
    } else {
      if (auto* alternative = dynamic_cast<Alternative*>(tree)) return form(alternative);
      return form_of<Form, Others...>(tree);
    }
  }

  template <typename Context>
  Operand operand(Context* tree) {
    return tree == nullptr ? nullptr : boxed(read(tree));
  }
  template <typename Node, typename Context>
  std::vector<Node> each(const std::vector<Context*>& trees) {
    std::vector<Node> all;
    for (auto* tree : trees) all.push_back(read(tree));
    return all;
  }

  Span span(ParserRuleContext* tree) const { return span_of(source_, tree->getStart(), tree->getStop()); }

  // A name, or a string without its quotes.
  ast::Name name(const antlr4::Token* token) const {
    const std::string text = token->getText();
    const std::size_t quotes = token->getType() == Parser::LONG_STRING
                                   ? 3
                                   : static_cast<std::size_t>(token->getType() == Parser::STRING);
    return {text.substr(quotes, text.size() - (2 * quotes)), span_of(source_, token, token)};
  }
  ast::Name name(TerminalNode* terminal) const { return name(terminal->getSymbol()); }
  ast::Name name(Parser::TargetContext* target) const {
    const bool two_words = target->children.size() == 2;
    return {two_words ? "every " + target->getStop()->getText() : target->getText(), span(target)};
  }
  ast::Name name(Parser::PremiseContext* premise) const { return name(premise->getStart()); }
  std::optional<ast::Name> name_if_written(TerminalNode* terminal) const {
    return terminal == nullptr ? std::nullopt : std::optional(name(terminal));
  }

  template <typename Node>
  std::vector<ast::Name> names(const std::vector<Node*>& nodes) const {
    std::vector<ast::Name> result;
    for (auto* one : nodes) result.push_back(name(one));
    return result;
  }
  std::vector<ast::Name> names(Parser::NamesContext* tree) const {
    return tree == nullptr ? std::vector<ast::Name>() : names(tree->NAME());
  }
  std::vector<ast::Name> names(Parser::PremisesContext* tree) const {
    return tree == nullptr ? std::vector<ast::Name>() : names(tree->premise());
  }

  std::int64_t number(const antlr4::Token* token) {
    const ast::Name written = name(token);
    std::int64_t value = 0;
    const auto parsed =
        std::from_chars(written.text.data(), written.text.data() + written.text.size(), value);
    if (parsed.ec == std::errc() && value <= limits::number) return value;
    failed = true;
    diagnostics_.error("number-too-large", written.span, tr("this number is too large"),
                       tr("the largest is {}", limits::number));
    return 0;
  }

  void mistake(const Span& place, std::string message) {
    failed = true;
    diagnostics_.error("syntax", place, std::move(message));
  }

  // For the words that the grammar takes as names.
  bool is_word(const antlr4::Token* token, const std::string& wanted) {
    if (token->getText() != wanted)
      mistake(name(token).span, tr("expected `{}`, but found `{}`", wanted, token->getText()));
    return token->getText() == wanted;
  }

  Expression leaf(const antlr4::Token* token) {
    const ast::Name written = name(token);
    if (token->getType() == Parser::INT) return {ast::Number{number(token)}, written.span};
    if (token->getType() == Parser::STRING) return {ast::Word{written.text}, written.span};
    if (token->getType() == Parser::LONG_STRING)
      return {ast::Picture{written.text, written.span}, written.span};
    return {ast::Call{written, {}, written.span}, written.span};
  }

  // Operands parted by operators, grouped from the left. `join` takes the operator and its two operands.
  template <typename Context, typename Join>
  Expression chain(ParserRuleContext* tree, const std::vector<Context*>& operands, const Join& join) {
    Expression result = read(operands[0]);
    for (std::size_t i = 1; i < operands.size(); ++i) {
      Operand right = operand(operands[i]);
      const Span whole = joined(result.span, right->span);
      result = {join(tree->children[(2 * i) - 1]->getText(), boxed(std::move(result)), std::move(right)),
                whole};
    }
    return result;
  }
  template <typename Form>
  static Form pair(const std::string& /*sign*/, Operand left, Operand right) {
    return {std::move(left), std::move(right)};
  }
  static ast::Logic logic(const std::string& sign, Operand left, Operand right) {
    return {spelt<Connective>(sign, connective_spellings), std::move(left), std::move(right)};
  }
  static ast::Comparison comparison(const std::string& sign, Operand left, Operand right) {
    return {spelt<ast::Relation>(sign, ast::relation_spellings), std::move(left), std::move(right)};
  }
  static ast::Arithmetic arithmetic(const std::string& sign, Operand left, Operand right) {
    return {spelt<Operator>(sign, operator_spellings), std::move(left), std::move(right)};
  }

  Expression read(Parser::EitherContext* tree) { return chain(tree, tree->both(), logic); }
  Expression read(Parser::BothContext* tree) { return chain(tree, tree->negated(), logic); }
  Expression read(Parser::WalkContext* tree) { return chain(tree, tree->chain(), pair<ast::Walk>); }
  Expression read(Parser::ChainContext* tree) { return chain(tree, tree->counted(), pair<ast::Then>); }
  Expression read(Parser::SumContext* tree) { return chain(tree, tree->product(), arithmetic); }
  Expression read(Parser::ProductContext* tree) { return chain(tree, tree->factor(), arithmetic); }
  Expression read(Parser::NegatedContext* tree) {
    if (tree->negated() == nullptr) return chain(tree, tree->walk(), comparison);
    return {ast::Not{operand(tree->negated())}, span(tree)};
  }
  Expression read(Parser::CountedContext* tree) {
    if (tree->prefix != nullptr) {
      return {ast::Quantified{spelt<ast::Quantifier>(tree->prefix->getText(), ast::quantifier_spellings),
                              operand(tree->counted())},
              span(tree)};
    }
    Expression count = chain(tree, tree->sum(), pair<ast::Interval>);
    if (tree->counted() == nullptr) return count;
    return {ast::Counted{boxed(std::move(count)), operand(tree->counted())}, span(tree)};
  }
  Expression read(Parser::FactorContext* tree) {
    if (tree->factor() != nullptr) return {ast::Negation{operand(tree->factor())}, span(tree)};
    Expression result = read(tree->atom());
    if (tree->expressions() != nullptr)
      result = {ast::Leg{boxed(std::move(result)), read(tree->expressions())}, span(tree)};
    if (tree->call() == nullptr) return result;
    if (tree->SIT() != nullptr) return {ast::Seated{boxed(std::move(result))}, span(tree)};
    return {ast::As{boxed(std::move(result)), operand(tree->call())}, span(tree)};
  }
  Expression read(Parser::CallContext* tree) { return {call(tree), span(tree)}; }
  ast::Call call(Parser::CallContext* tree) {
    return {name(tree->NAME()), read(tree->expressions()), span(tree)};
  }
  std::vector<Expression> read(Parser::ExpressionsContext* tree) {
    return tree == nullptr ? std::vector<Expression>() : each<Expression>(tree->expression());
  }
  ast::Binder read(Parser::BinderContext* tree) { return {name(tree->NAME()), operand(tree->either())}; }

  Expression read(Parser::AtomContext* tree) {
    if (auto* brackets = dynamic_cast<Parser::BracketsContext*>(tree)) {
      std::vector<Expression> members = read(brackets->expressions());
      if (members.size() != 1) return {ast::List{std::move(members)}, span(tree)};
      members[0].bracketed = true;
      if (!is<ast::Call>(members[0])) members[0].span = span(tree);
      return std::move(members[0]);
    }
    return {form_of<Atom, Parser::NamedContext, Parser::NumberContext, Parser::WordContext,
                    Parser::CellsContext, Parser::PossibleContext, Parser::CollectContext,
                    Parser::ConditionalContext, Parser::MatchingContext>(tree),
            span(tree)};
  }
  using Atom = decltype(Expression::form);
  ast::Call form(Parser::NamedContext* tree) { return call(tree->call()); }
  Atom form(Parser::NumberContext* tree) { return leaf(tree->getStart()).form; }
  Atom form(Parser::WordContext* tree) { return leaf(tree->getStart()).form; }
  ast::Cells form(Parser::CellsContext* tree) { return {names(tree->CELL())}; }
  ast::Possible form(Parser::PossibleContext* tree) {
    return tree->call() != nullptr ? ast::Possible{call(tree->call())}
                                   : ast::Possible{{}, read(tree->block())};
  }
  ast::Collect form(Parser::CollectContext* tree) { return {read(tree->block())}; }
  ast::Conditional form(Parser::ConditionalContext* tree) {
    const std::vector<Parser::ExpressionContext*> parts = tree->expression();
    ast::Conditional result;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2)
      result.arms.push_back({operand(parts[i]), operand(parts[i + 1])});
    result.otherwise = operand(parts.back());
    return result;
  }
  ast::Match form(Parser::MatchingContext* tree) {
    ast::Match result{operand(tree->expression())};
    for (auto* arm : tree->arm()) {
      result.arms.push_back({arm->key->getText() == "else" ? nullptr : boxed(leaf(arm->key)),
                             name(arm->key).span, operand(arm->expression())});
    }
    return result;
  }

  ast::Block read(Parser::BlockContext* tree) { return each<Statement>(tree->statement()); }
  ast::Block read(Parser::BodyContext* tree) {
    return tree->block() != nullptr ? read(tree->block()) : each<Statement>(std::vector{tree->statement()});
  }
  Statement read(Parser::PictureContext* tree) {
    const ast::Name drawn = name(tree->getStart());
    ast::PutPicture result{{drawn.text, drawn.span}};
    for (auto* entry : tree->legend()) {
      result.legend.push_back({name(entry->STRING()), boxed(leaf(entry->NAME(0)->getSymbol())),
                               boxed(leaf(entry->NAME(1)->getSymbol()))});
    }
    return {std::move(result), span(tree)};
  }
  Statement read(Parser::StatementContext* tree) {
    if (auto* put = dynamic_cast<Parser::PutPictureContext*>(tree)) return read(put->picture());
    return {
        form_of<decltype(Statement::form), Parser::ChooseContext, Parser::DrawContext, Parser::AlongContext,
                Parser::SayContext, Parser::RequireContext, Parser::PutContext, Parser::RemoveContext,
                Parser::ShiftContext, Parser::LetContext, Parser::AssignContext, Parser::AddContext,
                Parser::SubtractContext, Parser::BranchContext, Parser::ForEachContext, Parser::RepeatContext,
                Parser::InnerRuleContext, Parser::PerformContext, Parser::NextContext, Parser::ForgetContext,
                Parser::ConcealContext, Parser::YieldContext>(tree),
        span(tree)};
  }
  ast::Choose form(Parser::ChooseContext* tree) {
    if (tree->ROLL() != nullptr && tree->call() != nullptr)
      mistake(span(tree->call()), tr("chance decides a `roll`; to let a player decide, write `choose`"));
    return {each<ast::Binder>(tree->binder()), tree->ROLL() != nullptr, operand(tree->call()),
            operand(tree->expression())};
  }
  ast::Place read(Parser::PlaceContext* tree) {
    return {call(tree->call(0)), operand(tree->call(1)), span(tree)};
  }
  ast::Draw form(Parser::DrawContext* tree) { return {name(tree->NAME()), read(tree->place())}; }
  static ast::Level level(const antlr4::Token* token) {
    return token->getType() == Parser::ONTO    ? ast::Level::onto
           : token->getType() == Parser::UNDER ? ast::Level::under
                                               : ast::Level::instead;
  }
  ast::Along form(Parser::AlongContext* tree) {
    ast::Along result{operand(tree->expression(0)), operand(tree->expression(1))};
    result.start = {"start", result.from->span};
    result.finish = {"finish", result.path->span};
    return result;
  }
  ast::Say form(Parser::SayContext* tree) { return {name(tree->STRING())}; }
  ast::Require form(Parser::RequireContext* tree) { return {operand(tree->expression())}; }
  ast::Put form(Parser::PutContext* tree) {
    const std::vector<Parser::CallContext*> calls = tree->call();
    return {calls.size() > 1 ? operand(calls[0]) : nullptr, operand(calls.back()),
            operand(tree->expression()), level(tree->level)};
  }
  ast::Remove form(Parser::RemoveContext* tree) { return {operand(tree->expression())}; }
  decltype(Statement::form) form(Parser::ShiftContext* tree) {
    if (tree->level->getText() == "along")
      return ast::ShiftAlong{operand(tree->expression(0)), operand(tree->expression(1))};
    return ast::Shift{operand(tree->expression(0)), operand(tree->expression(1)), level(tree->level)};
  }
  ast::Let form(Parser::LetContext* tree) { return {name(tree->NAME()), operand(tree->expression())}; }
  template <typename Context>
  ast::Assign assignment(Context* tree, std::optional<Operator> operation) {
    return {operation, read(tree->place()), operand(tree->expression())};
  }
  ast::Assign form(Parser::AssignContext* tree) { return assignment(tree, std::nullopt); }
  ast::Assign form(Parser::AddContext* tree) { return assignment(tree, Operator::add); }
  ast::Assign form(Parser::SubtractContext* tree) { return assignment(tree, Operator::subtract); }
  ast::Branch form(Parser::BranchContext* tree) {
    const std::vector<Parser::ExpressionContext*> conditions = tree->expression();
    ast::Branch result;
    for (auto* block : tree->block()) {
      const std::size_t at = result.arms.size();
      result.arms.push_back({at < conditions.size() ? operand(conditions[at]) : nullptr, read(block)});
    }
    return result;
  }
  ast::ForEach form(Parser::ForEachContext* tree) {
    return {read(tree->binder()), operand(tree->expression()), read(tree->body())};
  }
  ast::Repeat form(Parser::RepeatContext* tree) {
    if (tree->expression() == nullptr && is_word(tree->NAME(0)->getSymbol(), "until"))
      is_word(tree->NAME(1)->getSymbol(), "settled");
    return {operand(tree->expression()), read(tree->block())};
  }
  ast::InnerRule form(Parser::InnerRuleContext* tree) {
    return {std::make_shared<ast::Declaration>(
        ast::Declaration{ast::Rule{{}, read(tree->body())}, name(tree->NAME()), span(tree)})};
  }
  ast::Perform form(Parser::PerformContext* tree) { return {call(tree->call())}; }
  decltype(Statement::form) form(Parser::NextContext* tree) {
    if (tree->NAME() != nullptr) return ast::NextStage{name(tree->NAME())};
    return ast::NextTurn{operand(tree->expression())};
  }
  ast::Forget form(Parser::ForgetContext* tree) { return {name(tree->NAME())}; }
  static ast::Conceal form(Parser::ConcealContext* /*tree*/) { return {}; }
  ast::Yield form(Parser::YieldContext* tree) { return {operand(tree->expression())}; }

  ast::TestStep read(Parser::TestStepContext* tree) {
    return {form_of<Step, Parser::PlayContext, Parser::ExpectMovesContext, Parser::ExpectPictureContext,
                    Parser::ExpectDrawContext, Parser::ExpectValueContext, Parser::ArrangeContext>(tree),
            span(tree)};
  }
  using Step = decltype(ast::TestStep::form);
  Step form(Parser::PlayContext* tree) { return ast::TestStep::Play{names(tree->STRING())}; }
  Step form(Parser::ExpectMovesContext* tree) {
    return ast::TestStep::ExpectMoves{name(tree->NAME()), names(tree->STRING())};
  }
  Step form(Parser::ExpectPictureContext* tree) {
    return ast::TestStep::ExpectPicture{read(tree->picture())};
  }
  static Step form(Parser::ExpectDrawContext* /*tree*/) { return ast::TestStep::ExpectDraw{}; }
  Step form(Parser::ExpectValueContext* tree) {
    if (tree->wins != nullptr) return ast::TestStep::ExpectWinners{read(tree->expression())};
    return ast::TestStep::Expect{read(tree->expression())};
  }
  Step form(Parser::ArrangeContext* tree) { return ast::TestStep::Arrange{read(tree->statement())}; }

  static ast::State::Type type_named(const Expression& written) {
    constexpr auto spellings = std::to_array<std::string_view>({"flag", "cell", "cells"});
    const auto* word = as<ast::Call>(written);
    return word == nullptr ? ast::State::Type::number : spelt<ast::State::Type>(word->name.text, spellings);
  }
  ast::Result read(Parser::OutcomeContext* tree) {
    if (tree->NAME() != nullptr) {
      if (tree->NAME()->getText() != "pay")
        mistake(name(tree->NAME()).span,
                tr("expected `win`, `lose`, `draw`, `highest`, `lowest` or `pay`, but found `{}`",
                   tree->NAME()->getText()));
      return {Outcome::highest, nullptr, operand(tree->expression())};
    }
    ast::Result result{spelt<Outcome>(tree->getStart()->getText(), outcome_spellings)};
    (result.outcome == Outcome::win || result.outcome == Outcome::lose ? result.stake : result.score) =
        operand(tree->expression());
    return result;
  }
  ast::Piece read(Parser::KindContext* tree) {
    ast::Piece result{names(tree->STRING())};
    for (auto* property : tree->property()) {
      result.properties.push_back(std::make_shared<ast::Declaration>(ast::Declaration{
          ast::Define{{}, operand(property->expression())}, name(property->NAME()), span(property)}));
    }
    return result;
  }
  std::optional<ast::Name> read(Parser::SecrecyContext* tree) {
    if (tree == nullptr || !is_word(tree->NAME(0)->getSymbol(), "seen")) return std::nullopt;
    return name(tree->NAME(1));
  }
  ast::Pile form(Parser::PileContext* tree) {
    return {operand(tree->items), name_if_written(tree->NAME(1)), read(tree->expressions()),
            read(tree->secrecy())};
  }
  ast::Stacks form(Parser::StacksContext* tree) {
    is_word(tree->NAME()->getSymbol(), "up");
    return {operand(tree->expression())};
  }
  ast::Teams form(Parser::TeamsContext* tree) { return {read(tree->expressions())}; }
  ast::Players form(Parser::PlayersContext* tree) {
    ast::Players result{.together = tree->side != nullptr && is_word(tree->side, "together")};
    for (auto* seat : tree->seat())
      result.seats.push_back(
          {name(seat->NAME(0)), name_if_written(seat->NAME(1)), operand(seat->expression())});
    return result;
  }
  ast::Board form(Parser::BoardContext* tree) { return {operand(tree->expression())}; }
  ast::Option form(Parser::OptionContext* tree) {
    ast::Option result{tree->STRING() == nullptr ? "" : name(tree->STRING()).text,
                       operand(tree->expression(0)), operand(tree->expression(1))};
    if (result.public_name.empty()) result.public_name = name(tree->NAME()).text;
    if (type_named(*result.values) == ast::State::Type::flag) result.values = nullptr;
    if (tree->former() != nullptr && is_word(tree->former()->getStart(), "formerly"))
      result.former = operand(tree->former()->expression());
    return result;
  }
  ast::State form(Parser::StateContext* tree) {
    Operand range = operand(tree->expression(0));
    const ast::State::Type type = type_named(*range);
    return {type, type == ast::State::Type::number ? std::move(range) : nullptr,
            tree->per == nullptr ? std::nullopt : std::optional(name(tree->per)),
            operand(tree->expression(1)), read(tree->secrecy())};
  }
  ast::History form(Parser::HistoryContext* tree) { return {read(tree->expressions())}; }
  ast::Notation form(Parser::NotationContext* tree) {
    return {read(tree->expressions()), tree->NAME() != nullptr};
  }
  ast::Stage form(Parser::StageContext* tree) { return {operand(tree->expression())}; }
  ast::Region form(Parser::RegionContext* tree) { return {operand(tree->expression())}; }
  ast::Decoration form(Parser::DecorationContext* tree) {
    const auto written = [&](antlr4::Token* token) {
      return token == nullptr ? std::nullopt : std::optional(name(token));
    };
    ast::Decoration result{names(tree->premises())};
    for (auto* figure : tree->figure()) {
      const bool has_centre = figure->centre() != nullptr && is_word(figure->centre()->getStart(), "around");
      result.figures.push_back({written(figure->colour), name(figure->form), written(figure->text),
                                figure->side->getText() == "along", operand(figure->expression()),
                                has_centre ? operand(figure->centre()->expression()) : nullptr});
    }
    return result;
  }
  ast::Define form(Parser::DefineContext* tree) {
    return {names(tree->names()), operand(tree->expression())};
  }
  ast::Action form(Parser::ActionContext* tree) { return {names(tree->names()), read(tree->body())}; }
  ast::Move form(Parser::MoveContext* tree) {
    ast::Move result{names(tree->names()), tree->otherwise != nullptr, read(tree->body())};
    for (auto* preference : tree->preference()) {
      const ast::Name word = name(preference->NAME());
      Operand& value = word.text == "most" ? result.most : result.distinct;
      if (value != nullptr || (word.text != "most" && word.text != "distinct"))
        mistake(word.span, tr("a move may be `with most NUMBER` and `with distinct VALUES`, once each"));
      value = operand(preference->expression());
    }
    return result;
  }
  ast::Setup form(Parser::SetupContext* tree) {
    return {tree->body() != nullptr ? read(tree->body()) : each<Statement>(std::vector{tree->picture()})};
  }
  ast::View form(Parser::ViewContext* tree) { return {read(tree->body())}; }
  ast::Rule form(Parser::NamedRuleContext* tree) {
    ast::Rule result{{}, read(tree->body())};
    if (tree->side != nullptr) {
      result.attachment = {tree->side->getText() == "before" ? ast::Side::before : ast::Side::after,
                           names(tree->target()), names(tree->premises())};
    }
    return result;
  }
  ast::End form(Parser::EndContext* tree) {
    return {name_if_written(tree->NAME(1)),
            tree->verdict() != nullptr && is_word(tree->verdict()->getStop(), "adjudication"),
            read(tree->outcome()), operand(tree->expression())};
  }
  ast::Limit form(Parser::LimitContext* tree) {
    return {number(tree->INT()->getSymbol()), read(tree->outcome())};
  }

  ast::Declaration form(Parser::ExtendContext* tree) {
    return {ast::Extend{operand(tree->expression())}, name(tree->NAME()), span(tree)};
  }
  ast::Drop form(Parser::DropContext* tree) { return {names(tree->target()), names(tree->STRING())}; }
  ast::Use form(Parser::UseContext* tree) { return {name(tree->STRING())}; }
  ast::Note form(Parser::NoteContext* tree) {
    TerminalNode* text = tree->STRING() != nullptr ? tree->STRING() : tree->LONG_STRING();
    ast::Note result{name(tree->NAME()), name(text).text, {}, names(tree->premises()), span(tree)};
    for (auto* one : tree->translation())
      result.translations.push_back({name(one->NAME()), name(one->getStop()).text});
    return result;
  }
  ast::Glossary form(Parser::GlossaryContext* tree) {
    ast::Glossary result{name(tree->topic), name(tree->language)};
    for (auto* one : tree->gloss())
      result.glosses.push_back({name(one->getStart()), one->NAME() == nullptr, name(one->getStop())});
    return result;
  }
  ast::Test form(Parser::TestContext* tree) {
    ast::Test result{name(tree->STRING()), {}, each<ast::TestStep>(tree->testStep()), span(tree)};
    for (auto* setting : tree->setting())
      result.settings.push_back({name(setting->getStart()), name(setting->getStop())});
    return result;
  }

  const Source& source_;
  Diagnostics& diagnostics_;
};

}  // namespace

Span span_of(const Source& source, const antlr4::Token* first, const antlr4::Token* last) {
  Span span{&source, static_cast<int>(first->getLine()), static_cast<int>(first->getCharPositionInLine()) + 1,
            static_cast<int>(last->getLine()), static_cast<int>(last->getCharPositionInLine()) + 1};
  if (last->getType() == antlr4::Token::EOF) return span;
  const std::string text = last->getText();
  const std::size_t last_line = text.rfind('\n') + 1;
  span.end_line += static_cast<int>(std::ranges::count(text, '\n'));
  span.end_column =
      (last_line > 0 ? 1 : span.end_column) + columns_in(std::string_view(text).substr(last_line));
  return span;
}

void read_header(Parser::HeaderContext* tree, ast::File& file, Diagnostics& diagnostics) {
  Reader(*file.source, diagnostics).read(tree, file);
}

void read_item(Parser::ItemContext* tree, ast::File& file, Diagnostics& diagnostics) {
  Reader reader(*file.source, diagnostics);
  reader.read(tree, file.items);
  if (reader.failed) file.is_whole = false;
}

std::optional<Expression> read_expression(const Source& source, Parser::LoneExpressionContext* tree,
                                          Diagnostics& diagnostics) {
  Reader reader(source, diagnostics);
  Expression expression = reader.read(tree->expression());
  return reader.failed ? std::nullopt : std::optional(std::move(expression));
}

}  // namespace gamec::syntax
