// Helpers that read an object's members by key, and report duplicate and unknown keys.
// Needs: nlohmann_json
#pragma once

#include "document.hpp"

namespace sloop::detail::json {

/// A name from the file in quotes, cut short so that the rest of a message still fits.
inline std::string quoted(std::string_view name) {
    std::size_t size = std::min<std::size_t>(name.size(), 48);
    while (size < name.size() && size > 0 && (name[size] & 0xc0) == 0x80) --size;
    std::string shown(name.substr(0, size));
    std::replace(shown.begin(), shown.end(), '\0', '?');
    return '"' + shown + (size < name.size() ? "...\"" : "\"");
}

/// Suggests a correction for a misspelt name: of the names that it is called with, the one at the least edit distance.
class Nearest {
public:
    explicit Nearest(std::string_view misspelt) noexcept : misspelt_(misspelt.substr(0, longest)) {}

    void operator()(std::string_view name) noexcept {
        std::size_t edits[longest + 1];
        for (std::size_t j = 0; j <= misspelt_.size(); ++j) edits[j] = j;
        for (const char letter : name.substr(0, longest)) {
            std::size_t diagonal = edits[0]++;
            for (std::size_t j = 1; j <= misspelt_.size(); ++j) {
                const std::size_t changed = diagonal + ((letter | 0x20) == (misspelt_[j - 1] | 0x20) ? 0 : 1);
                diagonal = std::exchange(edits[j], (std::min)({changed, edits[j] + 1, edits[j - 1] + 1}));
            }
        }
        if (edits[misspelt_.size()] >= fewest_) return;
        fewest_ = edits[misspelt_.size()];
        best_ = name;
    }

    /// The suggestion, to append to a message. It is empty if there were no names.
    [[nodiscard]] std::string hint() const { return fewest_ == none ? "" : "; the nearest is " + quoted(best_); }

private:
    static constexpr std::size_t longest = 64;

    std::string_view misspelt_;
    std::string_view best_;
    std::size_t fewest_ = none;
};

inline bool expect(const Document& document, const Node& node, NodeType type) {
    static constexpr const char* names[] = {"null", "true or false", "a number", "a string", "an array", "an object"};
    return node.type == type || document.fail(node, Error::mismatch, "expected ", names[static_cast<int>(type)],
                                              " but found ", names[static_cast<int>(node.type)]);
}

/// Keys are short and mostly differ at once, so a loop is faster than the calls that `==` makes.
SLOOP_INLINE bool same_key(std::string_view key, const char* name) noexcept {
    for (const char letter : key)
        if (*name == '\0' || *name++ != letter) return false;
    return *name == '\0';
}

inline bool same_key(std::string_view key, std::string_view name) noexcept {
    return key == name;
}

SLOOP_NOINLINE inline bool refuse_duplicate(const Document& document, const Node& member) {
    return document.fail(member, Error::syntax, "duplicate key ", quoted(document.key(member)).c_str());
}

/// Sets `found` to the member with that name, or to null, and marks it as read. Returns false for a duplicate.
template <class Text>
bool take(const Document& document, const Node& object, Text name, const Node*& found) {
    found = nullptr;
    for (const Node& member : object) {
        if (!same_key(document.key(member), name)) continue;
        if (found != nullptr) return refuse_duplicate(document, member);
        member.taken = true;
        found = &member;
    }
    return true;
}

/// Calls `read(member)` if the member exists. If that fails, it adds the name to the error's path.
template <class Read>
bool read_member(const Document& document, const Node& object, const char* name, Read read) {
    const Node* member = nullptr;
    return take(document, object, name, member) &&
           (member == nullptr || read(*member) || document.failure.in_field(name));
}

/// Calls `read(element, index)` on each element of what must be an array.
template <class Read>
bool read_elements(const Document& document, const Node& array, Read read) {
    if (!expect(document, array, NodeType::array)) return false;
    std::size_t index = 0;
    for (const Node& element : array) {
        if (!read(element, index)) return document.failure.in_element(index);
        ++index;
    }
    return true;
}

/// Reports the first unread member as unknown. `each_name(f)` calls `f` on each valid name, to find a suggestion.
template <class EachName>
bool refuse_the_rest(const Document& document, const Node& object, Error error, const char* what, EachName each_name) {
    for (const Node& member : object) {
        if (member.taken) continue;
        Nearest nearest(document.key(member));
        each_name(nearest);
        return document.fail(member, error, "unknown ", what, " ", quoted(document.key(member)).c_str(),
                             nearest.hint().c_str());
    }
    return true;
}

}  // namespace sloop::detail::json
