// Makes a type's description at compile time. This is the only code that is compiled for each type.
#pragma once

#include <bit>
#include <concepts>

#include "../../base/scope.hpp"
#include "visits.hpp"

namespace sloop::detail {

/// What a description is for. It has only the calls that its use needs, so a type that cannot be built, say, can still
/// be hashed.
enum class Use : std::uint8_t {
    look,     ///< checksums and writing JSON
    save,     ///< also lists the fields without a value, from a blank one
    load,     ///< also builds and writes values
    parse,    ///< reading JSON: builds and writes values, but never lists fields without one
    inspect,  ///< tools: writes values, and skips opaque types
    remap,    ///< clone_tree: the same, but refuses an opaque type that may hold a handle
};

constexpr bool is_strict(Use use) noexcept {
    return use < Use::inspect;
}

constexpr bool builds(Use use) noexcept {
    return use == Use::load || use == Use::parse;
}

template <class T>
constexpr bool find_plain() noexcept;

template <class T>
inline constexpr bool is_plain = find_plain<std::remove_cv_t<T>>();

template <class T>
constexpr bool find_plain() noexcept {
    constexpr Form form = form_of<T>;
    if constexpr (form == Form::array && !Bitset<T>) return is_plain<ElementOf<T>>;
    else if constexpr (form == Form::structure && !Visited<T>)
        return []<class... Members>(List<Members...>) {
            return (is_plain<Members> && ...);
        }(typename MembersOf<T>::Types{});
    else return form > Form::opaque && form < Form::string;
}

template <class T, Use use>
constexpr Type make_description() noexcept;

/// It is not constexpr, so that its address can be taken before it is made: a type may hold itself.
template <class T, Use use, bool plain>
struct Described {
    static const Type type;
};

template <class T>
struct Described<T, Use::look, true> {
    static constexpr Type type = make_description<T, Use::look>();
};

/// `About<T, use>::type` is the description of T. A plain type has one for all uses.
template <class T, Use use>
using About = Described<std::remove_cv_t<T>, is_plain<T> ? Use::look : use, is_plain<T>>;

/// The `field` argument that `Fields::visit` is given.
template <Use use, bool writes>
class FieldVisitor {
public:
    FieldVisitor(Visitor visitor, unsigned version) noexcept : visitor_(visitor), version_(version) {}

    template <class Value>
    void operator()(const char* name, Value&& value) {
        static_assert(!writes || std::is_lvalue_reference_v<Value>,
                      "sloop: a temporary cannot be loaded into; pass a variable, and assign from it");
        const Type& type = About<std::remove_reference_t<Value>, use>::type;
        pass(name, type, address_of(value));
    }

    /// For SLOOP_FIELDS: a copy of a bit-field of `Whole`, and a `Probe` that tries a value in it.
    template <class Whole, class Probe, class Value>
    void bit_field(const char* name, Value& value) {
        if constexpr ((use == Use::look || use == Use::save || !(BuildsEmpty<Whole> || HasMaker<Whole>)) ||
                      !std::is_integral_v<Underlying<Value>> || sizeof(Whole) > largest_on_stack) {
            (*this)(name, value);
        } else {
            static constexpr Calls calls{.fits = [](const void* wanted) {
                auto whole = blank<Whole>();
                return Probe{}(whole, load_as<Value>(wanted));
            }};
            static constexpr Type type = [] {
                Type narrow = About<Value, use>::type;
                narrow.calls = &calls;
                narrow.plain = narrow.verbatim = narrow.dense = false;
                return narrow;
            }();
            pass(name, type, &value);
        }
    }

    /// The version of what is being read, or the present one.
    [[nodiscard]] unsigned version() const noexcept { return version_; }
    [[nodiscard]] bool finished() const noexcept { return going_; }

private:
    void pass(const char* name, const Type& type, void* value) { going_ = going_ && visitor_(name, type, value); }

