#include "harness/config/interfaces.hpp"

#include "common/clutter.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"

namespace arbiter {

const std::vector<ShippedInterface>& shipped_interfaces() {
    static const std::vector<ShippedInterface> all = [] {
        std::vector<ShippedInterface> found;
        for (const fs::directory_entry& folder :
             fs::directory_iterator(data_directory() / "kits/interfaces")) {
            const YamlNode entry = load_yaml(folder.path() / "interface.yaml");
            Glue glue{.is_driver = fs::exists(folder.path() / "driver.py"), .files = read_files(folder)};
            glue.files.erase("interface.yaml");
            glue.main = glue.is_driver ? "driver.py" : "adapter.py";
            glue.tell = entry.find("tell") != nullptr ? parse_tell(entry.at("tell").texts()) : Tell();
            if (const YamlNode* setup = entry.find("setup")) {
                glue.setup = setup->duration();
            }
            found.push_back({folder.path().filename(), entry, glue});
        }
        std::ranges::sort(found, {}, &ShippedInterface::name);
        return found;
    }();
    return all;
}

ConfigKeys interface_keys() {
    using enum KeyType;
    std::vector<std::string> names{"protocol", "moveun", "csc421"};
    std::ranges::copy(mapped(shipped_interfaces(), &ShippedInterface::name), std::back_inserter(names));
    return {choice_key("interface", "By default it is detected", names),
            {"adapter", text, "The program that runs, built with the student's files"},
            {"driver", text, "A program that starts the student's, and translates"},
            {"support", texts, "Files that are put beside the student's, in place of their own copies"},
            {"cannot", texts, "What the adapter or driver cannot take: " + join(abilities, ", ")},
            {"function", text, "The student's function or class, in a Python framework"}};
}

std::string read_interface(const ConfigMap& map) {
    for (const std::string kind : {"adapter", "driver"}) {
        if (map.find(kind) != nullptr) {
            map.refuse({"interface", kind == "adapter" ? "driver" : "adapter"}, "does not go with " + kind);
            return kind;
        }
    }
    map.refuse({"cannot"}, "is only for an adapter or a driver");
    return map.get<std::string>("interface");
}

Files read_files(const fs::path& path) {
    constexpr Bytes most = 64 * mebibyte;
    Files files;
    Bytes size = 0;
    const auto add = [&](const fs::path& file, const fs::path& name) {
        size += static_cast<Bytes>(fs::file_size(file)) + 4 * kibibyte;
        if (size > most) {
            throw InputError("{} holds more than {}", printable(path.string()), format_bytes(most));
        }
        files[name] = read_file(file);
    };
    if (!fs::is_directory(path)) {
        add(path, path.filename());
        return files;
    }
    for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
        if (is_clutter(entry->path().filename())) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
            add(*entry, entry->path().lexically_relative(path));
        }
    }
    return files;
}

}  // namespace arbiter
