// Loads object code into this process, through ORC.
#pragma once

#include <memory>
#include <string>

namespace gamec::jit {

class Loader {
 public:
  Loader();
  ~Loader();

  // The address of a function in the object. It is valid for as long as the loader is.
  void* load(const std::string& object, const std::string& function);

 private:
  struct Session;
  std::unique_ptr<Session> session_;
};

}  // namespace gamec::jit