    Visitor visitor_;
    unsigned version_;
    bool going_ = true;
};

/// Visits one element. In a `std::vector<bool>` or a bitset it has no address, so a copy stands in for it.
template <class Element, Use use, Visit visit, class Part>
bool visit_element(Part&& part, Visitor visitor) {
    const Type& type = About<Element, use>::type;
    if constexpr (std::is_same_v<std::remove_cvref_t<Part>, Element>) {
        return visitor(nullptr, type, address_of(part));
    } else {
        Element copy = part;
        const bool going = visitor(nullptr, type, address_of(copy));
        if constexpr (visit == Visit::edit && std::is_assignable_v<Part, Element>) part = copy;
        return going;
    }
}

/// Puts a set or a map in order again after its keys were written. No element moves.
template <class T>
void sort_again(T& container) {
    T unsorted(container.key_comp(), container.get_allocator());
    unsorted.swap(container);
    while (!unsorted.empty()) container.insert(container.end(), unsorted.extract(unsorted.begin()));
}

template <class T, Use use, Visit visit>
bool visit_parts(std::conditional_t<visit == Visit::edit, void, const void>* erased, [[maybe_unused]] unsigned version,
                 Visitor visitor) {
    auto& value = *static_cast<std::conditional_t<visit == Visit::edit, T, const T>*>(erased);
    if constexpr (form_of<T> == Form::structure) {
        FieldVisitor<use, visit == Visit::edit> field(visitor, version);
        visit_fields(field, value);
        return field.finished();
    } else if constexpr (form_of<T> == Form::variant) {
        return [&]<class... Alternatives, std::size_t... index>(List<Alternatives...>, std::index_sequence<index...>) {
            return (
                (value.index() != index || visitor(alternative_name<index, Alternatives...>.text,
                                                   About<Alternatives, use>::type, address_of(get<index>(value)))) &&
                ...);
        }(ArgumentsOf<T>{}, std::make_index_sequence<ArgumentsOf<T>::size>{});
    } else if constexpr (form_of<T> == Form::optional) {
        return !value.has_value() || visit_element<ElementOf<T>, use, visit>(*value, visitor);
    } else if constexpr (Bitset<T>) {
        for (std::size_t i = 0; i < value.size(); ++i)
            if (!visit_element<bool, use, visit>(value[i], visitor)) return false;
        return true;
    } else {
        const Finally order{[&] {
            if constexpr (Sorted<T> && visit == Visit::edit && use == Use::remap) sort_again(value);
        }};
        for (auto&& part : value)
            if (!visit_element<ElementOf<T>, use, visit>(part, visitor)) return false;
        return true;
    }
}

/// Builds a temporary blank value, and moves it to `keep` if `fill` succeeds.
template <class Value, class Keep>
bool fill_aside(Fill fill, Keep keep) {
    auto value = blank<Value>();
    return fill(address_of(value)) && (keep(std::move(value)), true);
}

template <std::size_t index, class Alternative, class T>
bool add_alternative(T& variant, Fill fill) {
    if constexpr (BlankByDefault<Alternative>) return fill(address_of(variant.template emplace<index>()));
    else
        return fill_aside<Alternative>(fill,
                                       [&](Alternative&& part) { variant.template emplace<index>(std::move(part)); });
}

/// The calls of a type that are the same for every use.
template <class T>
struct Operations {
    static std::size_t length(const void* erased) {
        const T& value = *static_cast<const T*>(erased);
        if constexpr (form_of<T> == Form::variant) {
            return value.index();
        } else if constexpr (form_of<T> == Form::optional) {
            return value.has_value() ? 1 : 0;
        } else if constexpr (requires { static_cast<std::size_t>(value.size()); }) {
            return static_cast<std::size_t>(value.size());
        } else {
            std::size_t count = 0;
            for (auto at = value.begin(); at != value.end(); ++at) ++count;
            return count;
        }
    }

    static const void* data(const void* value) { return static_cast<const T*>(value)->data(); }

    static bool spare(Fill use) {
        if constexpr (sizeof(T) > largest_on_stack) {
            static const T value = blank<T>();
            return use(address_of(value));
        } else {
            const T value = blank<T>();
            return use(address_of(value));
        }
    }

    static std::size_t most() {
        if constexpr (requires { T::max_size(); }) return static_cast<std::size_t>(T::max_size());
        else if constexpr (HasDefaultConstructor<T>) return static_cast<std::size_t>(T().max_size());
        else return none;
    }

    static void resize(void* erased, [[maybe_unused]] std::size_t letters) {
        T& value = *static_cast<T*>(erased);
        if constexpr (form_of<T> == Form::optional) value.reset();
        else if constexpr (form_of<T> == Form::string) value.resize(letters);
        else value.clear();
    }

