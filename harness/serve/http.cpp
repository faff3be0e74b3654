#include "harness/serve/http.hpp"

#include <microhttpd.h>
#include <netdb.h>
#include <sys/socket.h>

#include <atomic>
#include <functional>
#include <mutex>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/console/progress.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t most_connections = 256;
constexpr auto time_for_headers = 10s;
constexpr auto longest_stall = 30s;
constexpr Bytes slowest_rate = kibibyte;  // a second, after a first such stall
constexpr Bytes largest_form = 64 * kibibyte;

}  // namespace

// A connection serves one request.
struct Exchange {
    MHD_Connection* connection = nullptr;
    int socket = -1;
    Clock::time_point began = Clock::now();
    std::atomic<Clock::time_point> deadline = began + time_for_headers;
    HttpRequest request;
    std::unique_ptr<MHD_PostProcessor, MHD_Result (*)(MHD_PostProcessor*)> body{nullptr,
                                                                                MHD_destroy_post_processor};
    Bytes received = 0;
    std::optional<HttpError> error;
    bool is_admitted = false;

    Bytes largest() const { return largest_form + (request.upload ? request.upload->limit() : 0); }
    HttpError too_large() const {
        return request.upload ? request.upload->too_large()
                              : HttpError{413, "A form may have " + format_bytes(largest_form) + " at most."};
    }

    void note_progress() {
        deadline = std::min<Clock::time_point>(Clock::now(),
                                               began + time_for_headers + received / slowest_rate * 1s) +
                   longest_stall;
    }

    void hang_up(std::string_view status, const std::string& words) {
        const std::string text =
            fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{}\n", status,
                        words.size() + 1, words);
        ::send(socket, text.data(), text.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        ::shutdown(socket, SHUT_RDWR);
        deadline = Clock::time_point::max();
    }
};

namespace {

// Runs `work`, and turns what it throws into a refusal.
std::optional<HttpError> error_of(const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const HttpError& error) {
        return error;
    } catch (const std::exception& error) {
        say(fmt::format("A request failed: {}", error.what()));
        return HttpError{503,
                         "The server could not do that, perhaps as its disk is full. Nothing was saved; "
                         "try again, or tell staff."};
    }
}

MHD_Result take_part(void* own, MHD_ValueKind /*kind*/, const char* key, const char* file,
                     const char* /*type*/, const char* /*encoding*/, const char* data, std::uint64_t offset,
                     std::size_t size) {
    auto& exchange = *static_cast<Exchange*>(own);
    exchange.error = error_of([&] {
        if (key != nullptr && !exchange.request.upload) {
            exchange.request.fields[key].append(data, size);
        } else if (key != nullptr && std::string_view(key) == "file" && file != nullptr && *file != '\0') {
            exchange.request.upload->add(file, offset, {data, size});
        }
    });
    return exchange.error ? MHD_NO : MHD_YES;
}

MHD_Result note_value(void* own, MHD_ValueKind kind, const char* key, const char* value) {
    auto& request = *static_cast<HttpRequest*>(own);
    const std::string name = kind == MHD_HEADER_KIND ? lower_case(key) : key;
    auto& values = kind == MHD_HEADER_KIND   ? request.headers
                   : kind == MHD_COOKIE_KIND ? request.cookies
                                             : request.fields;
    if (const auto [entry, is_new] = values.emplace(name, value != nullptr ? value : ""); !is_new) {
        entry->second += std::string(1, value_separator) + (value != nullptr ? value : "");
    }
    return MHD_YES;
}

