#include "harness/serve/http.hpp"

#include <fcntl.h>
#include <microhttpd.h>
#include <netdb.h>
#include <sys/socket.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/console/progress.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t most_connections = 256;
constexpr auto time_for_headers = 10s;
constexpr auto time_for_a_request = 60s;
constexpr Bytes largest_form = 64 * kibibyte;

}  // namespace

// A connection serves one request.
struct Exchange {
    MHD_Connection* connection = nullptr;
    int socket = -1;
    Clock::time_point deadline = Clock::now() + time_for_headers;
    HttpRequest request;
    std::unique_ptr<MHD_PostProcessor, MHD_Result (*)(MHD_PostProcessor*)> body{nullptr,
                                                                                MHD_destroy_post_processor};
    Bytes received = 0;
    std::optional<HttpError> error;
    std::optional<HttpResponse> response;
    bool is_admitted = false;
    bool is_suspended = false;

    Bytes largest() const { return request.uploads.empty() ? largest_form : largest_upload + largest_form; }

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
                         "The server could not do that, perhaps as its disk is full. Nothing was handed in; "
                         "try again, or tell staff."};
    }
}

HttpError too_large() {
    return {413, fmt::format("An upload may have {} files, and {} in all.", most_uploaded_files,
                             format_bytes(largest_upload))};
}

void add_to_file(HttpRequest& request, const std::string& name, std::uint64_t offset,
                 std::string_view bytes) {
    const fs::path relative = fs::path(replace_all(name, "\\", "/")).relative_path().lexically_normal();
    const auto is_odd = [](const fs::path& part) {
        return part.empty() || part == ".." || part == "." || part.native().size() > 200;
    };
    if (relative.empty() || name.size() > 500 || std::ranges::any_of(relative, is_odd)) {
        throw HttpError{400, excerpt(name) + " cannot be the name of a file."};
    }
    const fs::path path = request.uploads / relative;
    std::error_code absent;
    if (offset == 0) {
        bool collides = fs::exists(path, absent) && (fs::is_directory(path) || fs::file_size(path) > 0);
        for (fs::path above = relative.parent_path(); !above.empty(); above = above.parent_path()) {
            collides = collides || fs::is_regular_file(request.uploads / above, absent);
        }
        if (collides) {
            throw HttpError{
                400, "Two files are named " + excerpt(name) + "; hand in a zip, which keeps their folders."};
        }
        if (request.files += fs::exists(path, absent) ? 0 : 1; request.files > most_uploaded_files) {
            throw too_large();
        }
        fs::create_directories(path.parent_path());
    }
    write_all(open_file(path, O_WRONLY | O_CREAT | O_APPEND).get(), bytes, path);
}

