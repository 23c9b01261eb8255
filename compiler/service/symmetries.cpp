#include "service/symmetries.h"

#include "symmetry/invariance.h"

namespace gamec::service {

std::vector<search::CellMap> proved_symmetries(const driver::Program& program) {
  std::vector<search::CellMap> maps;
  for (search::Isometry& isometry : search::Lattice(program.description().board).isometries())
    maps.push_back(std::move(isometry.cells));
  return symmetry::respected(program.game(), maps);
}

}  // namespace gamec::service
