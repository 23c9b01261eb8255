#include "elaborate/notation_part.h"

#include "elaborate/calls.h"
#include "elaborate/expressions.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {

bool NotationPart::is(std::string_view name, std::size_t least, std::size_t most) const {
  const auto* call = as<ast::Call>(written);
  return call != nullptr && call->name.text == name && call->arguments.size() >= least &&
         call->arguments.size() <= std::max(least, most);
}

void NotationPart::need(bool holds, const std::string& why) const {
  if (!holds) job.report.fail("notation-field", written.span, why, hint_);
}

Value NotationPart::value(std::size_t index) const {
  return evaluate(job, arguments()[index], Context::of(Setting::constant, 0));
}

int NotationPart::kind(std::size_t index) const {
  const Symbol* piece = symbol(arguments()[index]);
  need(piece != nullptr && gamec::is<ast::Piece>(*piece), tr("this needs the name of a kind of piece"));
  return index_of(job, *piece);
}

std::vector<std::string> NotationPart::words_from(std::size_t index) const {
  std::vector<std::string> words;
  for (; index < arguments().size(); ++index) words.push_back(text(job, value(index)));
  return words;
}

const Symbol* NotationPart::symbol(const ast::Expression& name) const {
  const auto* call = as<ast::Call>(name);
  return call != nullptr && call->arguments.empty() ? job.use(call->name).symbol : nullptr;
}

abi::Spelling NotationPart::spelling() const {
  abi::Spelling result{kind(0), words_from(1)};
  for (const std::string& spelt : result.texts) {
    need(!spelt.empty() &&
             std::ranges::all_of(spelt, [](char c) { return (c >= 'A' && c <= 'Z') || (c & 0x80) != 0; }),
         tr("a piece is spelt with capital letters, or with characters of another script"));
    for (const abi::Piece& other : job.description.pieces) {
      need(other.letter != spelt || &other == &job.description.pieces[result.piece],
           tr("`{}` is the letter of `{}`", spelt, other.name));
    }
  }
  return result;
}

}  // namespace gamec::elaborate
