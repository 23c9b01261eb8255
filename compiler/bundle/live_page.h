// A game's page, made again whenever one of its rule files has changed.
#pragma once

#include <filesystem>
#include <map>

#include "bundle/web_game.h"

namespace gamec::bundle {

class LivePage {
 public:
  struct Edition {
    std::string html;
    std::string tag;  // differs whenever the page does
  };

  // Throws game::Error if not even a first page can be made.
  LivePage(driver::Request request, bool optimise, page::Opening opening);

  // After a mistake it holds the last good game, and the error.
  const Edition& latest();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  static Stamp stamp_of(const std::filesystem::path& path);

  void compile();
  void publish(std::string error);

  driver::Request request_;
  bool optimise_;
  page::Opening opening_;
  std::map<std::filesystem::path, Stamp>
      stamps_;  // none while the rules are refused, whose files are unknown
  page::Contents contents_;
  Edition edition_;
};

}  // namespace gamec::bundle
