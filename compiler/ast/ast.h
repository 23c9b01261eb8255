// A rule file as it is written. Nothing here has been checked beyond the grammar.
#pragma once

#include "ast/statement.h"

namespace gamec::ast {

struct Players {
  struct Seat {
    Name name;
    std::optional<Name> facing;
    Operand condition;  // may be left out
  };
  std::vector<Seat> seats;
  bool together = false;
};
struct Board {
  Operand value;
};
// `piece a, b` is two declarations with one span.
struct Piece {
  std::vector<Name> signs;                                     // its letter, then its glyphs
  std::vector<std::shared_ptr<const Declaration>> properties;  // each a Define
};
struct Option {
  std::string public_name;
  Operand values;  // left out for `flag`
  Operand initial;
  Operand former;  // may be left out
};
struct State {
  enum class Type : std::uint8_t { flag, cell, cells, number };
  Type type = Type::number;
  Operand range;  // of a number
  std::optional<Name> per;
  Operand initial;
  std::optional<Name> seen_by;
};
struct Pile {
  Operand items;  // may be left out
  std::optional<Name> per;
  std::vector<Expression> contents;
  std::optional<Name> seen_by;
};
struct Stacks {
  Operand height;
};
struct Teams {
  std::vector<Expression> teams;
};
struct History {
  std::vector<Expression> parts;
};
struct Notation {
  std::vector<Expression> fields;
  bool is_named = false;
};
struct Stage {
  Operand decider;  // may be left out
};
struct Region {
  Operand cells;
};
struct Figure {
  std::optional<Name> colour;
  Name form;
  std::optional<Name> text;
  bool is_along = false;
  Operand bearer;
  Operand centre;  // may be left out
};
struct Decoration {
  std::vector<Name> premises;  // as in Attachment
  std::vector<Figure> figures;
};
struct Define {
  std::vector<Name> parameters;
  Operand value;
};
struct Extend {
  Operand addition;
};
struct Action {
  std::vector<Name> parameters;
  Block body;
};
struct Move {
  std::vector<Name> stages;
  bool otherwise = false;
  Block body;
  Operand most;  // either of these may be left out
  Operand distinct;
};
struct Setup {
  Block body;
};
struct View {
  Block body;
};

enum class Side : std::uint8_t { before, after };
struct Attachment {
  Side side = Side::before;
  std::vector<Name> targets;   // names, keywords, "every move", "every turn" or "every position"
  std::vector<Name> premises;  // the rule goes when one of these declarations is replaced or dropped
};
struct Rule {
  std::optional<Attachment> attachment;
  Block body;
};

struct Result {
  Outcome outcome = Outcome::draw;
  Operand score;  // for `highest` and `lowest`
  Operand stake;  // what `win` or `lose` is worth, if written; or `pay`'s payoff, which stands for `highest`
};
struct End {
  std::optional<Name> before;
  bool adjudicates = false;
  Result result;
  Operand condition;
};
struct Limit {
  std::int64_t moves = 0;
  Result result;
};

struct Declaration {
  using Form =
      std::variant<Players, Board, Piece, Option, State, Pile, Stacks, Teams, History, Notation, Stage,
                   Region, Decoration, Define, Extend, Action, Move, Setup, View, Rule, End, Limit>;
  Form form;
  Name name;  // its keyword, if it has no name of its own
  Span span;
  bool replaces = false;
};

struct TestStep {
  struct Arrange {
    Statement statement;
  };
  struct Play {
    std::vector<Name> moves;
  };
  struct ExpectMoves {
    Name word;  // should be "legal", "illegal" or "moves"
    std::vector<Name> moves;
  };
  struct ExpectPicture {
    Statement picture;
  };
  struct ExpectDraw {};
  struct ExpectWinners {
    Expression players;
  };
  struct Expect {
    Expression condition;
  };
  std::variant<Arrange, Play, ExpectMoves, ExpectPicture, ExpectDraw, ExpectWinners, Expect> form;
  Span span;
};
struct Test {
  struct Setting {
    Name option;
    Name value;
  };
  Name title;
  std::vector<Setting> settings;
  std::vector<TestStep> steps;
  Span span;
};

struct Drop {
  std::vector<Name> targets;
  std::vector<Name> quotations;  // words of the assumptions to withdraw
};
struct Use {
  Name file;
};
struct Note {
  struct Translation {
    Name language;
    std::string text;
  };
  Name topic;
  std::string text;
  std::vector<Translation> translations;
  std::vector<Name> premises;
  Span span;
};
// `note names [zh] red "红方"`
struct Glossary {
  struct Gloss {
    Name name;
    bool is_word = false;  // it is in quotes, so it need not be declared
    Name meaning;
  };
  Name topic;
  Name language;
  std::vector<Gloss> glosses;
};

struct Item {
  std::variant<Declaration, Drop, Use, Note, Glossary, Test> form;
};

struct File {
  const Source* source = nullptr;
  std::vector<Name> names;  // the id first; none in a module
  std::optional<Name> parent;
  std::vector<Item> items;
  bool is_whole = true;  // else what had a syntax error is left out

  template <typename Form>
  [[nodiscard]] std::vector<const Form*> all() const {
    std::vector<const Form*> found;
    for (const Item& item : items) {
      if (const auto* form = as<Form>(item)) found.push_back(form);
    }
    return found;
  }
};

}  // namespace gamec::ast
