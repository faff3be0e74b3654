#pragma once

#include <nlohmann/json_fwd.hpp>

#include "common/files.hpp"
#include "harness/similarity/similarity.hpp"

namespace arbiter {

// What the template alike_pair.html shows. The folders are those of the two cleaned copies. Throws InputError
// if a file of a passage is gone.
nlohmann::json pair_view(const AlikePair& pair, const fs::path& one_folder, const fs::path& another_folder);

}  // namespace arbiter
