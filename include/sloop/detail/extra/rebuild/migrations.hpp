// Looks up a file's names in the caller's list of migrations. Snapshots and JSON share this, and so follow the same
// rules.
#pragma once

#include <initializer_list>

#include "../../../migration.hpp"
#include "../common/failure.hpp"
#include "../reflect/type.hpp"

namespace sloop::detail {

/// A name from a file. Only the first `kept` letters are stored, and the rest are compared by their hash.
struct Name {
    static constexpr std::size_t kept = 63;

    static constexpr std::uint32_t mix(std::uint32_t digest, char letter) noexcept {
        return (digest ^ static_cast<std::uint8_t>(letter)) * 0x01000193U;
    }

    static constexpr Name of(const char* text, std::size_t size) noexcept {
        Name name{text, size};
        for (std::size_t i = kept; i < size; ++i) name.rest = mix(name.rest, text[i]);
        return name;
    }

    /// If `line` starts with this name, returns the rest of the line. Otherwise null.
    [[nodiscard]] const char* skip_in(const char* line) const noexcept {
        std::uint32_t digest = 0;
        for (std::size_t i = 0; i < size; ++i) {
            if (line[i] == '\0' || (i < kept && line[i] != text[i])) return nullptr;
            if (i >= kept) digest = mix(digest, line[i]);
        }
        return digest == rest ? line + size : nullptr;
    }

    [[nodiscard]] bool is(const char* other) const noexcept {
        const char* const end = skip_in(other);
        return end != nullptr && *end == '\0';
    }

    const char* text = "";
    std::size_t size = 0;
    /// A digest of the letters that are not kept.
    std::uint32_t rest = 0;
};

/// The path from a kind down to a field, as a linked list on the stack.
struct FieldPath {
    /// Whether this is loaded into the kind or field of that name.
    [[nodiscard]] bool leads_to(const char* program_name) const noexcept {
        return !skipped && new_name().is(program_name);
    }

    [[nodiscard]] Name new_name() const noexcept { return renamed.size != 0 ? renamed : name; }

    /// If `line` starts with this path and a dot, returns the rest of the line, and otherwise null. Each name may be
    /// the old one or the new.
    [[nodiscard]] const char* skip_in(const char* line) const noexcept {
        if (outer != nullptr) line = outer->skip_in(line);
        if (line == nullptr) return nullptr;
        const char* end = name.skip_in(line);
        if (end == nullptr || *end != '.') end = new_name().skip_in(line);
        return end != nullptr && *end == '.' ? end + 1 : nullptr;
    }

    /// Appends the path as the file spells it.
    template <class Text>
    void append_to(Text& text) const {
        if (outer != nullptr) {
            outer->append_to(text);
            text.append(".");
        }
        text.append(name.text, name.size < Name::kept ? name.size : Name::kept);
    }

    /// Null for a kind.
    const FieldPath* outer = nullptr;
    Name name;
    Name renamed{};
    bool skipped = false;
};

/// The caller's migrations, given either as names to skip or as `Migration`s.
class Migrations {
public:
    Migrations(std::initializer_list<const char*> names) noexcept  // NOLINT(*-explicit-*)
        : count_(names.size()) {
        names_ = names.begin();  // the caller's list outlasts the call that it is given to
    }

    Migrations(const Migration* list, std::size_t count) noexcept : list_(list), count_(count) {}

    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }

    /// Returns the path to a name inside `outer`, with the first matching migration applied.
    [[nodiscard]] FieldPath follow(const FieldPath* outer, Name name) const noexcept {
        FieldPath path{outer, name};
        if (apply_ != nullptr) apply_(*this, path);
        return path;
    }

private:
    SLOOP_COLD static void apply(const Migrations& all, FieldPath& path) noexcept {
        const FieldPath* const outer = path.outer;
        for (std::size_t i = 0; i < all.count_; ++i) {
            const Migration migration = all.list_ != nullptr ? all.list_[i] : Migration(all.names_[i]);
            const char* const from = outer != nullptr ? outer->skip_in(migration.from) : migration.from;
            if (from == nullptr || !path.name.is(from)) continue;
            path.skipped = migration.to == nullptr;
            if (!path.skipped) {
                const char* to = outer != nullptr ? outer->skip_in(migration.to) : nullptr;
                if (to == nullptr) to = migration.to;
                path.renamed = Name::of(to, std::strlen(to));
            }
            return;
        }
    }

    const char* const* names_ = nullptr;
    const Migration* list_ = nullptr;
    std::size_t count_;
    /// A pointer, so that a program which passes no list does not link the code.
    void (*apply_)(const Migrations&, FieldPath&) = count_ != 0 ? apply : nullptr;
};

/// The end of the error message for a field that the program lacks. It suggests the two migrations that would fix it.
SLOOP_COLD inline ShortText<224> advice_for(const FieldPath& field) noexcept {
    Place path;
    field.append_to(path);
    Place outer;
    field.outer->append_to(outer);
    ShortText<224> advice;
    for (const char* piece : {"; to skip it, list \"", path.c_str(), "\"; or list sloop::renamed(\"", path.c_str(),
                              "\", \"", outer.c_str(), ".NEW_NAME\")"})
        advice.append(piece);
    return advice;
}

/// Whether a saved name that the program lacks may be treated as a renaming of the one at its position. Not for an
/// alternative that shares its short name with another, because the saved one could be either.
inline bool may_be_renamed_in_place(const char* program_name) noexcept {
    for (; *program_name != '\0'; ++program_name)
        if (*program_name == ':' || *program_name == '<') return false;
    return true;
}

/// Renaming the field of a duration would keep the count and change its meaning.
inline constexpr const char* unit_has_changed = "the duration has another unit in the program";

/// The name of an enum's enumerator, or of a variant's alternative.
SLOOP_ALWAYS_INLINE const char* choice_name(const Type& type, std::size_t position) noexcept {
    return type.form == Form::variant ? type.parts.members[position].name : type.parts.enumerators[position].name;
}

/// The position of the enumerator or the alternative that a path leads to, or `none`.
inline std::size_t find_choice(const Type& type, const FieldPath& path) noexcept {
    for (std::size_t i = 0; i < type.count; ++i)
        if (path.leads_to(choice_name(type, i))) return i;
    return none;
}

}  // namespace sloop::detail
