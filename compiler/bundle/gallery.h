// A static site of games: an index, and for each game a page, a rule sheet and a picture.
#pragma once

#include <filesystem>

#include "driver/program.h"
#include "page/gallery.h"

namespace gamec::bundle {

// It replaces only files of its own kinds. Its functions throw game::Error.
class Gallery {
 public:
  explicit Gallery(std::filesystem::path folder);

  void add(driver::Program& program, const driver::Request& request, const std::string& family);

  // Returns its path.
  [[nodiscard]] std::filesystem::path write_index() const;

 private:
  [[nodiscard]] std::string free_stem(const std::string& id) const;

  std::filesystem::path folder_;
  std::vector<page::Exhibit> exhibits_;
};

}  // namespace gamec::bundle
