// fuzzysim-web, which `fuzzysim replay --web` starts: it writes a page, or serves one.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <future>

#include "core/error.hpp"
#include "launch/launch.hpp"
#include "server/page.hpp"
#include "server/secrets.hpp"
#include "server/site.hpp"

namespace fuzzysim::player {
namespace {

constexpr int usual_port = 8642;

/// By IPv4, which is what can be typed in a headset.
std::vector<std::string> network_addresses() {
  std::vector<std::string> addresses;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
      continue;
    addresses.emplace_back(inet_ntoa(reinterpret_cast<sockaddr_in*>(each->ifa_addr)->sin_addr));
  }
  freeifaddrs(first);
  return addresses;
}

int take_port(httplib::Server& server, const Request& request) {
  const char* const host = request.is_for_network ? "0.0.0.0" : "127.0.0.1";
  // The library's own options would let two servers share a port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int wanted = request.port.value_or(usual_port);
  if (wanted > 0 && server.bind_to_port(host, wanted)) return wanted;
  if (request.port > 0)
    throw MachineError(
        fmt::format("port {} is in use or not allowed; give another --port", wanted));
  const int port = server.bind_to_any_port(host);
  if (port < 0) throw MachineError("cannot listen on any port");
  return port;
}

[[noreturn]] void serve(httplib::Server& server, const Request& request,
                        const std::vector<std::string>& origins, const os::InterruptWatch& watch) {
  using namespace std::chrono_literals;
  Site site(request, watch);
  server.set_pre_routing_handler([&](const httplib::Request& asked, httplib::Response& response) {
    site.answer(asked, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(10'000);
  // An idle connection holds a thread, and delays the end.
  server.set_keep_alive_timeout(2);
  server.new_task_queue = [] { return new httplib::ThreadPool(32); };
  const int port = take_port(server, request);
  for (const std::string& origin : origins)
    os::StandardOutput().write(fmt::format("{}:{}{}\n", origin, port, site.folder()));
  say(fmt::format("serving {} until Ctrl-C\n", request.file.filename().string()));

  const auto listening = std::async(std::launch::async, [&] { server.listen_after_bind(); });
  while (listening.wait_for(50ms) != std::future_status::ready) {
    if (watch.raised()) server.stop();
  }
  if (watch.raised()) throw os::Interrupted();
  throw MachineError("the server can take no more connections");
}

Status publish(const Request& request, const os::InterruptWatch& watch) {
  if (!request.output.empty()) {
    os::AtomicFile file(request.output);
    write_page(request, file, watch);
    file.commit();
    say(fmt::format("wrote {}\n", request.output.string()));
    record::Recording recording(request.file);
    recording.check();
    if (recording.is_damaged()) throw InputError(recording.damage_report());
    if (!recording.ending().error.empty()) throw InputError(recording.ending().error);
    return done;
  }
  if (!request.is_for_network) {
    httplib::Server server;
    serve(server, request, {"http://localhost"}, watch);
  }
  std::vector<std::string> addresses = network_addresses();
  if (addresses.empty())
    throw MachineError("this computer is on no network; without --lan, it serves itself alone");
  const Certificate certificate(addresses);
  httplib::SSLServer server(certificate.x509.get(), certificate.key.get());
  say(fmt::format(
      "The browser will warn of the certificate, which was made just now. Go on past that if "
      "its SHA-256 is\n{}\n",
      certificate.fingerprint()));
  for (std::string& address : addresses) address = fmt::format("https://{}", address);
  serve(server, request, addresses, watch);
}

}  // namespace
}  // namespace fuzzysim::player

int main(int argc, char** argv) {
  return fuzzysim::player::launch({argv + 1, argv + argc}, fuzzysim::player::publish);
}
