#include "explain/dossier.h"

#include <filesystem>

#include "game/archive.h"

namespace gamec::game {

template <>
struct StoredAs<CellSet> {
  static std::vector<int> plain(const CellSet& set) { return set.members(); }
  static CellSet restored(const std::vector<int>& bits) {
    CellSet set;
    for (const int bit : bits) set.insert(bit);
    return set;
  }
};

template <>
struct StoredAs<Source> {
  struct Plain {
    std::string name;
    std::string text;
    bool is_prelude = false;
  };
  static Plain plain(const Source& source) {
    return {std::filesystem::path(source.path).filename().string(), source.text, source.is_prelude};
  }
  static Source restored(Plain plain) {
    Source source = Sources().add(std::move(plain.name), std::move(plain.text));
    source.is_prelude = plain.is_prelude;
    return source;
  }
};

// What is still in use of an arena is reached through the pointers to it.
template <>
struct StoredAs<std::shared_ptr<const model::Arena>> {
  static bool plain(const std::shared_ptr<const model::Arena>&) { return false; }
  static std::shared_ptr<const model::Arena> restored(bool) { return std::make_shared<model::Arena>(); }
};

}  // namespace gamec::game

namespace gamec::explain {

std::string pack(Dossier dossier) {
  dossier.game.sole_reads.clear();  // their order is that of addresses, and only `check` reads them
  game::Packer packer;
  packer(dossier);
  return std::move(packer.bytes);
}

Unpacked unpack(std::string_view bytes) {
  Dossier dossier;
  game::Unpacker unpacker(bytes);
  unpacker(dossier);
  return {std::move(dossier), std::move(unpacker.pointees)};
}

}  // namespace gamec::explain
