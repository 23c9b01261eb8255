#include "lsp/server.h"

#include <poll.h>
#include <unistd.h>

#include "base/render.h"
#include "driver/languages.h"
#include "game/text.h"
#include "lsp/answers.h"
#include "lsp/framing.h"
#include "lsp/test_run.h"

namespace gamec::lsp {
namespace {

constexpr int deepest_message = 100;

constexpr int parse_error = -32700;
constexpr int invalid_request = -32600;
constexpr int method_not_found = -32601;
constexpr int invalid_parameters = -32602;
constexpr int internal_error = -32603;
constexpr int not_initialised = -32002;
constexpr int request_cancelled = -32800;
constexpr int request_failed = -32803;

struct Failure {
  int code;
  std::string message;
};

// Copying a value recurses, so what is nested too deep is left out.
Value parsed(const std::string& body) {
  const auto is_shallow = [](int depth, Value::parse_event_t, Value&) { return depth < deepest_message; };
  return Value::parse(body, is_shallow, false);
}

}  // namespace

class Server::Conversation {
 public:
  explicit Conversation(std::function<void(const std::string&)> send) : send_(std::move(send)) {}

  std::optional<int> exit_status;

  void receive(std::string_view bytes) {
    input_.add(bytes);
    for (std::optional<std::string> body; !exit_status && (body = input_.take());) handle(parsed(*body));
  }

  void catch_up() {
    for (auto& [path, file] : desk_.files) {
      if (std::exchange(file.is_checked, true)) continue;
      attempt(std::nullopt, [&] {
        file.check = std::make_shared<editor::Check>(desk_.project(), path);
        if (file.check->file.program() != nullptr) file.last_good = file.check;
        publish(path, Value::array());
      });
    }
  }

  [[nodiscard]] int status_at_end() const { return exit_status.value_or(is_shut_down_ ? 0 : 1); }
  [[nodiscard]] int test_descriptor() const { return tests_ ? tests_->run->descriptor() : -1; }

  void read_tests() {
    bool is_over = true;
    attempt(tests_->id, [&] {
      const std::optional<Value> report = tests_->run->read();
      if (report) finish_tests(*report);
      is_over = report.has_value();
    });
    if (is_over) tests_.reset();
  }

 private:
  struct Tests {
    Value id;
    std::string path;
    std::string text;
    std::unique_ptr<TestRun> run;
  };

  void send(Value message) {
    message["jsonrpc"] = "2.0";
    send_(framed(json::one_line(message)));
  }
  void notify(const char* method, Value parameters) {
    send({{"method", method}, {"params", std::move(parameters)}});
  }
  void reply(const Value& id, Value result) { send({{"id", id}, {"result", std::move(result)}}); }

  // Without a request to answer, the failure goes to the editor's log.
  void fail(const std::optional<Value>& id, int code, const std::string& message) {
    if (!id) return notify("window/logMessage", {{"type", 1}, {"message", message}});
    send({{"id", *id}, {"error", {{"code", code}, {"message", message}}}});
  }

  void attempt(const std::optional<Value>& id, const std::function<void()>& work) {
    try {
      work();
    } catch (const Failure& failure) {
      fail(id, failure.code, failure.message);
    } catch (const editor::Refused& refusal) {
      fail(id, request_failed, refusal.what());
    } catch (const Value::exception& error) {
      fail(id, invalid_parameters, error.what());
    } catch (const std::exception& error) {
      fail(id, internal_error, error.what());
    }
  }

  void handle(const Value& message) {
    if (message.is_discarded())
      return fail(Value(), parse_error,
                  tr("a message must be JSON of at most {} bytes, after its length", most_message_bytes));
    const bool has_id = message.contains("id") && (message["id"].is_number() || message["id"].is_string());
    if (!message.contains("method") || !message["method"].is_string() || has_id != message.contains("id")) {
      if (message.contains("result") || message.contains("error")) return;  // the server asks nothing
      return fail(has_id ? message["id"] : Value(), invalid_request,
                  tr("this is neither a request nor a notification"));
    }
    static const Value none = Value::object();
    const Value& parameters = message.contains("params") ? message["params"] : none;
    attempt(has_id ? std::optional(message["id"]) : std::nullopt, [&] {
      has_id ? request(message["method"], message["id"], parameters)
             : notification(message["method"], parameters);
    });
  }

  void request(const std::string& method, const Value& id, const Value& parameters) {
    if (is_shut_down_) throw Failure{invalid_request, tr("the server has been shut down")};
    if (method == "initialize") return reply(id, initialise(parameters));
    if (!client_) throw Failure{not_initialised, tr("`initialize` must come first")};
    catch_up();
    if (method == "shutdown") {
      cancel_tests();
      is_shut_down_ = true;
      return reply(id, nullptr);
    }
    if (method == "workspace/executeCommand") return start_tests(id, parameters);
    const std::optional<Value> result = answer(method, parameters, desk_, *client_);
    if (!result) throw Failure{method_not_found, tr("there is no method {}", game::quote(method))};
    reply(id, *result);
  }

