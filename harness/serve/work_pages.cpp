#include "common/clutter.hpp"
#include "common/encoding.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/compile/contents.hpp"
#include "harness/course/lateness.hpp"
#include "harness/course/work.hpp"
#include "harness/host/finals.hpp"
#include "harness/intake/globs.hpp"
#include "harness/report/page.hpp"
#include "harness/run/folders.hpp"
#include "harness/serve/pages.hpp"
#include "harness/serve/work.hpp"
#include "harness/similarity/pair_view.hpp"

namespace arbiter {
namespace {

constexpr Bytes largest_shown = mebibyte;
constexpr std::size_t most_lines = 5'000;  // on one page

// By its first bytes, and only the kinds that cannot act as a page of ours.
std::string safe_type_of(std::string_view bytes) {
    for (const auto& [start, type] : {std::pair{"%PDF-", "application/pdf"},
                                      {"\x89PNG", "image/png"},
                                      {"\xFF\xD8\xFF", "image/jpeg"},
                                      {"GIF8", "image/gif"}}) {
        if (bytes.starts_with(start)) {
            return type;
        }
    }
    return "";
}

// Nothing for a file that is large, or is no text.
std::optional<std::vector<std::string>> lines_of(const Submission& submission, const std::string& name) {
    const fs::path path = submission.folder / name;
    const bool is_notebook = lower_extension(name) == ".ipynb";
    if (std::ranges::count(submission.files, name) == 0) {
        return std::vector<std::string>();
    }
    if (!is_notebook && static_cast<Bytes>(fs::file_size(path)) > largest_shown) {
        return std::nullopt;
    }
    const std::string bytes = read_file(path);
    const std::string text = is_notebook ? read_notebook(bytes).code : decode_text(bytes).text;
    std::vector<std::string> lines = split(text, '\n');
    lines.resize(lines.size() - (text.ends_with('\n') ? 1 : 0));
    return text.find('\0') == std::string::npos && safe_type_of(bytes).empty() && lines.size() <= most_lines
               ? std::optional(lines)
               : std::nullopt;
}

Json differences(const Submission& before, const Submission& after) {
    std::set<std::string> names(before.files.begin(), before.files.end());
    names.insert(after.files.begin(), after.files.end());
    Json files = Json::array();
    std::size_t shown = 0;
    for (const std::string& name : names) {
        const bool was = std::ranges::count(before.files, name) > 0;
        const bool is = std::ranges::count(after.files, name) > 0;
        if (was && is && read_file(before.folder / name) == read_file(after.folder / name)) {
            continue;
        }
        Json& file = files.emplace_back(Json{{"name", name},
                                             {"change", !was  ? "new"
                                                        : !is ? "gone"
                                                              : "changed"}});
        const auto old_lines = was && is && shown < 2 * most_lines ? lines_of(before, name) : std::nullopt;
        if (const auto new_lines = old_lines ? lines_of(after, name) : std::nullopt) {
            file["texts"] = embed_json(std::vector{*old_lines, *new_lines});
            shown += old_lines->size() + new_lines->size();
        }
    }
    return files;
}

}  // namespace

OpenedWork::OpenedWork(const Call& call, std::int64_t attempt) : attempt_(attempt) {
    if (attempt == 0) {
        return;
    }
    std::vector<Language> languages;
    std::vector<std::string> globs;
    {
        const Books::Reader state = call.host().read();
        languages = state->setting.languages;
        for (const TaskBrief& task : state->setting.tasks) {
            globs.insert(globs.end(), task.files.begin(), task.files.end());
        }
    }
    const Ledger ledger = Ledger::connect(call.host().folder());
    const std::scoped_lock lock(call.desk.unpacking);
    submission_ = copy_work(*ledger.tree(), {{.id = "work", .parts = {folder_of({.number = attempt})}}},
                            {folder_.path(), languages, globs})
                      .at(0);
}

Json OpenedWork::view(const std::vector<std::string>& globs, const std::vector<LineNote>& notes) const {
    Json files = Json::array();
    std::vector<std::string> names = submission_.files;
    std::erase_if(names, [&](const std::string& name) { return !is_picked_by(name, globs); });
    std::ranges::stable_partition(names,
                                  [](const std::string& name) { return lower_extension(name) == ".pdf"; });
    std::size_t shown = 0;
    for (const std::string& name : names) {
        const std::string type = safe_type_of(read_head(submission_.folder / name));
        const std::string extension = lower_extension(name) == ".ipynb" ? ".py" : lower_extension(name);
        Json& file = files.emplace_back(
            Json{{"name", name},
                 {"address", fmt::format("/attempts/{}/file?name={}", attempt_, url_escaped(name))},
                 {"is_pdf", type == "application/pdf"},
                 {"is_image", type.starts_with("image/")},
                 {"language", extension.substr(extension.empty() ? 0 : 1)}});
        const auto lines = shown < most_lines ? lines_of(submission_, name) : std::nullopt;
        for (const std::string& line : lines.value_or(std::vector<std::string>())) {
            const int number = static_cast<int>(file["lines"].size()) + 1;
            const auto note = std::ranges::find_if(
                notes, [&](const LineNote& each) { return each.file == name && each.line == number; });
            file["lines"].push_back(
                {{"line", number}, {"text", line}, {"note", note != notes.end() ? note->text : ""}});
            ++shown;
        }
        file["has_lines"] = file.contains("lines");
    }
    return {{"files", files}, {"problem", submission_.problem}};
}

Subject subject_of(const Call& call) {
    Subject subject{.task = call.field("task")};
    std::int64_t number = parse_integer(call.field("attempt")).value_or(-1);
    std::vector<std::string> globs;
    {
        subject.key = call.field("student").empty() && number > 0 ? "" : call.student(call.field("student"));
        const Books::Reader state = call.host().read();
        const Course& course = state->course;
        globs = task_named(state.state, subject.task).files;
        const auto counts = [&](const std::string& key) {
            return !course.people.at(key).has_left && which_counts(course, key).attempt->number == number;
        };
        if (number > 0 && !course.attempts.contains(number)) {
            throw HttpError{400, "There is no such attempt."};
        }
        if (subject.key.empty()) {
            const std::vector<std::string>& members = course.attempts.at(number).members;
            const auto member = std::ranges::find_if(members, counts);
            subject.key = member != members.end() ? *member : members.front();
        }
        const Attempt* attempt = number < 0    ? which_counts(course, subject.key).attempt
                                 : number == 0 ? nullptr
                                               : &course.attempts.at(number);
        subject.attempt = attempt != nullptr ? attempt->key : "";
        number = attempt != nullptr ? attempt->number : 0;
    }
    subject.work = digest_of_files(OpenedWork(call, number).submission(), globs);
    return subject;
}

HttpResponse show_files(const Call& call) {
    const OpenedWork work(call, call.attempt);
    Json view = work.view({});
    std::int64_t previous = 0;
    {
        const Views views(call.host());
        const Attempt& attempt = views.course().attempts.at(call.attempt);
        const std::vector<std::int64_t>& own = views.course().attempts_of(attempt.sender);
        previous = own.front() == attempt.number ? 0 : std::ranges::find(own, attempt.number)[-1];
        view.update(views.summary(attempt, attempt.sender));
        view["student"] = url_escaped(id_of(views.course(), attempt.sender));
    }
    if (previous != 0) {
        view["difference"] = {
            {"changed", differences(OpenedWork(call, previous).submission(), work.submission())}};
    }
    view["scripts"] = {"source.js"};
    return call.page("serve_work.html", std::move(view));
}

HttpResponse send_file(const Call& call) {
    const OpenedWork work(call, call.attempt);
    const std::string name = call.field("name");
    if (std::ranges::count(work.submission().files, name) == 0) {
        throw not_found();
    }
    std::string bytes = read_file(work.submission().folder / name);
    const std::string type = safe_type_of(bytes);
    // A browser's reader of PDFs is kept apart from the site already, and will not work in a sandbox.
    return {
        200,
        type.empty() ? "application/octet-stream" : type,
        std::move(bytes),
        {{"Content-Disposition",
          fmt::format("{}; filename*=UTF-8''{}", type.empty() ? "attachment" : "inline",
                      url_escaped(fs::path(name).filename().string()))},
         {"Content-Security-Policy", type == "application/pdf" ? "script-src 'none'; frame-ancestors 'self'"
                                                               : "sandbox; default-src 'none'"}}};
}

HttpResponse show_pairs(const Call& call) {
    const std::string stored = load_fact(call.host().board(), alike_fact);
    Json view{{"is_made", !stored.empty()}, {"pairs", Json::array()}, {"scripts", {"table.js"}}};
    for (const AlikePair& pair :
         stored.empty() ? std::vector<AlikePair>() : from_json_text<std::vector<AlikePair>>(stored)) {
        view["pairs"].push_back(
            {{"task", pair.task},
             {"one", pair.one},
             {"another", pair.another},
             {"percent", format_decimal(100 * pair.share, 0)},
             {"address", join(mapped(std::array{pair.task, pair.one, pair.another}, url_escaped), "/")}});
    }
    if (const Books::Reader state = call.host().read(); !stored.empty()) {
        view["time"] = course_time(state->course, state->finals.time);
    }
    return call.page("serve_pairs.html", std::move(view));
}

HttpResponse show_pair(const Call& call) {
    const std::string stored = load_fact(call.host().board(), alike_fact);
    const fs::path sources = call.host().folder() / finals_folder / sources_folder;
    for (const AlikePair& pair :
         stored.empty() ? std::vector<AlikePair>() : from_json_text<std::vector<AlikePair>>(stored)) {
        if (call.parts == std::vector{pair.task, pair.one, pair.another} && fs::exists(sources / pair.one) &&
            fs::exists(sources / pair.another)) {
            Json view = pair_view(pair, sources / pair.one, sources / pair.another);
            view["is_open"] = true;
            return call.page("serve_pair.html", std::move(view));
        }
    }
    throw not_found();
}

}  // namespace arbiter
