// As calls.py, for the libraries of C and C++.
#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace fs = std::filesystem;

std::ostringstream results;

#define SHOW(call) results << #call << " -> " << (call) << '\n'

struct stat facts(const fs::path& path) {
    struct stat found{};
    stat(path.c_str(), &found);
    return found;
}

void use(const fs::path& d) {
    const fs::path f = d / "f";
    const fs::path g = d / "g";
    const utimbuf seconds{5, 6};
    const timeval micros[] = {{7, 0}, {8, 0}};
    SHOW(fs::create_directories(d / "a/b"));
    SHOW(static_cast<bool>(std::ofstream(f) << "text"));
    SHOW((fs::permissions(f, fs::perms{0640}), facts(f).st_mode));
    SHOW((fs::copy_file(f, g), facts(g).st_mode));
    SHOW((utime(f.c_str(), &seconds), facts(f).st_mtime));
    SHOW((utimes(f.c_str(), micros), facts(f).st_mtime));
    SHOW((fs::last_write_time(g, fs::last_write_time(f)), facts(g).st_mtime));
    SHOW((fs::resize_file(g, 2), fs::file_size(g)));
    SHOW((fs::create_symlink("f", d / "link"), fs::canonical(d / "link").filename()));
    SHOW((fs::rename(g, d / "a/g"), fs::exists(g)));
    SHOW((fs::copy(d / "a", d / "copy", fs::copy_options::recursive), fs::file_size(d / "copy/g")));
    SHOW(std::distance(fs::recursive_directory_iterator(d), {}));
    SHOW(fs::remove_all(d));
}

int main() {
    umask(022);
    const fs::path home = fs::current_path();
    char name[] = "/tmp/UNIQUEXXXXXX";
    SHOW(mkstemp(name) > 0 && unlink(name) == 0);
    SHOW(std::string(name).rfind("/tmp/", 0));
    SHOW(std::tmpfile() != nullptr);
    SHOW(fs::is_directory(fs::temp_directory_path()));
    SHOW(getenv("USER") != nullptr && getenv("HOME") != nullptr);
    SHOW(getpwuid(getuid()) != nullptr);
    use(home / "work");
    SHOW(chdir("/tmp"));
    SHOW(chdir("/"));
    SHOW(access("/tmp", W_OK));
    use("/tmp/UNIQUE");

    std::ostringstream expected;
    if (!(expected << std::ifstream(home / "expected.txt").rdbuf())) {
        std::cout << results.str();
        return 0;
    }
    if (expected.str() != results.str()) {
        std::cerr << results.str();
        return 1;
    }
    for (std::string word; std::cin >> word;) {
        if (word == "turn") {
            std::cout << 3 << std::endl;
        }
    }
}