MHD_Result take_part(void* own, MHD_ValueKind /*kind*/, const char* key, const char* file,
                     const char* /*type*/, const char* /*encoding*/, const char* data, std::uint64_t offset,
                     std::size_t size) {
    auto& exchange = *static_cast<Exchange*>(own);
    exchange.error = error_of([&] {
        if (key != nullptr && exchange.request.uploads.empty()) {
            exchange.request.fields[key].append(data, size);
        } else if (key != nullptr && std::string_view(key) == "file" && file != nullptr && *file != '\0') {
            add_to_file(exchange.request, file, offset, {data, size});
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

MHD_Result send_response(Exchange& exchange) {
    HttpResponse& response = exchange.response.value();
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
    exchange.deadline = Clock::now() + time_for_a_request;
    return result;
}

}  // namespace

struct HttpServer::Daemon {
    Site& site;
    std::string address;
    MHD_Daemon* handle = nullptr;
    std::map<MHD_Connection*, std::shared_ptr<Exchange>> exchanges;

    void on_connection(MHD_Connection* connection, bool has_begun) {
        if (has_begun) {
            const auto& exchange = exchanges[connection] = std::make_shared<Exchange>();
            exchange->connection = connection;
            exchange->socket =
                MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
            if (exchanges.size() > most_connections) {
                exchange->hang_up("503 Service Unavailable",
                                  "The server has too many connections; try again in a moment.");
            }
        } else if (const auto ended = exchanges.extract(connection)) {
            std::error_code ignored;
            ended.mapped()->body.reset();
            fs::remove_all(ended.mapped()->request.uploads, ignored);
        }
    }

    void admit(Exchange& exchange, const char* method, const char* path) const {
        HttpRequest& request = exchange.request = {method, path};
        MHD_get_connection_values(
            exchange.connection,
            static_cast<MHD_ValueKind>(MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND), note_value,
            &request);
        exchange.deadline += time_for_a_request - time_for_headers;
        exchange.error = error_of([&] {
            site.admit(request);
            if (parse_integer(request.headers["content-length"]).value_or(0) > exchange.largest()) {
                throw too_large();
            }
        });
        exchange.body.reset(
            MHD_create_post_processor(exchange.connection, 16 * kibibyte, take_part, &exchange));
    }

    void answer(const std::shared_ptr<Exchange>& exchange) const {
        const Reply reply = [weak = std::weak_ptr(exchange)](HttpResponse response) {
            if (const auto waiting = weak.lock()) {
                waiting->response = std::move(response);
                if (std::exchange(waiting->is_suspended, false)) {
                    MHD_resume_connection(waiting->connection);
                }
            }
        };
        if (const bool is_whole =
                !exchange->body || MHD_destroy_post_processor(exchange->body.release()) == MHD_YES;
            !is_whole && !exchange->error && !exchange->request.uploads.empty()) {
            exchange->error = {400, "The upload is cut short."};
        }
        exchange->error =
            exchange->error ? exchange->error : error_of([&] { site.answer(exchange->request, reply); });
    }

    MHD_Result on_request(MHD_Connection* connection, const char* method, const char* path, const char* data,
                          std::size_t& size) {
        const std::shared_ptr<Exchange> exchange = exchanges.at(connection);
        if (!std::exchange(exchange->is_admitted, true)) {
            admit(*exchange, method, path);
            // A client that does not wait to be asked for its body may miss an answer that comes before it is
            // sent.
            const bool is_sending =
                !exchange->request.headers.contains("expect") &&
                parse_integer(exchange->request.headers["content-length"]) <= 4 * largest_upload;
            if (!exchange->error || is_sending) {
                return MHD_YES;
            }
        } else if (size > 0) {
            if (exchange->received += static_cast<Bytes>(size);
                exchange->received > exchange->largest() && !exchange->error) {
                exchange->error = too_large();
            }
            if (!exchange->error && exchange->body) {
                MHD_post_process(exchange->body.get(), data, size);
            }
            size = 0;
            return MHD_YES;
        } else if (!exchange->response) {
            answer(exchange);
        }
        if (exchange->error) {
            exchange->response = site.refusal(exchange->request, *exchange->error);
        }
        if (exchange->response) {
            return send_response(*exchange);
        }
        exchange->is_suspended = true;
        exchange->deadline = Clock::time_point::max();
        MHD_suspend_connection(connection);
        return MHD_YES;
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
    daemon_->handle = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (found->ai_family == AF_INET6 ? MHD_USE_IPv6 : 0), 0,
        nullptr, nullptr, on_request, daemon_.get(), MHD_OPTION_SOCK_ADDR, found->ai_addr,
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
    for (const auto& [connection, exchange] : daemon_->exchanges) {
        if (std::exchange(exchange->is_suspended, false)) {
            MHD_resume_connection(connection);
        }
    }
    MHD_stop_daemon(daemon_->handle);
}

const std::string& HttpServer::address() const {
    return daemon_->address;
}

void HttpServer::serve_for(std::chrono::milliseconds longest) {
    MHD_run_wait(daemon_->handle, static_cast<std::int32_t>(longest.count()));
    for (const auto& [connection, exchange] : daemon_->exchanges) {
        if (Clock::now() > exchange->deadline) {
            exchange->hang_up("408 Request Timeout", "The request took too long to arrive.");
        }
    }
}

}  // namespace arbiter
