#pragma once

// The interfaces that are shipped as data, each a folder of kits/interfaces. See
// docs/reference/frameworks.md.

#include "common/config_keys.hpp"
#include "common/files.hpp"
#include "harness/assignment/glue.hpp"

namespace arbiter {

struct ShippedInterface {
    std::string name;
    YamlNode entry;  // its interface.yaml
    Glue glue;
};

const std::vector<ShippedInterface>& shipped_interfaces();

// `interface`, `adapter`, `driver`, `support`, `cannot` and `function`, for a task or a staff player.
ConfigKeys interface_keys();
// "adapter" or "driver" for glue of the instructor's own; empty where the interface is to be detected.
std::string read_interface(const ConfigMap& map);

// A file under its own name, or all below a folder under their paths from it.
Files read_files(const fs::path& path);

}  // namespace arbiter
