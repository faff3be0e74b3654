#pragma once

// HTTP, through libmicrohttpd, on the caller's one thread.

#include <chrono>
#include <functional>
#include <map>
#include <memory>

#include "common/files.hpp"
#include "common/units.hpp"

namespace arbiter {

inline constexpr Bytes largest_upload = 10 * mebibyte;
inline constexpr std::size_t most_uploaded_files = 200;

// Between the values of a name that came more than once. No header can hold it.
inline constexpr char value_separator = '\n';

struct HttpRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string> headers;  // by name in lower case
    std::map<std::string, std::string> cookies;
    std::map<std::string, std::string> fields;  // of the query and of a form
    fs::path uploads;  // set it to take the parts named `file`; the folder is removed with the request
    std::size_t files = 0;
};

struct HttpResponse {
    unsigned status = 200;
    std::string type = "text/plain; charset=utf-8";
    std::string body;
    std::map<std::string, std::string> headers;
};

// Thrown to refuse a request.
struct HttpError {
    unsigned status;
    std::string message;
};

// May be called later, and does nothing once the client has gone.
using Reply = std::function<void(HttpResponse)>;

class Site {
public:
    virtual ~Site() = default;
    // Called once the headers are in, so that a refusal need not wait for the body.
    virtual void admit(HttpRequest& request) = 0;
    virtual void answer(const HttpRequest& request, const Reply& reply) = 0;
    virtual HttpResponse refusal(const HttpRequest& request, const HttpError& error) = 0;
};

class HttpServer {
public:
    // `address` is HOST:PORT, where port 0 takes a free one. Throws InputError.
    HttpServer(const std::string& address, Site& site);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer();

    // With the port that it has.
    const std::string& address() const;
    // Handles what has come, after waiting for that at most this long.
    void serve_for(std::chrono::milliseconds longest);

private:
    struct Daemon;
    std::unique_ptr<Daemon> daemon_;
};

}  // namespace arbiter
