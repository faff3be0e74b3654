#include "harness/prepare/engine.hpp"

#include "common/digest.hpp"
#include "common/text.hpp"
#include "harness/config/engines.hpp"
#include "harness/prepare/staff_program.hpp"

namespace arbiter {
namespace {

// The course's copy is laid out as students have it, however deep in the support it lies. It has a blank of
// the file that they write, which must not take the place of theirs.
void lay_out_course(const Task& task, const YamlNode& shipped, Files& support) {
    const std::string& sign = shipped.at("course_has").text();
    std::optional<fs::path> top;
    for (const auto& [name, bytes] : support) {
        if (fs::path(name).filename() == sign && (!top || name.size() < (*top / sign).string().size())) {
            top = fs::path(name).parent_path();
        }
    }
    if (!top) {
        task.source->at("engine").fail(
            "{} runs your own copy of the course's code; give its folder, which has {}, as \"support\"",
            task.engine()->shipped, sign);
    }
    const std::vector<std::string> kinds = shipped.at("course_uses").texts();
    std::vector<std::string> students = shipped.at("students_write").texts();
    std::ranges::copy(task.files, std::back_inserter(students));
    for (auto& [name, bytes] : std::exchange(support, {})) {
        const std::string own =
            name.starts_with((*top / "").string()) ? name.substr((*top / "").string().size()) : name;
        const bool is_used = (own == name && !top->empty()) ||
                             std::ranges::count(kinds, fs::path(own).extension().string()) > 0;
        if (is_used && std::ranges::count(students, own) + std::ranges::count(students, "/" + own) == 0) {
            support[own] = std::move(bytes);
        }
    }
}

}  // namespace

void prepare_engine(Task& task, const Config& config, Preparation& preparation) {
    auto& played = std::get<GameTask>(task.kind);
    EngineSpec& engine = played.game.engine.value();
    if (const YamlNode shipped = shipped_engine(task); shipped.find("course_has") != nullptr) {
        lay_out_course(task, shipped, played.support);
    }
    const ConfigMap map = task.source->map("engine");
    const fs::path path = engine.shipped.empty() ? preparation.input(map.at("program"))
                                                 : engines_folder() / engine.shipped / "engine.py";
    Bundle bundle =
        map.at("program").blame([&] { return build_staff_program(path, config, preparation.inputs); });
    Files more = played.support;
    more["arbiter.py"] = read_file(engines_folder() / "arbiter.py");
    for (auto& [name, bytes] : more) {
        bundle.digest = sha256(bundle.digest + name + sha256(bytes));
        if (bundle.files.try_emplace(name, std::move(bytes)).second && !name.ends_with(".py")) {
            bundle.program.data_files.push_back(name);
        }
    }
    engine.program = std::move(bundle);
}

}  // namespace arbiter
