#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "harness/compile/source/outline.hpp"

namespace arbiter {
namespace {

std::string without_magics(const std::string& cell) {
    std::string code;
    std::int64_t open_brackets = 0;
    for (const std::string& line : split(cell, '\n')) {
        const std::string_view text = trim(line);
        if (text.starts_with("%%")) {
            const std::string magic = split_words(text).front();
            // After any other, the cell is not Python.
            if (!magic.starts_with("%%time") && magic != "%%capture" && magic != "%%writefile" &&
                magic != "%%file") {
                return "";
            }
        } else if (open_brackets <= 0 && !code.ends_with("\\\n") &&
                   (text.starts_with('%') || text.starts_with('!'))) {
            const std::string_view timed = text.starts_with("%time ") ? trim(text.substr(5)) : "pass";
            code += line.substr(0, text.data() - line.data()) + std::string(timed) + "\n";
        } else {
            for (const char letter : text.substr(0, text.find('#'))) {
                open_brackets += letter == '(' || letter == '[' ? 1 : letter == ')' || letter == ']' ? -1 : 0;
            }
            code += line + "\n";
        }
    }
    return code;
}

}  // namespace

std::string code_of_notebook(const std::string& text) try {
    using Json = nlohmann::json;
    const Json notebook = Json::parse(text);
    if (lower_case(notebook.value("/metadata/kernelspec/language"_json_pointer, "python")) != "python") {
        return "";
    }
    std::string code;
    for (const Json& cell : notebook.at("cells")) {
        if (cell.at("cell_type") == "code") {
            const Json& source = cell.at("source");
            code += without_magics(source.is_string() ? source.get<std::string>()
                                                      : join(source.get<std::vector<std::string>>(), ""));
        }
    }
    return code;
} catch (const nlohmann::json::exception&) {
    return "";
}

}  // namespace arbiter
