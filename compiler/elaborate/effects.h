// The statements that put and move pieces, with the stacks under them and the state that travels with them.
#pragma once

#include "ast/statement.h"
#include "elaborate/emit.h"

namespace gamec::elaborate {

void put(const Emitter& emit, const ast::Put& written);
void put_picture(const Emitter& emit, const ast::PutPicture& written);
void remove(const Emitter& emit, const Value& pieces);
void shift(const Emitter& emit, const Value& pieces, const Term* to, ast::Level level = ast::Level::instead);
void shift_along(const Emitter& emit, const Term* cells, const Path* way);

// Sets that tell apart the values that travel with pieces.
std::vector<const Term*> travelling_planes(Job& job);

// A rule may move neutral pieces that one which is written out later puts.
bool may_have_neutral(const Job& job);

// Changes only the top piece.
void put_top(const Emitter& emit, const Term* owner, const Term* kind, const Term* cells,
             bool is_stacked = false);

}  // namespace gamec::elaborate
