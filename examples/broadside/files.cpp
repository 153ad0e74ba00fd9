#include "files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace broadside {

Problem read_into(const char* path, std::span<std::byte>& bytes) {
    const int descriptor = open(path, O_RDONLY);
    if (descriptor < 0) return {path, std::strerror(errno)};
    std::size_t size = 0;
    ssize_t part = 0;
    while ((part = read(descriptor, bytes.data() + size, bytes.size() - size)) > 0)
        size += static_cast<std::size_t>(part);
    const Problem problem = part < 0 ? Problem{path, std::strerror(errno)} : Problem{};
    close(descriptor);
    bytes = bytes.first(size);
    return problem;
}

Problem read_all(const char* path, std::vector<std::byte>& bytes) {
    struct stat facts {};
    if (stat(path, &facts) != 0) return {path, std::strerror(errno)};
    if (facts.st_size > off_t{largest_file}) return {path, "it is larger than 256 MiB"};
    bytes.resize(static_cast<std::size_t>(facts.st_size));
    std::span<std::byte> filled = bytes;
    const Problem problem = read_into(path, filled);
    bytes.resize(filled.size());
    return problem;
}

NewFile::NewFile(const char* path) : path_(path) {
    follow_links();
    if (error_ != 0) return;
    struct stat old {};
    if (stat(target_, &old) != 0) open_draft(0666);
    else if (!S_ISREG(old.st_mode)) error_ = S_ISDIR(old.st_mode) ? EISDIR : EEXIST;
    else if ((old.st_mode & 0222) == 0) error_ = EACCES;  // `access` lets root write to anything
    else if (access(target_, W_OK) != 0) error_ = errno;
    else {
        open_draft(old.st_mode & 0777);
        if (error_ == 0) fchmod(descriptor_, old.st_mode & 0777);  // undoes the umask, if the file system has modes
    }
}

NewFile::~NewFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (owns_draft_) unlink(draft_);
}

bool NewFile::write(std::span<const std::byte> bytes) {
    for (const std::byte next : bytes) {
        if (buffered_ == sizeof buffer_) flush();
        buffer_[buffered_++] = next;
    }
    size_ += bytes.size();
    return error_ == 0;
}

Problem NewFile::problem() const {
    return error_ != 0 ? Problem{path_, std::strerror(error_)} : Problem{};
}

Problem NewFile::commit() {
    flush();
    if (error_ == 0) check(fsync(descriptor_) == 0 && std::rename(draft_, target_) == 0);
    if (error_ == 0) owns_draft_ = false;
    return problem();
}

Problem NewFile::keep_draft() {
    if (!owns_draft_) return problem();
    owns_draft_ = false;
    char cause[200];
    std::snprintf(cause, sizeof cause, "%s; what was written is kept under this name", std::strerror(error_));
    return {draft_, cause};
}

bool NewFile::flush() {
    for (std::size_t done = 0; error_ == 0 && done < buffered_;) {
        const ssize_t part = ::write(descriptor_, buffer_ + done, buffered_ - done);
        check(part >= 0);
        done += static_cast<std::size_t>(part);
    }
    buffered_ = 0;
    return error_ == 0;
}

// Unlike `realpath`, this follows a link to a file that is not there yet.
void NewFile::follow_links() {
    char next[sizeof target_];
    std::size_t size = std::strlen(path_);
    const char* name = path_;
    for (int links = 0; links <= 40; ++links) {
        const char* slash = name[0] == '/' ? nullptr : std::strrchr(target_, '/');
        const std::size_t folder = slash != nullptr ? static_cast<std::size_t>(slash + 1 - target_) : 0;
        if (folder + size >= sizeof target_) {
            error_ = ENAMETOOLONG;
            return;
        }
        std::memcpy(target_ + folder, name, size);
        target_[folder + size] = '\0';
        const ssize_t length = readlink(target_, next, sizeof next);
        if (length <= 0) return;
        name = next;
        size = static_cast<std::size_t>(length);
    }
    error_ = ELOOP;
}

// It never reuses a name, since that file may be a draft that `keep_draft` left.
void NewFile::open_draft(unsigned mode) {
    for (int number = 1; !owns_draft_ && error_ == 0; ++number) {
        if (std::snprintf(draft_, sizeof draft_, "%s.%d.new", target_, number) >= int{sizeof draft_}) {
            error_ = ENAMETOOLONG;
            return;
        }
        descriptor_ = open(draft_, O_WRONLY | O_CREAT | O_EXCL, mode);
        owns_draft_ = descriptor_ >= 0;
        check(owns_draft_ || errno == EEXIST);
    }
}

void NewFile::check(bool succeeded) {
    if (!succeeded) error_ = errno;
}

}  // namespace broadside
