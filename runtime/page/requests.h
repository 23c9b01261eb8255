// What a page's script can ask of its table.
#pragma once

#include <string>
#include <string_view>

#include "page/html.h"
#include "page/table.h"

namespace gamec::page {

// A request is its name and then its arguments, parted by line breaks; the last may hold more of them. The
// answer is JSON: {"value": …}, or {"error": …} if the request was refused. An error is given in each of the
// languages, since the reader may change to another while it is shown.
std::string answer(Table& table, std::string_view request, Languages languages = {});

}  // namespace gamec::page
