// Error reporting, and POSIX helpers for handling files safely.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

namespace epidemic {

/// Prints a one-line error, and exits with status 1.
[[noreturn]] inline void fail(std::string message) {
    for (char& c : message)
        if (static_cast<unsigned char>(c) < ' ') c = '?';
    std::fprintf(stderr, "%sepidemic: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", message.c_str());
    std::exit(1);
}

[[noreturn]] inline void cannot(const char* verb, const std::string& path, int error = errno) {
    fail(std::string("cannot ") + verb + " " + path + ": " + std::strerror(error));
}

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, CloseFile>;

inline File create(const std::string& path) {
    File file(std::fopen(path.c_str(), "w"));
    if (!file) cannot("write", path);
    return file;
}

inline bool flush(std::FILE* file) {
    return std::fflush(file) == 0 && std::ferror(file) == 0;
}

/// Creates a temporary file beside `prefix` and unlinks it, so that it vanishes with the process. Null on failure.
inline File scratch_file(const std::string& prefix) {
    std::string name = prefix + ".-XXXXXX";
    const int descriptor = mkstemp(name.data());
    if (descriptor < 0) return nullptr;
    unlink(name.c_str());
    return File(fdopen(descriptor, "w+"));
}

inline std::string folder_of(const std::string& path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string::npos ? "." : path.substr(0, slash + 1);
}

/// The canonical path. If the file does not exist yet, only its folder is resolved.
inline std::string resolved(const std::string& path) {
    char buffer[PATH_MAX];
    if (realpath(path.c_str(), buffer) != nullptr) return buffer;
    if (realpath(folder_of(path).c_str(), buffer) == nullptr) return path;
    return std::string(buffer) + "/" + path.substr(path.rfind('/') + 1);
}

/// Whether two paths name the same regular file. A device such as /dev/null does not count, since it can be shared.
inline bool same_file(const std::string& a, const std::string& b) {
    struct stat first {
    }, second{};
    if (stat(a.c_str(), &first) != 0 || stat(b.c_str(), &second) != 0) return resolved(a) == resolved(b);
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/// Fails now, without touching the file, rather than hours into a run.
inline void require_writable(const std::string& path) {
    struct stat status {};
    const bool exists = stat(path.c_str(), &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) cannot("write", path, EISDIR);
    if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT || !scratch_file(path)) cannot("write", path);
}

/// The same for `replace_file`, which must not put a file in the place of a device.
inline void require_replaceable(const std::string& path) {
    require_writable(path);
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) fail(path + " is not a regular file");
    if (!scratch_file(resolved(path))) cannot("write beside", path);
}

/// Renames a non-empty file to the first free name of PATH.old-1, PATH.old-2 and so on, and tells the user.
inline void set_aside(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || status.st_size == 0) return;
    const std::string target = resolved(path);
    std::string kept;
    for (int number = 1; kept.empty() || lstat(kept.c_str(), &status) == 0; ++number)
        kept = target + ".old-" + std::to_string(number);
    if (std::rename(target.c_str(), kept.c_str()) != 0) cannot("rename", path);
    std::fprintf(stderr, "epidemic: this run does not resume %s, which is kept as %s\n", path.c_str(), kept.c_str());
}

inline std::string partial_name(const std::string& path) {
    return resolved(path) + ".partial";
}

/// Calls `bool write(FILE*)` on a new file, which takes the place of `path` once it is whole and on the disk.
/// However the process ends, `path` is the old file or the new one.
void replace_file(const std::string& path, auto write) {
    const std::string target = resolved(path), partial = partial_name(path);
    unlink(partial.c_str());  // what a killed save left
    const File file(std::fopen(partial.c_str(), "wx"));
    if (!file) cannot("write", partial);
    if (!write(file.get()) || !flush(file.get()) || fsync(fileno(file.get())) != 0 ||
        std::rename(partial.c_str(), target.c_str()) != 0) {
        const int error = errno;
        unlink(partial.c_str());
        cannot("write", path, error);
    }
    // This makes the new name outlast a power cut, on the file systems that allow it.
    if (const File folder{std::fopen(folder_of(target).c_str(), "r")}) fsync(fileno(folder.get()));
}

}  // namespace epidemic
