#pragma once

// HTTP, through libmicrohttpd, with a thread for each connection.

#include <map>
#include <memory>
#include <optional>

#include "harness/serve/upload.hpp"

namespace arbiter {

// Between the values of a name that came more than once. No header can hold it.
inline constexpr char value_separator = '\n';

struct HttpRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string> headers;  // by name in lower case
    std::map<std::string, std::string> cookies;
    std::map<std::string, std::string> fields;  // of the query and of a form
    std::optional<UploadFile> upload;           // set it to take the parts named `file`
    std::optional<std::string> body;            // set it to take the body as it is
};

struct HttpResponse {
    unsigned status = 200;
    std::string type = "text/plain; charset=utf-8";
    std::string body;
    std::map<std::string, std::string> headers;
};

class Site {
public:
    virtual ~Site() = default;
    // Called once the headers are in, so that a refusal need not wait for the body.
    virtual void admit(HttpRequest& request) = 0;
    virtual HttpResponse answer(const HttpRequest& request) = 0;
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
    // Hangs up on those who have taken too long. Call it every second or so.
    void drop_stalled();

private:
    struct Daemon;
    std::unique_ptr<Daemon> daemon_;
};

}  // namespace arbiter
