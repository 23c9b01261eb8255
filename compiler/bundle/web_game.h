// A game compiled for a web page, with the runtime and the script that play it.
#pragma once

#include "draw/scene.h"
#include "driver/program.h"
#include "page/document.h"

namespace gamec::bundle {

// `request` is what the program was loaded by. Throws game::Error if no page can hold the game.
page::Contents web_game(driver::Program& program, const driver::Request& request, bool optimise);

// As a document of its own. `written` gives the text of the rules.
std::string rule_sheet(const draw::Scene& scene, const page::Wording& written);

// Those that come with gamec, English first.
page::Languages web_languages();

// A script or a style sheet that was built with gamec.
std::string web_file(const std::string& name);

}  // namespace gamec::bundle
