#include "harness/report/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <ctime>
#include <ostream>

namespace arbiter {
namespace {

la_ssize_t write_to_stream(archive* /*zip*/, void* stream, const void* bytes, std::size_t size) {
    static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes),
                                              static_cast<std::streamsize>(size));
    return static_cast<la_ssize_t>(size);
}

}  // namespace

ZipWriter::ZipWriter(std::ostream& out) : handle_(archive_write_new(), archive_write_free) {
    check(archive_write_set_format_zip(handle_.get()));
    check(archive_write_set_options(handle_.get(), "zip:compression-level=1"));
    check(archive_write_set_bytes_in_last_block(handle_.get(), 1));
    check(archive_write_open(handle_.get(), &out, nullptr, write_to_stream, nullptr));
}

void ZipWriter::add(const std::string& name, std::string_view content, bool executable) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    check(archive_write_header(handle_.get(), entry.get()));
    check(archive_write_data(handle_.get(), content.data(), content.size()));
}

void ZipWriter::finish() {
    check(archive_write_close(handle_.get()));
}

void ZipWriter::check(long status) {
    if (status < ARCHIVE_WARN) {
        const char* cause = archive_error_string(handle_.get());
        throw std::runtime_error(std::string("cannot write a zip file: ") +
                                 (cause != nullptr ? cause : "no cause given"));
    }
}

}  // namespace arbiter
