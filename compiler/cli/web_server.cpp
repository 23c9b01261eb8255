#include "cli/web_server.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <fmt/format.h>
#include <netinet/in.h>

#include <csignal>
#include <memory>

#include "cli/console.h"
#include "game/error.h"
#include "storage/files.h"

namespace gamec::cli {
namespace {

constexpr const char* loopback = "127.0.0.1";
// A browser keeps a game by the page's address, so that should be the same each time.
constexpr int usual_port = 8264;
constexpr int most_header_bytes = 64 << 10;
constexpr int http_forbidden = 403;

struct ServedPage {
  bundle::LivePage& page;
  int port = 0;
};

// Another site can make a browser ask, but not under this name or from this origin.
bool is_from_our_page(evkeyvalq* headers, int port) {
  const char* host = evhttp_find_header(headers, "Host");
  const char* origin = evhttp_find_header(headers, "Origin");
  const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
  if (host == nullptr || (host != loopback + suffix && host != "localhost" + suffix)) return false;
  return origin == nullptr || origin == fmt::format("http://{}", host);
}

void answer_request(evhttp_request* request, void* context) {
  const ServedPage& served = *static_cast<ServedPage*>(context);
  evkeyvalq* asked = evhttp_request_get_input_headers(request);
  if (!is_from_our_page(asked, served.port)) return evhttp_send_error(request, http_forbidden, nullptr);
  if (std::string_view(evhttp_request_get_uri(request)) != "/")
    return evhttp_send_error(request, HTTP_NOTFOUND, nullptr);

  const bundle::LivePage::Edition& edition = served.page.latest();
  const std::string tag = '"' + edition.tag + '"';
  evkeyvalq* told = evhttp_request_get_output_headers(request);
  evhttp_add_header(told, "Content-Type", "text/html; charset=utf-8");
  evhttp_add_header(told, "Cache-Control", "no-store");
  evhttp_add_header(told, "Content-Security-Policy", "frame-ancestors 'none'");
  evhttp_add_header(told, "Cross-Origin-Resource-Policy", "same-origin");
  evhttp_add_header(told, "ETag", tag.c_str());
  if (const char* known = evhttp_find_header(asked, "If-None-Match"); known != nullptr && known == tag)
    return evhttp_send_reply(request, HTTP_NOTMODIFIED, nullptr, nullptr);
  if (evhttp_request_get_command(request) == EVHTTP_REQ_GET)
    evbuffer_add(evhttp_request_get_output_buffer(request), edition.html.data(), edition.html.size());
  evhttp_send_reply(request, HTTP_OK, nullptr, nullptr);
}

// Returns the port that it got.
int listen_on(evhttp* server, std::optional<int> port) {
  evhttp_bound_socket* bound = evhttp_bind_socket_with_handle(server, loopback, port.value_or(usual_port));
  if (bound == nullptr && !port) return listen_on(server, 0);
  if (bound == nullptr) {
    throw game::Error(tr("cannot listen on {}:{}: {}", loopback, *port, storage::reason_of(errno)));
  }
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(evhttp_bound_socket_get_fd(bound), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

}  // namespace

void serve_page(bundle::LivePage& page, std::optional<int> port) {
  std::signal(SIGPIPE, SIG_IGN);  // a browser may leave in the middle of a page
  const std::unique_ptr<event_base, decltype(&event_base_free)> events(event_base_new(), event_base_free);
  const std::unique_ptr<evhttp, decltype(&evhttp_free)> server(evhttp_new(events.get()), evhttp_free);
  ServedPage served{page, listen_on(server.get(), port)};
  evhttp_set_allowed_methods(server.get(), EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
  evhttp_set_max_headers_size(server.get(), most_header_bytes);
  evhttp_set_max_body_size(server.get(), 0);
  evhttp_set_gencb(server.get(), answer_request, &served);
  print_line(
      tr("Open http://{}:{}/ to play. The page follows the rule file; Ctrl-C stops.", loopback, served.port));
  flush_output();
  event_base_dispatch(events.get());
}

}  // namespace gamec::cli
