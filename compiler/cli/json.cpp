#include "cli/json.h"

#include <nlohmann/json.hpp>

namespace gamec::cli {

Json::Json(const std::string& text)
    : text_(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json::Json(double number) : text_(nlohmann::json(number).dump()) {}

Json Json::object(const Members& members) {
  Json result;
  result.text_ = "{";
  for (const auto& [name, value] : members) {
    result.text_ += (result.text_.size() > 1 ? ", " : "") + Json(name).text() + ": " + value.text();
  }
  result.text_ += "}";
  return result;
}

}  // namespace gamec::cli