MHD_Result send_response(Exchange& exchange, HttpResponse response) {
    MHD_Response* made =
        MHD_create_response_from_buffer(response.body.size(), response.body.data(), MHD_RESPMEM_MUST_COPY);
    if (made == nullptr) {
        return MHD_NO;
    }
    response.headers.insert({{"Content-Type", response.type},
                             {"Connection", "close"},
                             {"Cache-Control", "no-store"},
                             {"X-Content-Type-Options", "nosniff"},
                             {"Referrer-Policy", "no-referrer"},
                             {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'"}});
    for (const auto& [name, value] : response.headers) {
        MHD_add_response_header(made, name.c_str(), value.c_str());
    }
    const MHD_Result result = MHD_queue_response(exchange.connection, response.status, made);
    MHD_destroy_response(made);
    exchange.deadline = Clock::now() + longest_stall + std::ssize(response.body) / slowest_rate * 1s;
    return result;
}

}  // namespace

struct HttpServer::Daemon {
    Site& site;
    std::string address;
    MHD_Daemon* handle = nullptr;
    std::mutex mutex;  // for the map
    std::map<MHD_Connection*, Exchange> exchanges;

    void on_connection(MHD_Connection* connection, bool has_begun) {
        const std::scoped_lock lock(mutex);
        if (!has_begun) {
            exchanges.erase(connection);
            return;
        }
        Exchange& exchange = exchanges[connection];
        exchange.connection = connection;
        exchange.socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        if (exchanges.size() > most_connections) {
            exchange.hang_up("503 Service Unavailable",
                             "The server has too many connections; try again in a moment.");
        }
    }

    Exchange& exchange_of(MHD_Connection* connection) {
        const std::scoped_lock lock(mutex);
        return exchanges.at(connection);
    }

    void admit(Exchange& exchange, const char* method, const char* path) const {
        HttpRequest& request = exchange.request = {method, path};
        MHD_get_connection_values(
            exchange.connection,
            static_cast<MHD_ValueKind>(MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND), note_value,
            &request);
        exchange.deadline = Clock::time_point::max();
        exchange.error = error_of([&] {
            site.admit(request);
            if (parse_integer(request.headers["content-length"]).value_or(0) > exchange.largest()) {
                throw exchange.too_large();
            }
        });
        exchange.began = Clock::now();
        exchange.note_progress();
        if (!request.body) {
            exchange.body.reset(
                MHD_create_post_processor(exchange.connection, 16 * kibibyte, take_part, &exchange));
        }
    }

    static void receive(Exchange& exchange, const char* data, std::size_t size) {
        if (exchange.received += static_cast<Bytes>(size);
            exchange.received > exchange.largest() && !exchange.error) {
            exchange.error = exchange.too_large();
        }
        if (!exchange.error && exchange.request.body) {
            exchange.request.body->append(data, size);
        } else if (!exchange.error && exchange.body) {
            exchange.note_progress();
            MHD_post_process(exchange.body.get(), data, size);
        }
    }

    HttpResponse answer(Exchange& exchange) const {
        exchange.deadline = Clock::time_point::max();
        if (const bool is_whole =
                !exchange.body || MHD_destroy_post_processor(exchange.body.release()) == MHD_YES;
            !is_whole && !exchange.error && exchange.request.upload) {
            exchange.error = {400, "The upload is cut short."};
        }
        HttpResponse response;
        exchange.error =
            exchange.error ? exchange.error : error_of([&] { response = site.answer(exchange.request); });
        exchange.request.upload.reset();
        return exchange.error ? site.refusal(exchange.request, *exchange.error) : response;
    }

    MHD_Result on_request(MHD_Connection* connection, const char* method, const char* path, const char* data,
                          std::size_t& size) {
        Exchange& exchange = exchange_of(connection);
        if (!std::exchange(exchange.is_admitted, true)) {
            admit(exchange, method, path);
            // A client that does not wait to be asked for its body may miss an answer that comes before it is
            // sent.
            const bool is_sending = !exchange.request.headers.contains("expect") &&
                                    parse_integer(exchange.request.headers["content-length"]) <=
                                        std::max(40 * mebibyte, 2 * exchange.largest());
            if (!exchange.error || is_sending) {
                return MHD_YES;
            }
        } else if (size > 0) {
            receive(exchange, data, std::exchange(size, 0));
            return MHD_YES;
        }
        return send_response(exchange, answer(exchange));
    }
};

HttpServer::HttpServer(const std::string& address, Site& site) : daemon_(new Daemon{site}) {
    const std::size_t colon = address.rfind(':');
    const std::string host = address.substr(0, colon);
    const auto port = colon == std::string::npos ? std::nullopt : parse_integer(address.substr(colon + 1));
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (!port || *port < 0 || *port > UINT16_MAX ||
        ::getaddrinfo(replace_all(replace_all(host, "[", ""), "]", "").c_str(), std::to_string(*port).c_str(),
                      &hints, &found) != 0) {
        throw InputError("--listen: {} is not an address and a port, as 127.0.0.1:8080 is", excerpt(address));
    }
    const MHD_AccessHandlerCallback on_request = [](void* own, MHD_Connection* connection, const char* path,
                                                    const char* method, const char* /*version*/,
                                                    const char* data, std::size_t* size, void** /*state*/) {
        MHD_Result result = MHD_NO;
        error_of(
            [&] { result = static_cast<Daemon*>(own)->on_request(connection, method, path, data, *size); });
        return result;
    };
    const MHD_NotifyConnectionCallback on_connection =
        [](void* own, MHD_Connection* connection, void** /*state*/, MHD_ConnectionNotificationCode code) {
            static_cast<Daemon*>(own)->on_connection(connection, code == MHD_CONNECTION_NOTIFY_STARTED);
        };
    daemon_->handle =
        MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC |
                             (found->ai_family == AF_INET6 ? MHD_USE_IPv6 : 0),
                         0, nullptr, nullptr, on_request, daemon_.get(), MHD_OPTION_SOCK_ADDR, found->ai_addr,
                         MHD_OPTION_NOTIFY_CONNECTION, on_connection, daemon_.get(), MHD_OPTION_END);
    const int cause = errno;
    ::freeaddrinfo(found);
    if (daemon_->handle == nullptr) {
        throw InputError("cannot listen on {}: {}", address, std::generic_category().message(cause));
    }
    daemon_->address =
        fmt::format("{}:{}", host, MHD_get_daemon_info(daemon_->handle, MHD_DAEMON_INFO_BIND_PORT)->port);
}

HttpServer::~HttpServer() {
    MHD_stop_daemon(daemon_->handle);
}

const std::string& HttpServer::address() const {
    return daemon_->address;
}

void HttpServer::drop_stalled() {
    const std::scoped_lock lock(daemon_->mutex);
    for (auto& [connection, exchange] : daemon_->exchanges) {
        if (Clock::now() > exchange.deadline.load()) {
            exchange.hang_up("408 Request Timeout", "The request took too long to arrive.");
        }
    }
}

}  // namespace arbiter
