#include <fmt/core.h>

#include "common/text.hpp"
#include "games/registry.hpp"
#include "harness/cli/command.hpp"
#include "harness/report/formats.hpp"

namespace arbiter {
namespace {

constexpr std::string_view manual_template = R"(.TH ARBITER 1 "" "Arbiter {}"
.SH NAME
arbiter \- grade game-playing programs, and run tournaments between them
.SH SYNOPSIS
.B arbiter
.I COMMAND
.RI [ arguments ]
.SH DESCRIPTION
Arbiter builds each submission of a class, plays it in a sandbox against reference players or other
submissions, and writes scores, feedback and standings. A run is kept in one folder, and the same
command resumes it.
.SH COMMANDS
{}.SH EXIT STATUS
.TP
0
The work is done, whatever the grades.
.TP
1
check or verify found a failure.
.TP
2
Bad usage, config or input; nothing was run.
.TP
3
A judge error, or a failure of the machine.
.TP
130
Interrupted.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Is always honoured: Arbiter prints no colours.
.TP
.B TMPDIR
Where scratch folders are made, unless the sandbox has namespaces.
.SH SEE ALSO
.BR "arbiter\-referee \-\-help" ,
.BR "arbiter\-player \-\-help" ,
and the manual in share/doc/arbiter of the installation.
)";

constexpr std::string_view completion_template = R"(_arbiter() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} choices=
    if ((COMP_CWORD == 1)); then
        choices="{commands} --help --version"
    elif [[ $word == -* ]]; then
        case ${{COMP_WORDS[1]}} in
{flags}        esac
    else
        case ${{COMP_WORDS[1]}}:$before in
            report:--format) choices="{formats}" ;;
            rate:--format) choices="text json csv" ;;
            *:--sandbox) choices="auto namespaces landlock user none" ;;
            *:--executor) choices="local slurm" ;;
            play:play | init:init) choices="{games}" ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}}
complete -o default -F _arbiter arbiter
)";

std::string roff(const std::string& text) {
    return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

}  // namespace

std::string manual_page(const std::vector<Subcommand>& commands, std::string_view version) {
    std::string sections;
    for (const Subcommand& command : commands) {
        sections += fmt::format(".SS arbiter {} {}\n{}.\n", command.name, roff(join(command.operands, " ")),
                                roff(command.summary));
        for (const Option& option : command.options) {
            sections += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff("--" + option.name),
                                    roff(option.value), roff(option.help));
        }
        sections += fmt::format(".PP\n.EX\n{}\n.EE\n", roff(command.example));
    }
    return fmt::format(manual_template, version, sections);
}

std::string bash_completion(const std::vector<Subcommand>& commands) {
    std::vector<std::string> names;
    std::string flags;
    for (const Subcommand& command : commands) {
        names.push_back(command.name);
        flags += fmt::format("            {}) choices=\"", command.name);
        for (const Option& option : command.options) {
            flags += fmt::format("--{} ", option.name);
        }
        flags += "--help\" ;;\n";
    }
    return fmt::format(completion_template, fmt::arg("commands", join(names, " ")), fmt::arg("flags", flags),
                       fmt::arg("formats", join(format_names(), " ")),
                       fmt::arg("games", join(every_game_name(), " ")));
}

}  // namespace arbiter
