// Marking by hand. A piece of work is an attempt that counts, so a team's is marked once.

#include <ranges>

#include "common/digest.hpp"
#include "common/text.hpp"
#include "harness/course/lateness.hpp"
#include "harness/report/page.hpp"
#include "harness/roster/cells.hpp"
#include "harness/serve/pages.hpp"
#include "harness/serve/work.hpp"

namespace arbiter {
namespace {

struct Piece {
    const Attempt* attempt = nullptr;
    std::string label;
    const Act* mark = nullptr;  // that holds for all who handed it in
    std::optional<double> score;
};

const TaskBrief& manual_task(const Views& views, const std::string& name) {
    const Briefs& tasks = views.state().setting.tasks;
    const auto task = std::ranges::find(tasks, name, &TaskBrief::name);
    if (task == tasks.end() || task->has_program) {
        throw not_found();
    }
    return *task;
}

std::string label_of(const Course& course, const Attempt& attempt, const TaskBrief& task) {
    return task.marking.is_anonymous ? "Work " + sha256(course.secret + attempt.key).substr(0, 6)
                                     : ids_of(course, attempt.members);
}

// By their labels.
std::vector<Piece> pieces_of(const Views& views, const TaskBrief& task) {
    std::map<std::int64_t, Piece> by_attempt;
    for (const auto& [key, person] : views.course().people) {
        if (const Attempt* attempt = person.has_left ? nullptr : which_counts(views.course(), key).attempt) {
            const Act* mark = views.mark_of(key, attempt, task.name);
            const auto [piece, is_new] = by_attempt.try_emplace(
                attempt->number, Piece{attempt, label_of(views.course(), *attempt, task), mark});
            piece->second.mark = piece->second.mark == mark ? mark : nullptr;
        }
    }
    std::vector<Piece> pieces;
    for (auto& [number, piece] : by_attempt) {
        piece.score = piece.mark != nullptr ? mark_from(*piece.mark, task).score : std::nullopt;
        pieces.push_back(std::move(piece));
    }
    std::ranges::sort(pieces, {}, &Piece::label);
    return pieces;
}

std::string address_of(const Call& call, std::int64_t attempt, const std::string& task) {
    return fmt::format("{}/attempts/{}/marking/{}", call.base, attempt, url_escaped(task));
}

// The task's comments so far, the commonest first.
Json earlier_comments(const Course& course, const std::string& task) {
    constexpr std::size_t most_offered = 30;
    std::map<std::string, int> uses;
    for (const Act& act : course.log) {
        if (act.kind == Act::Kind::mark && act.task == task) {
            for (const std::string& line : split(act.reason, '\n')) {
                --uses[line];
            }
            for (const LineNote& note : act.notes) {
                --uses[note.text];
            }
        }
    }
    uses.erase("");
    std::vector<std::pair<std::string, int>> order(uses.begin(), uses.end());
    std::ranges::stable_sort(order, {}, &std::pair<std::string, int>::second);
    Json comments = Json::array();
    for (const auto& [text, count] : order | std::views::take(most_offered)) {
        comments.push_back(text);
    }
    return comments;
}

Marking marking_in(const Call& call) {
    Marking marking{.comment = call.field("comment"), .after = parse_integer(call.field("after"))};
    const auto add_item = [&](const std::string& name, const std::optional<double>& points) {
        if (!points) {
            throw HttpError{400, fmt::format("The points for {} are not a number.", excerpt(name))};
        }
        marking.items[name] = *points;
    };
    const Json items = call.body.contains("items") ? call.body["items"] : Json::object();
    if (!items.is_object() || (call.is_api && !call.body.contains("items"))) {
        throw HttpError{400, "Give \"items\": each rubric item's name, and its points."};
    }
    for (const auto& [name, points] : items.items()) {
        add_item(name, points.is_number() ? std::optional(points.get<double>()) : std::nullopt);
    }
    for (const auto& [name, value] : call.request.fields) {
        const std::size_t colon = name.find(':', 5);
        if (name.starts_with("item:") && !trim(value).empty()) {
            add_item(name.substr(5), decimal_in(value));
        } else if (name.starts_with("note:") && colon != std::string::npos && !trim(value).empty()) {
            marking.notes.push_back({name.substr(colon + 1),
                                     static_cast<int>(parse_integer(name.substr(5, colon - 5)).value_or(0)),
                                     value});
        }
    }
    std::ranges::sort(marking.notes, {},
                      [](const LineNote& note) { return std::pair(note.file, note.line); });
    return marking;
}

// `draft` is what the marker sent, where it could not be saved.
HttpResponse marking_page(const Call& call, std::int64_t number, const std::string& name,
                          const std::optional<Marking>& draft = std::nullopt,
                          const std::string& objection = "") {
    Json view;
    std::vector<std::string> globs;
    std::vector<LineNote> notes;
    {
        const Views views(call.host());
        const Course& course = views.course();
        const TaskBrief& task = manual_task(views, name);
        const Attempt& attempt = course.attempts.at(number);
        const auto member = std::ranges::find(attempt.members, &attempt, [&](const std::string& key) {
            return which_counts(course, key).attempt;
        });
        const std::string& key = member != attempt.members.end() ? *member : attempt.members.front();
        const Act* last = course.latest(Act::Kind::mark, key, name);
        const Act* mark = views.mark_of(key, &attempt, name);
        const StaffMark made = mark != nullptr ? mark_from(*mark, task) : StaffMark();
        const std::string other = call.desk.claim(call.user.key, attempt.key + name);
        view = {{"task", name},
                {"address", url_escaped(name)},
                {"label", label_of(course, attempt, task)},
                {"attempt", number},
                {"counts", member != attempt.members.end()},
                {"after", last != nullptr ? last->number : 0},
                {"most", format_decimal(task.points, 6)},
                {"other", other.empty() ? "" : id_of(course, other)},
                {"objection", objection},
                {"is_for_other_work", last != mark},
                {"is_published", course.is_published()},
                {"comment", draft             ? draft->comment
                            : last != nullptr ? last->reason
                                              : ""},
                {"comments", earlier_comments(course, name)},
                {"scripts", {"source.js", "marking.js"}}};
        if (mark != nullptr) {
            view["marked"] = {{"by", id_of(course, mark->actor)},
                              {"time", course_time(course, mark->time)},
                              {"score", score_words(made.score, task.points)},
                              {"words", made.comment},
                              {"details", made.details}};
        }
        for (const RubricItem& item : task.marking.rubric) {
            const std::optional<double> share = last != nullptr ? share_of(*last, item) : std::nullopt;
            const std::string given =
                draft
                    ? (draft->items.contains(item.name) ? format_decimal(draft->items.at(item.name), 6) : "")
                : share ? format_decimal(*share * item.points + 0.0, 6)
                        : "";
            view["items"].push_back(
                {{"item", item.name},
                 {"points", format_decimal(item.points, 6)},
                 {"given", given},
                 {"digit", view["items"].size() < 9 ? std::to_string(view["items"].size() + 1) : ""}});
        }
        globs = task.files;
        notes = draft ? draft->notes : last != nullptr ? last->notes : notes;
    }
    view.update(OpenedWork(call, number).view(globs, notes));
    return call.page("serve_mark.html", std::move(view));
}

}  // namespace

HttpResponse show_marking(const Call& call) {
    Json view{{"pieces", Json::array()}, {"scripts", {"table.js"}}};
    {
        const Views views(call.host());
        const TaskBrief& task = manual_task(views, call.parts.front());
        const std::vector<Piece> pieces = pieces_of(views, task);
        for (const Piece& piece : pieces) {
            view["pieces"].push_back(
                {{"label", piece.label},
                 {"link", address_of(call, piece.attempt->number, task.name)},
                 {"score", score_words(piece.score, task.points)},
                 {"value", piece.score ? format_decimal(*piece.score, 2) : ""},
                 {"by", piece.mark != nullptr ? id_of(views.course(), piece.mark->actor) : ""},
                 {"why", piece.mark != nullptr && !piece.score ? mark_from(*piece.mark, task).comment : ""}});
        }
        view.update({{"task", task.name},
                     {"address", url_escaped(task.name)},
                     {"total", pieces.size()},
                     {"done", std::ranges::count_if(
                                  pieces, [](const Piece& piece) { return piece.score.has_value(); })}});
    }
    return call.page("serve_marking.html", std::move(view));
}

// The first after the one that the marker had, that is unmarked and that no other marker has open.
HttpResponse show_next_to_mark(const Call& call) {
    const Views views(call.host());
    const TaskBrief& task = manual_task(views, call.parts.front());
    std::vector<Piece> pieces = pieces_of(views, task);
    const auto last = std::ranges::find(pieces, parse_integer(call.field("from")).value_or(0),
                                        [](const Piece& piece) { return piece.attempt->number; });
    std::ranges::rotate(pieces, last == pieces.end() ? pieces.begin() : last + 1);
    bool is_all_marked = true;
    for (const Piece& piece : pieces) {
        is_all_marked = is_all_marked && piece.score;
        if (const std::string work = piece.attempt->key + task.name;
            !piece.score && call.desk.other_claimant(call.user.key, work).empty() &&
            call.desk.claim(call.user.key, work).empty()) {
            return redirect_to(address_of(call, piece.attempt->number, task.name));
        }
    }
    call.desk.claim(call.user.key, "");
    const std::string earlier = call.desk.take_notice(call.user.key);
    return call.done(
        std::string(trim(earlier + (is_all_marked ? " All is marked." : " Others have the rest open."))),
        call.at() + "/marking/" + url_escaped(task.name));
}

HttpResponse show_to_mark(const Call& call) {
    return marking_page(call, call.attempt, call.parts.back());
}

HttpResponse mark(const Call& call) {
    const Subject subject = subject_of(call);
    Marking marking = marking_in(call);
    const std::int64_t number = parse_integer(call.field("attempt")).value_or(0);
    const auto decide = [&](const State& state) {
        // A script need not say what it has seen, but one TA's does not replace another's mark unawares.
        const Act* last = state.course.latest(Act::Kind::mark, subject.key, subject.task);
        const Member* earlier = last != nullptr ? call.syllabus->find_staff(last->actor) : nullptr;
        if (!marking.after && call.user.role == Role::ta && earlier != nullptr && earlier->role == Role::ta &&
            earlier->key != call.user.key) {
            marking.after = 0;
        }
        if (!call.is_api && marking.items.empty()) {
            throw Refusal{Refusal::Kind::invalid,
                          "No item has points, so nothing was saved. To give none, type 0."};
        }
        return give_mark(state, subject, marking);
    };
    try {
        return call.act(
            decide, "The mark is saved.",
            fmt::format("{}/marking/{}/next?from={}", call.at(), url_escaped(subject.task), number));
    } catch (const Refusal& refusal) {
        if (call.is_api || number <= 0) {
            throw;
        }
        HttpResponse response = marking_page(call, number, subject.task, marking, refusal.message);
        response.status = refusal.kind == Refusal::Kind::conflict ? 409 : 400;
        return response;
    }
}

}  // namespace arbiter
