#pragma once

#include <string>

namespace arbiter {

// Whether a file or folder of this name is hidden, or is left by an editor, an IDE or a file manager.
bool is_clutter(const std::string& name);

// Whether the file is written for people, so that it is neither a program nor a program's data.
bool is_document(const std::string& file);

// ".py" for "ADA.PY".
std::string lower_extension(const std::string& name);

// Beside a pyvenv.cfg, these are the virtual environment's. The student's project may lie there too.
bool is_part_of_venv(const std::string& name);

// Whether source has this name in quotes, alone or as a part of a path.
bool has_quoted(std::string_view source, const std::string& name);

}  // namespace arbiter
