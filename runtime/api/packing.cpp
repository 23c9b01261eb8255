#include "api/packing.h"

#include "game/archive.h"

namespace gamec::api {

std::string pack(Facts facts) {
  abi::Description& description = facts.description;
  description.about = {.id = description.about.id};
  description.board.lines.clear();
  description.board.regions.clear();
  description.board.figures.clear();
  for (abi::Option& option : description.options) option = {option.name, option.value};
  game::Packer packer;
  packer(facts);
  return std::move(packer.bytes);
}

Facts unpack(std::string_view bytes) {
  Facts facts;
  game::Unpacker unpacker(bytes);
  unpacker(facts);
  return facts;
}

}  // namespace gamec::api
