#pragma once

#include <string>

namespace arbiter {

// GitHub's Markdown, with its tables. HTML in it stays text, and a link cannot run a script.
std::string html_of_markdown(const std::string& text);

}  // namespace arbiter
