#include "harness/report/page.hpp"

#include <fmt/core.h>

#include <fstream>
#include <kainjow/mustache.hpp>
#include <mutex>
#include <nlohmann/json.hpp>
#include <ostream>

#include "common/digest.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

namespace mustache = kainjow::mustache;

// By file name. They are read once, however many pages are made.
const std::map<std::string, std::string>& template_files() {
    static const auto files = [] {
        std::map<std::string, std::string> found;
        for (const auto& entry : fs::directory_iterator(data_directory() / "templates")) {
            if (entry.is_regular_file()) {
                found.emplace(entry.path().filename(), read_file(entry.path()));
            }
        }
        return found;
    }();
    return files;
}

const std::string& template_file(const std::string& name) {
    const auto found = template_files().find(name);
    if (found == template_files().end()) {
        throw std::runtime_error(
            fmt::format("{} is missing", (data_directory() / "templates" / name).string()));
    }
    return found->second;
}

mustache::data data_of(const nlohmann::json& view) {
    if (view.is_object()) {
        mustache::data object;
        for (const auto& [key, value] : view.items()) {
            object[key] = data_of(value);
        }
        return object;
    }
    if (view.is_array()) {
        mustache::data list(mustache::data::type::list);
        for (const nlohmann::json& item : view) {
            list.push_back(data_of(item));
        }
        return list;
    }
    if (view.is_string()) {
        const auto& text = view.get_ref<const std::string&>();
        return text.empty() ? mustache::data(false) : mustache::data(text);
    }
    return view.is_number() ? mustache::data(view.dump()) : mustache::data(view == true);
}

struct Template {
    mustache::data source;
    mustache::mustache form;
};

// Threads share a template. Rendering changes it only if a partial is damaged, and that is refused here.
Template& parsed(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, Template> templates;
    const std::scoped_lock lock(mutex);
    if (!templates.contains(name)) {
        mustache::mustache form(template_file(name));
        if (!form.is_valid()) {
            throw std::runtime_error(
                fmt::format("the template {} is damaged: {}", name, form.error_message()));
        }
        form.set_custom_escape([plain = name.ends_with(".txt")](const std::string& text) {
            return plain ? printable(text) : html_escaped(text);
        });
        templates.emplace(name, Template{template_file(name), std::move(form)});
    }
    return templates.at(name);
}

// Finds partials among the files, and never in the view, whose text is untrusted.
class Context final : public mustache::context<std::string> {
public:
    using context::context;

    const mustache::data* get_partial(const std::string& name) const override {
        return &parsed(name.ends_with(".txt") ? name : name + ".html").source;
    }
};

void write_body(const Page& page, std::string_view body, std::ostream& out) {
    constexpr std::string_view opening = "<!--stream ";
    constexpr std::string_view closing = "-->";
    for (auto at = body.find(opening); at != std::string_view::npos; at = body.find(opening)) {
        out << body.substr(0, at);
        body.remove_prefix(at + opening.size());
        const std::size_t end = body.find(closing);
        page.streams.at(std::string(body.substr(0, end)))(out);
        body.remove_prefix(end + closing.size());
    }
    out << body;
}

}  // namespace

std::string render_template(const std::string& name, const nlohmann::json& view) {
    const mustache::data data = data_of(view);
    Context context(&data);
    return parsed(name).form.render(context);
}

void write_page(const Page& page, const nlohmann::json& view, std::ostream& out) {
    out << page_opening
        << render_template(
               "head.html",
               {{"title", page.title}, {"loads_scripts", page.loads_scripts}, {"has_forms", page.has_forms}})
        << "<style>\n"
        << template_file("style.css") << "</style>\n</head>\n<body>\n";
    write_body(page, render_template(page.body, view), out);
    for (const std::string& script : page.scripts) {
        out << "<script>\n" << template_file(script) << "</script>\n";
    }
    out << "</body>\n</html>\n";
}

std::string embed_json(const nlohmann::json& data) {
    return replace_all(data.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace), "<", "\\u003c");
}

std::string html_escaped(const std::string& text) {
    return mustache::html_escape(printable(text));
}

std::string url_escaped(std::string_view name) {
    std::string escaped;
    for (const unsigned char byte : name) {
        const bool plain =
            (byte < 0x80 && std::isalnum(byte) != 0) || byte == '-' || byte == '_' || byte == '.';
        escaped += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    return escaped;
}

std::string templates_digest() {
    std::string all;
    for (const auto& [name, text] : template_files()) {
        all += name + '\0' + text + '\0';
    }
    return sha256(all);
}

bool is_our_page(const fs::path& path) {
    std::string start(page_opening.size(), '\0');
    std::ifstream(path).read(start.data(), std::ssize(start));
    return start == page_opening;
}

}  // namespace arbiter
