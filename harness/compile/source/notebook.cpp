#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "harness/compile/source/outline.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {

Notebook read_notebook(const std::string& text) try {
    using Json = nlohmann::json;
    const Json whole = Json::parse(text);
    if (!lower_case(whole.value("/metadata/kernelspec/language"_json_pointer, "python"))
             .starts_with("python")) {
        return {};
    }
    Notebook notebook;
    std::vector<std::string> cells;
    for (const Json& cell : whole.at("cells")) {
        if (cell.at("cell_type") != "code") {
            continue;
        }
        const Json& source = cell.at("source");
        const std::string& code =
            cells.emplace_back(source.is_string() ? source.get<std::string>()
                                                  : join(source.get<std::vector<std::string>>(), ""));
        const std::string_view trimmed = trim(code);
        const std::size_t end = std::min(trimmed.find('\n'), trimmed.size());
        const std::vector<std::string> magic = split_words(trimmed.substr(0, end));
        if (!trimmed.starts_with("%%") ||
            is_one_of(magic[0], {"%%time", "%%timeit", "%%capture", "%%prun"})) {
            notebook.code += code + "\n";
        } else if (is_one_of(magic[0], {"%%writefile", "%%file"})) {
            const std::string name =
                fs::path(replace_all(replace_all(magic.back(), "\"", ""), "'", "")).filename();
            if (name.ends_with(".py") && !name.starts_with('.')) {
                std::string& module = notebook.modules[name];
                const bool appends = magic.size() > 2 && is_one_of(magic[1], {"-a", "--append"});
                module = (appends ? module : "") +
                         std::string(trimmed.substr(std::min(end + 1, trimmed.size()))) + "\n";
            }
        }
    }
    notebook.cells = Json(cells).dump();
    return notebook;
} catch (const nlohmann::json::exception&) {
    return {};
}

}  // namespace arbiter