  Value initialise(const Value& parameters) {
    if (client_) throw Failure{invalid_request, tr("`initialize` comes only once")};
    const auto given = [&](const char* pointer) {
      return parameters.value(Value::json_pointer(pointer), Value());
    };
    const Value locale = given("/locale");
    if (locale.is_string() && i18n::language() == i18n::english)
      i18n::speak(driver::catalogue_for(locale.get<std::string>()));
    for (const Value& folder : given("/workspaceFolders")) desk_.add_folder(folder.at("uri"));
    if (desk_.project().folders.empty() && given("/rootUri").is_string()) desk_.add_folder(given("/rootUri"));
    const Value formats = given("/capabilities/textDocument/hover/contentFormat");
    client_ = {std::find(formats.begin(), formats.end(), "markdown") != formats.end(),
               given("/capabilities/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true};
    return {{"capabilities", capabilities()},
            {"serverInfo", {{"name", "gamec"}, {"version", GAMEC_VERSION}}}};
  }

  void notification(const std::string& method, const Value& parameters) {
    if (method == "exit") exit_status = status_at_end();
    if (!client_ || is_shut_down_) return;
    if (method == "textDocument/didOpen") {
      const Value& file = parameters.at("textDocument");
      desk_.write(file.at("uri"), Document(file.at("text")), file.value("version", Value()));
    } else if (method == "textDocument/didChange") {
      change(parameters.at("textDocument"), parameters.at("contentChanges"));
    } else if (method == "textDocument/didClose") {
      const std::string uri = parameters.at("textDocument").at("uri");
      desk_.close(uri);
      notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Value::array()}});
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      desk_.forget_disk();
    } else if (method == "$/cancelRequest" && tests_ && tests_->id == parameters.at("id")) {
      cancel_tests();
    }
  }

  void change(const Value& file, const Value& changes) {
    const std::string uri = file.at("uri");
    const auto open = desk_.files.find(Desk::path_of(uri));
    if (open == desk_.files.end()) throw editor::Refused(tr("{} is not open", game::quote(uri)));
    Document document = open->second.document;
    for (const Value& one : changes) {
      document = one.contains("range")
                     ? document.changed(position_from(one["range"].at("start")),
                                        position_from(one["range"].at("end")), one.at("text"))
                     : Document(one.at("text"));
    }
    desk_.write(uri, std::move(document), file.value("version", Value()));
  }

  void publish(const std::string& path, Value all) {
    const OpenFile& file = desk_.files.at(path);
    for (const Diagnostic& one : in_order(file.check->diagnostics.all()))
      all.push_back(diagnostic_in(path, one, desk_));
    Value parameters = {{"uri", file.uri}, {"diagnostics", std::move(all)}};
    if (file.version.is_number()) parameters["version"] = file.version;
    notify("textDocument/publishDiagnostics", std::move(parameters));
  }

  void start_tests(const Value& id, const Value& parameters) {
    if (parameters.at("command") != run_tests_command)
      throw Failure{invalid_parameters, tr("the only command is `{}`", run_tests_command)};
    const Value& arguments = parameters.at("arguments");
    const std::string path = Desk::path_of(arguments.at(0));
    const auto title =
        arguments.size() > 1 ? std::optional(arguments.at(1).get<std::string>()) : std::nullopt;
    cancel_tests();
    tests_ = {id, path, desk_.document(path).text(), std::make_unique<TestRun>(desk_, path, title)};
  }

  // The failures are marked in the text until it is next changed.
  void finish_tests(const Value& report) {
    const auto open = desk_.files.find(tests_->path);
    if (open != desk_.files.end() && open->second.check != nullptr &&
        open->second.document.text() == tests_->text)
      publish(tests_->path, report["diagnostics"]);
    const int failed = report["failed"];
    notify("window/showMessage",
           {{"type", failed > 0 ? 1 : 3},
            {"message", tr("{} passed, {} failed", report["passed"].get<int>(), failed)}});
    reply(tests_->id, report);
  }

  void cancel_tests() {
    if (tests_) fail(tests_->id, request_cancelled, tr("the tests were cut short"));
    tests_.reset();
  }

  std::function<void(const std::string&)> send_;
  Unframer input_;
  Desk desk_;
  std::optional<Client> client_;  // once it has said what it can do
  std::optional<Tests> tests_;
  bool is_shut_down_ = false;
};

Server::Server(std::function<void(const std::string&)> send)
    : conversation_(std::make_unique<Conversation>(std::move(send))) {}
Server::~Server() = default;

void Server::receive(std::string_view bytes) { conversation_->receive(bytes); }
void Server::catch_up() { conversation_->catch_up(); }

int Server::serve(int input) {
  std::string bytes(std::size_t{1} << 16, 0);
  while (!conversation_->exit_status) {
    std::array<pollfd, 2> sources{{{input, POLLIN}, {conversation_->test_descriptor(), POLLIN}}};
    if (::poll(sources.data(), 1, 0) == 0) catch_up();
    if (::poll(sources.data(), sources.size(), -1) < 0) continue;
    if (sources[1].revents != 0) conversation_->read_tests();
    if (sources[0].revents == 0) continue;
    const ssize_t count = ::read(input, bytes.data(), bytes.size());
    if (count <= 0) break;
    receive({bytes.data(), static_cast<std::size_t>(count)});
  }
  if (!conversation_->exit_status) catch_up();
  return conversation_->status_at_end();
}

}  // namespace gamec::lsp