    static bool add(void* erased, [[maybe_unused]] std::size_t alternative, Fill fill) {
        T& value = *static_cast<T*>(erased);
        if constexpr (form_of<T> == Form::variant) {
            return [&]<class... Parts, std::size_t... index>(List<Parts...>, std::index_sequence<index...>) {
                return ((alternative == index && add_alternative<index, std::remove_cv_t<Parts>>(value, fill)) || ...);
            }(ArgumentsOf<T>{}, std::make_index_sequence<ArgumentsOf<T>::size>{});
        } else {
            using Element = ElementOf<T>;
            constexpr bool in_place = BlankByDefault<Element> && !std::is_same_v<Element, bool> && !Sorted<T> &&
                                      (Standard<T> || bound_of<T> != none);
            if constexpr (in_place && form_of<T> == Form::optional && std::is_default_constructible_v<Element>)
                return fill(address_of(value.emplace()));
            else if constexpr (in_place && requires { value.emplace_back(); })
                return fill(address_of(value.emplace_back()));
            else if constexpr (form_of<T> == Form::optional)
                return fill_aside<Element>(fill, [&](Element&& part) { value.emplace(std::move(part)); });
            else if constexpr (Sorted<T>)
                return fill_aside<Element>(fill, [&](Element&& part) { value.insert(value.end(), std::move(part)); });
            else return fill_aside<Element>(fill, [&](Element&& part) { value.push_back(std::move(part)); });
        }
    }
};

// clang-format off
/// The containers that are known to be contiguous. Having `data()` is not enough for a user's type.
template <class T>
concept LiesAsArray = String<T> || bound_of<T> != none || (Standard<T> && requires(const T& value) {
    { value.data() } -> std::same_as<const typename T::value_type*>;
});
// clang-format on

template <class T, Use use>
inline constexpr Calls calls_of = [] {
    constexpr Form form = form_of<T>;
    constexpr bool holds_elements = form == Form::string || form == Form::sequence || form == Form::optional;
    using Do = Operations<T>;
    Calls calls{version_of<T>()};
    if constexpr (holds_elements || form == Form::variant) calls.length = Do::length;
    if constexpr (holds_elements && LiesAsArray<T>) {
        calls.data = Do::data;
    } else {
        calls.show = visit_parts<T, use, Visit::show>;
        if constexpr (use >= Use::load) calls.edit = visit_parts<T, use, Visit::edit>;
    }
    if constexpr (form == Form::structure && (use == Use::save || use == Use::load)) calls.spare = Do::spare;
    if constexpr (holds_elements && (builds(use) || (form == Form::string && use == Use::inspect))) {
        if constexpr (form != Form::optional) calls.most = Do::most;
        calls.resize = Do::resize;
    }
    if constexpr (builds(use) && form != Form::string && (holds_elements || form == Form::variant)) calls.add = Do::add;
    return calls;
}();

template <class T, Use use, class Types, class Indices = std::make_index_sequence<Types::size>>
struct MemberTable;

template <class T, Use use, class... Parts, std::size_t... index>
struct MemberTable<T, use, List<Parts...>, std::index_sequence<index...>> {
    template <std::size_t at, class Part>
    static constexpr Member member() noexcept {
        if constexpr (form_of<T> == Form::variant) {
            return {alternative_name<at, Parts...>.text, &About<Part, use>::type, 0};
        } else {
            static_assert(is_plain<Part> || form_of<Part> == Form::opaque || alignof(Part) <= alignof(T),
                          "sloop: a packed struct may hold only numbers, handles, and arrays and aggregates of them");
            constexpr Position position = MembersOf<T>::positions[at];
            return {position.name, &About<Part, use>::type,
                    static_cast<std::uint32_t>(position.offset) | (std::is_const_v<Part> ? const_member : 0)};
        }
    }

