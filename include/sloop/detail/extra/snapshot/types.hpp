// The description of a kind's type that precedes its values, by which a load tells what no longer fits.
#pragma once

#include "../rebuild/file_limits.hpp"
#include "../reflect/forms.hpp"
#include "input.hpp"

namespace sloop::detail {

/// The type code of a structure that contains itself. It is followed by how many structures lie between.
inline constexpr std::uint8_t recursion_code = 16;

/// Its address tells a type at run time.
template <class T>
inline constexpr char type_mark = 0;

/// How far out `T` is among the structures that are being described, innermost first, or `none`.
template <class T, class... Open>
inline constexpr std::size_t recursion_depth = nth_true<std::is_same_v<T, Open>...>(0);

template <class T, class... Open, class Out>
constexpr void put_type(Out& out) {
    constexpr Form form = saved_form<T>();
    if constexpr (recursion_depth<T, Open...> != none) {
        out.byte(recursion_code);
        out.varint(recursion_depth<T, Open...>);
    } else {
        out.byte(static_cast<std::uint8_t>(form));
        if constexpr (form == Form::array) out.varint(ArrayOf<T>::size);
        if constexpr (form == Form::array || form == Form::sequence || form == Form::optional) {
            put_type<ElementOf<T>, Open...>(out);
        } else if constexpr (form == Form::structure) {
            out.varint(version_of<T>());
            each_field_type<T>([&]<class Member>(const char* name, std::type_identity<Member>) {
                put_name(out, name);
                put_type<Member, T, Open...>(out);
                return true;
            });
            put_name(out, "");
        }
    }
}

inline const char* describe_type(std::uint8_t code) noexcept {
    static constexpr const char* names[] = {"an unknown type",
                                            "a bool",
                                            "a char",
                                            "a signed byte",
                                            "an unsigned byte",
                                            "a signed integer",
                                            "an unsigned integer",
                                            "an enum",
                                            "a float",
                                            "a double",
                                            "a handle",
                                            "a string",
                                            "an array",
                                            "a sequence",
                                            "an optional",
                                            "a structure",
                                            "a structure that holds itself"};
    return names[code <= recursion_code ? code : 0];
}

/// The versions that a file has of the versioned types in one kind. Only outdated ones need a place, so that a
/// program can always load what it has saved.
class Versions {
public:
    template <class T>
    [[nodiscard]] unsigned of() const noexcept {
        if constexpr (version_of<T>() > 1)
            for (std::size_t place = 0; place < count_; ++place)
                if (known_[place].type == &type_mark<T>) return known_[place].version;
        return version_of<T>();
    }

    template <class T>
    bool learn(unsigned version, Failure& failure) noexcept {
        return version_of<T>() == 1 || learn({&type_mark<T>, version, version != version_of<T>()}, failure);
    }

private:
    struct Known {
        const char* type;
        unsigned version;
        bool outdated;
    };

    static constexpr std::size_t most = 16;

    bool learn(const Known& found, Failure& failure) noexcept {
        std::size_t spare = none;
        for (std::size_t place = 0; place < count_; ++place) {
            if (known_[place].type == found.type)
                return known_[place].version == found.version ||
                       failure.fail(Error::mismatch, "the snapshot has two versions of this type in one kind");
            if (!known_[place].outdated) spare = place;
        }
        if (count_ < most) spare = count_++;
        else if (!found.outdated) return true;
        if (spare == none) return failure.fail(Error::past_limit, "a kind has more than 16 types of an older version");
        known_[spare] = found;
        return true;
    }

    Known known_[most]{};
    std::size_t count_ = 0;
};

inline bool match_code(Reader& in, std::uint8_t code) {
    std::uint8_t found = 0;
    return in.byte(found) &&
           (found == code || in.failure.fail(Error::mismatch, "the snapshot has ", describe_type(found),
                                             " where the program has ", describe_type(code)));
}

inline bool match_number(Reader& in, std::uint64_t number, const char* what) {
    std::uint64_t found = 0;
    return in.varint(found) && (found == number || in.failure.fail(Error::mismatch, what, " is ", found,
                                                                   " in the snapshot and ", number, " in the program"));
}

/// An empty name ends a structure.
inline bool match_field_name(Reader& in, const char* name) {
    Name found;
    if (!found.read(in)) return false;
    if (found.is(name)) return true;
    if (found.empty()) return in.failure.fail(Error::mismatch, "the snapshot lacks this field");
    if (*name != '\0')
        return in.failure.fail(Error::mismatch, "the snapshot has the field \"", found.c_str(), "\" here");
    in.failure.fail(Error::mismatch, "the program lacks this field");
    return in.failure.in_field(found.c_str());
}

/// Reads a description, and checks that it is that of T at the versions which it gives.
template <class T, class... Open>
bool match_type(Reader& in, Versions& versions) {
    constexpr Form form = saved_form<T>();
    if constexpr (recursion_depth<T, Open...> != none) {
        return match_code(in, recursion_code) && match_number(in, recursion_depth<T, Open...>, "the depth");
    } else if constexpr (form == Form::array || form == Form::sequence || form == Form::optional) {
        if (!match_code(in, static_cast<std::uint8_t>(form))) return false;
        if constexpr (form == Form::array)
            if (!match_number(in, ArrayOf<T>::size, "the array's length")) return false;
        return match_type<ElementOf<T>, Open...>(in, versions);
    } else if constexpr (form == Form::structure) {
        std::uint64_t version = 0;
        if (!match_code(in, static_cast<std::uint8_t>(form)) || !in.varint(version)) return false;
        if (!check_version(version, version_of<T>(), in.failure)) return false;
        if (!versions.learn<T>(static_cast<unsigned>(version), in.failure)) return false;
        const auto match_field = [&]<class Member>(const char* name, std::type_identity<Member>) {
            return (match_field_name(in, name) && match_type<Member, T, Open...>(in, versions)) ||
                   in.failure.in_field(name);
        };
        return each_field_type<T>(match_field, static_cast<unsigned>(version)) && match_field_name(in, "");
    } else {
        return match_code(in, static_cast<std::uint8_t>(form));
    }
}

}  // namespace sloop::detail
