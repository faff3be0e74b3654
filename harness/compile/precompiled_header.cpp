#include "harness/compile/precompiled_header.hpp"

#include <algorithm>

#include "referee/process/child.hpp"

namespace arbiter {
namespace {

// Precompiling costs about as much as this many builds without it.
constexpr int break_even_builds = 3;

bool begins_with_the_header(const Recipe& recipe) {
    const auto main = recipe.texts.find(recipe.main);
    if (recipe.language->name != "cpp" || recipe.language->build.size() != 1 || !recipe.wrapper.empty() ||
        !recipe.flags.empty() || main == recipe.texts.end()) {
        return false;
    }
    const std::string& text = main->second;
    const std::size_t directive = text.find('#');
    return directive != std::string::npos &&
           text.find("<bits/stdc++.h>", directive) < text.find('\n', directive);
}

}  // namespace

PrecompiledHeader::~PrecompiledHeader() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

bool PrecompiledHeader::compile(const Recipe& recipe, const Toolchain& toolchain) const {
    const fs::path header = folder_ / "bits" / "stdc++.h";
    const fs::path compiled = folder_ / "bits" / "stdc++.h.gch";
    fs::create_directories(header.parent_path());
    // A second #include looks for the header beside its compiled form.
    write_file(header, "#include_next <bits/stdc++.h>\n");
    const Recipe alone{.language = recipe.language, .compiled = {"-c", "-x", "c++-header", header}};
    Command command = make_build_job(alone, toolchain, {}).commands.front();
    std::ranges::replace(command, kit_folder + "/player", compiled.string());
    if (!run_tool(command).succeeded || !fs::exists(compiled)) {
        return false;
    }
    for (const fs::path& path : {folder_, header.parent_path(), header, compiled}) {
        fs::permissions(path, fs::perms{0755});
    }
    return true;
}

void PrecompiledHeader::add_to(BuildJob& job, const Recipe& recipe, const Toolchain& toolchain) {
    if (!begins_with_the_header(recipe)) {
        return;
    }
    if (++uses_ == break_even_builds) {
        try {
            ready_ = compile(recipe, toolchain);
        } catch (const std::runtime_error&) {
            return;  // builds are then only slower
        }
    }
    if (ready_) {
        job.commands.front().push_back("-I" + folder_.string());
        job.runtime.readable.push_back(folder_);
    }
}

}  // namespace arbiter