    static constexpr Member members[] = {member<index, Parts>()...};
};

/// Whether the members follow each other with no padding, and none needs converting.
constexpr bool are_verbatim(const Member* members, std::size_t count, std::size_t size) noexcept {
    std::size_t end = 0;
    for (std::size_t i = 0; i < count; end += members[i++].type->size)
        if (!members[i].type->verbatim || (members[i].offset & ~const_member) != end) return false;
    return end == size;
}

constexpr bool are_dense(const Member* members, std::size_t count, std::size_t size) noexcept {
    for (std::size_t i = 0; i < count; size -= members[i++].type->size)
        if (!members[i].type->dense) return false;
    return size == 0;
}

template <class T, class... Open>
constexpr bool may_hold_handle() noexcept;

/// Initialises any member that holds no handle.
template <class... Open>
struct MemberWithoutHandle {
    template <class T>
    requires(!may_hold_handle<T, Open...>()) operator T() const&&;  // NOLINT(*-explicit-*)

private:
    template <class T>
    requires(may_hold_handle<T, Open...>()) operator T() &&;  // NOLINT(*-explicit-*)
};

/// Whether an aggregate whose members cannot be listed may hold a handle. `fewest` is a number of initialisers, which
/// goes up until it covers the members that have no default value.
template <class T, std::size_t fewest, class... Open>
constexpr bool hides_handle() noexcept {
    constexpr std::size_t most = 8 * sizeof(T) < most_initialisers ? 8 * sizeof(T) : most_initialisers;
    if constexpr (initialises<T, AnyMember>(std::make_index_sequence<fewest>{})) {
        constexpr std::size_t count = count_initialisers<T, fewest, most>();
        return count == most_initialisers ||
               !initialises<T, MemberWithoutHandle<T, Open...>>(std::make_index_sequence<count>{});
    } else if constexpr (fewest < most_members) {
        return hides_handle<T, fewest + 1, Open...>();
    } else {
        return true;
    }
}

/// Whether a save would find a handle in it, or would if the aggregates inside it had `Fields`.
template <class Given, class... Open>
constexpr bool may_hold_handle() noexcept {
    using T = std::remove_cv_t<Given>;
    constexpr Form form = form_of<T>;
    [[maybe_unused]] constexpr auto any = []<class... Parts>(List<Parts...>) {
        return (may_hold_handle<Parts, T, Open...>() || ...);
    };
    if constexpr (is_among<T, Open...>) return false;
    else if constexpr (HasFields<T> || form == Form::handle) return true;
    else if constexpr (form == Form::array || form == Form::sequence || form == Form::optional)
        return may_hold_handle<ElementOf<T>, T, Open...>();
    else if constexpr (form == Form::variant || Tuple<T>) return any(ArgumentsOf<T>{});
    else if constexpr (form == Form::structure && !Visited<T>) return any(typename MembersOf<T>::Types{});
    else if constexpr (form == Form::opaque && std::is_class_v<T> && std::is_aggregate_v<T>)
        return hides_handle<T, 0, Open...>();
    else return false;
}

template <class T, Use use>
constexpr Type make_description() noexcept {
    constexpr Form form = form_of<T>;
    Type type{.form = form, .size = sizeof(T)};
    type.plain = is_plain<T>;
    type.dense = type.is_scalar();
    if constexpr (form == Form::opaque) {
        if constexpr (is_strict(use)) saved_form<T>();
        else if constexpr (use == Use::remap)
            static_assert(
                !may_hold_handle<T>(),
                "sloop: clone_tree cannot find the handles in this aggregate; specialise sloop::Fields for it");
    } else if constexpr (form <= Form::enumeration) {
        type.bits = std::is_same_v<IntegerOf<T>, bool> ? 1 : 8 * sizeof(T);
        type.is_signed = std::is_signed_v<IntegerOf<T>>;
        type.verbatim = form >= Form::character && form <= Form::unsigned_byte;
        if constexpr (form == Form::enumeration && std::is_enum_v<T>) {
            type.count = Enumerators<T>::count;
            type.parts = {.enumerators = Enumerators<T>::list.at};
        }
    } else if constexpr (form == Form::float32 || form == Form::float64) {
        type.verbatim = std::endian::native == std::endian::little;
    } else if constexpr (form == Form::handle) {
        type.bits = T::index_bits;
        type.count = T::generation_bits;
    } else if constexpr (form == Form::structure && Visited<T>) {
        type.positional = Tuple<T> && !HasFields<T>;
        type.wrapper = Duration<T> && !HasFields<T>;
        type.parts = {.members = nullptr};
        type.calls = &calls_of<T, use>;
    } else if constexpr (form == Form::structure) {
        using Types = typename MembersOf<T>::Types;
        static_assert(sizeof(T) < const_member, "sloop: a component of 2 GiB or more cannot be described");
        type.count = Types::size;
        type.positional = requires {
            MembersOf<T>::positional;
        };
        if constexpr (Types::size > 0) type.parts = {.members = MemberTable<T, use, Types>::members};
        if constexpr (Types::size > 0 && is_plain<T>) {
            type.verbatim = are_verbatim(type.parts.members, type.count, sizeof(T));
            type.dense = are_dense(type.parts.members, type.count, sizeof(T));
        }
    } else if constexpr (form == Form::variant) {
        type.count = ArgumentsOf<T>::size;
        type.parts = {.members = MemberTable<T, use, ArgumentsOf<T>>::members};
        type.calls = &calls_of<T, use>;
    } else {
        type.count = ArrayOf<T>::size;
        type.parts = {.element = &About<ElementOf<T>, use>::type};
        if constexpr (form != Form::array || Bitset<T>) type.calls = &calls_of<T, use>;
        if constexpr (is_plain<T>) {
            type.dense = type.parts.element->dense && type.count * sizeof(ElementOf<T>) == sizeof(T);
            type.verbatim = type.dense && type.parts.element->verbatim;
        }
        type.keyed = Sorted<T>;
        type.is_constant = std::is_const_v<typename decltype(find_element<T>())::type> ||
                           (Sorted<T> && !requires { typename T::mapped_type; });
        type.may_drop = Sorted<T> || (form == Form::sequence && !Standard<T> && bound_of<T> == none);
    }
    return type;
}

template <class T, Use use, bool plain>
constinit const Type Described<T, use, plain>::type = make_description<T, use>();

}  // namespace sloop::detail
