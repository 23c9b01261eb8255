#include "driver/program.h"

namespace gamec::driver {

std::unique_ptr<Program> Program::load(const Request& request, Diagnostics& diagnostics) {
  return load(request, std::make_shared<Files>(diagnostics, request.texts, request.reads_disk_too));
}

std::unique_ptr<Program> Program::load(const Request& request, const std::shared_ptr<Files>& files) {
  const Source* source = files->game(request.game);
  front::Workspace* workspace = source == nullptr ? nullptr : files->workspace();
  if (workspace == nullptr) return nullptr;
  front::Analysis analysis = workspace->analyse(*source, {request.options, request.from_saved_game});
  return std::unique_ptr<Program>(analysis.elaborated == nullptr ? nullptr
                                                                 : new Program(files, std::move(analysis)));
}

}  // namespace gamec::driver
