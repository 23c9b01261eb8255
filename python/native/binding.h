// What the parts of the module share. python/gamec/_native.pyi declares what they add.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "api/table.h"
#include "native/loaded.h"

namespace gamec::python {

namespace nb = nanobind;

// Python checks each array first, to give a better message. This type and `elements_of` keep memory safe.
template <typename Element>
using Array = nb::ndarray<Element, nb::c_contig, nb::device::cpu>;

template <typename Element>
Element* elements_of(const Array<Element>& array, std::size_t count) {
  if (array.size() != count) throw game::Error("an array has the wrong size");
  return array.data();
}

// A match, and the move that a learner is making in it.
struct State {
  std::shared_ptr<Loaded> loaded;
  game::Match match;
  std::shared_ptr<const Numbered> numbered;
  std::optional<api::Table> table;  // made when a learner asks, and dropped when the match changes
};

// The actions that have been taken towards an unfinished move.
std::vector<std::int32_t> parts_taken(const api::Table& table);

void bind_game(nb::module_& module);
void bind_state(nb::class_<State>& state);
void bind_analysis(nb::class_<State>& state);
void bind_batch(nb::module_& module);

}  // namespace gamec::python
