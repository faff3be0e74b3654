#pragma once

#include "common/files.hpp"
// Pages, from the Mustache templates in data_directory()/"templates".
//
// A view is JSON. `{{name}}` is made printable and escaped; null, false, "" and [] are false in a section;
// `{{>name}}` includes name.html, and `{{>name.txt}}` that file. Only what embed_json returns may go in
// `{{{name}}}`.

#include <functional>
#include <iosfwd>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "referee/protocol/record.hpp"

namespace arbiter {

struct Page {
    std::string title;
    std::string body;                  // a template: "student.html"
    std::vector<std::string> scripts;  // put in the page, in order: "replay.js"
    // For what is too long to hold in memory: each writes its HTML where the body has `<!--stream NAME-->`.
    std::map<std::string, std::function<void(std::ostream&)>> streams;
    bool loads_scripts = false;  // from files beside it
    bool has_forms = false;
};

// Every page begins with this, which tells our files from those that staff have added.
inline constexpr std::string_view page_opening = "<!doctype html>\n<!-- Made by Arbiter from run.db. -->\n";

// One self-contained file: the stylesheet and the scripts are inlined.
void write_page(const Page& page, const nlohmann::json& view, std::ostream& out);

// One template alone. A ".txt" one is not escaped, but still printable.
std::string render_template(const std::string& name, const nlohmann::json& view);

// JSON in ASCII that cannot end the <script type="application/json"> that holds it.
std::string embed_json(const nlohmann::json& data);

// As `{{name}}` has it.
std::string html_escaped(const std::string& text);

// A file's name as part of a link.
std::string url_escaped(std::string_view name);

// Changes when any template does.
std::string templates_digest();

// What templates/replay.js needs to step through a game. It knows no game's rules, only how to draw.
// `player` and `opponent` are the names to show, such as "You". Null where `game` is null, or cannot replay
// the record. Put embed_json of it in a view as "replay", and `{{>replay}}` in the template.
// The names are by entrant. Any further entrants take the last, with their seats.
nlohmann::json replay_data(const Game* game, const GameRecord& record, const std::vector<std::string>& names);

bool is_our_page(const fs::path& path);

}  // namespace arbiter
