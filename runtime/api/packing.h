// What a built game knows about itself, as bytes. They are read only by the runtime that was built with the
// program that wrote them, so the format is no promise.
#pragma once

#include <string>
#include <string_view>

#include "abi/description.h"
#include "api/actions.h"

namespace gamec::api {

struct Facts {
  abi::Description description;  // packing leaves out what only drawings and `gamec show` need
  Numbering numbering;
};

std::string pack(Facts facts);
Facts unpack(std::string_view bytes);

}  // namespace gamec::api
