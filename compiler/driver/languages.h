// The catalogues of messages that come with gamec.
#pragma once

#include <string_view>
#include <vector>

#include "i18n/catalogue.h"

namespace gamec::driver {

// English first.
std::vector<i18n::Catalogue> catalogues();

// For a name such as "zh_CN.UTF-8" or "zh-cn". English if there is none in its language.
i18n::Catalogue catalogue_for(std::string_view locale);

// The first that is set of LC_ALL, a category such as LC_MESSAGES, and LANG.
std::string_view environment_locale(const char* category);

}  // namespace gamec::driver
