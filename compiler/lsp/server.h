// The Language Server Protocol, version 3.17.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace gamec::lsp {

class Server {
 public:
  explicit Server(std::function<void(const std::string& bytes)> send);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Answers the messages that these bytes complete. No input makes it throw.
  void receive(std::string_view bytes);

  // Checks the files that have changed. It is for when no more input waits, so that fast typing is checked
  // once.
  void catch_up();

  // Until the client says `exit` or the input ends. Gives the exit status.
  int serve(int input);

 private:
  class Conversation;
  std::unique_ptr<Conversation> conversation_;
};

}  // namespace gamec::lsp
