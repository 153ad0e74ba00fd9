// Matches a type's description in a snapshot with the program's, by name. The result is a plan for reading the values:
// the file's description as a flat list of steps, each with the program's type. A part that has not changed collapses
// into one step.
//
//   the file: ship {hands: int, rum: int, at: {x, y}}      the program: ship {at: {x, y}, crew: float}
//
//   step  code       type   target  end
//   0     structure  Ship           4
//   1     integer    float  1       2      renamed, and converted
//   2     integer    null           3      skipped
//   3     structure  Vec2   0       4      `same`: it is read by the program's type alone
#pragma once

#include "../rebuild/file_limits.hpp"
#include "../reflect/conversion.hpp"
#include "description.hpp"
#include "input.hpp"

namespace sloop::detail {

/// Limited because a plan lives on the stack.
inline constexpr std::size_t most_steps = SLOOP_HAS_OS ? 1024 : 64;

struct Step {
    /// The `target` of a field, an enumerator or an alternative that the program lacks.
    static constexpr std::uint16_t gone = 0xffff;

    /// Null where the values are skipped.
    const Type* type;
    /// An array's length, a structure's version, a variant's size, or the step that a recursion leads to.
    std::size_t number;
    /// Where the file has the name of this field, or the list that names this alternative.
    std::size_t name_at;
    /// The next step that is not inside this one.
    std::uint16_t end;
    /// The program's position for this field or alternative.
    std::uint16_t target;
    std::uint8_t code;
    /// Nothing inside has changed, so the values can be read by the program's type alone.
    bool same;
};

// An enum's inner steps use the members differently. Each is a run of enumerators that were renumbered or removed:
// `end` of them, which start at `number` in the file and at `target` in the program. Both count from `lowest_named`.

SLOOP_COLD inline const char* type_in_words(std::uint8_t code) noexcept {
    const char* words =
        "an unknown type\0a bool\0a char\0a signed byte\0an unsigned byte\0a signed integer\0an unsigned integer\0"
        "an enum\0a float\0a double\0a handle\0a string\0an array\0a sequence\0an optional\0a structure\0"
        "a structure that holds itself\0an enum\0a variant";
    for (code = code <= static_cast<std::uint8_t>(Form::variant) ? code : 0; code > 0; --code)
        words += std::strlen(words) + 1;
    return words;
}

constexpr Form form_of_code(std::uint8_t code) noexcept {
    return code == named_enum_code ? Form::enumeration : static_cast<Form>(code);
}

template <Needs needs>
class ReadingPlan {
public:
    // NOLINTNEXTLINE(*-member-init): a step is written before it is read
    ReadingPlan(Reader& in, const Migrations& migrations) noexcept : in_(in), migrations_(migrations) {}

    /// Reads a kind's description.
    SLOOP_COLD bool read(const Type& type, const FieldPath& kind) {
        count_ = 0;
        reached_ = none;
        may_drop = false;
        bool same = true;
        return match({&type, 0, 0, 0, 0, 0, false}, {kind, nullptr, 0}, same) && (count_ <= most_steps || too_large());
    }

    Step steps[most_steps];
    /// Whether the type has a container that may drop elements, as a set drops duplicates.
    bool may_drop = false;

private:
    struct Site {
        const FieldPath& path;
        const OpenStructure* open;
        /// The nesting depth inside a skipped field. It needs a limit, because only the file describes that field.
        unsigned skipped_depth;
    };

    /// Which of the program's enumerators or alternatives the file names.
    struct Named {
        void set(std::size_t position) noexcept { bits[position / 8] |= static_cast<std::uint8_t>(1 << position % 8); }
        [[nodiscard]] bool has(std::size_t position) const noexcept {
            return (bits[position / 8] >> position % 8 & 1) != 0;
        }

        std::uint8_t bits[most_enumerators / 8]{};
    };

    bool too_large() { return in_.failure.fail(Error::past_limit, "too much of this type has changed at once"); }

    /// Steps that overflow the array are only counted, because they may still collapse into one `same` step.
    void put(std::size_t index, const Step& step) noexcept {
        if (index < most_steps) steps[index] = step;
    }

    /// Clears `all_same` unless the values can be read by the program's type alone.
    SLOOP_COLD bool match(Step step, Site site, bool& all_same) {
        if (!in_.byte(step.code)) return false;
        const Type* const type = step.type;
        const Form form = form_of_code(step.code);
        if (type == nullptr && ++site.skipped_depth > most_depth) return refuse_depth(in_.failure);
        if (needs.calls && type != nullptr) may_drop = may_drop || type->may_drop;

        const std::size_t index = count_++;
        const std::size_t reached_before = std::exchange(reached_, none);
        bool same = type != nullptr && (type->form == form || step.code == recursion_code);
        if (type != nullptr && !same && !(is_number(form) && is_number(type->form))) return refuse_type(step);
        if (!match_inside(step, index, site, same)) return false;

        // Whether a recursion is the same is known only when its structure ends.
        step.same = same && reached_ >= index;
        if (step.same) count_ = index + 1;
        step.end = static_cast<std::uint16_t>(count_);
        put(index, step);
        reached_ = reached_ < reached_before ? reached_ : reached_before;
        all_same = all_same && same;
        return true;
    }

    SLOOP_COLD bool refuse_type(const Step& step) {
        return in_.failure.fail(Error::mismatch, "the snapshot has ", type_in_words(step.code),
                                " where the program has ", type_in_words(static_cast<std::uint8_t>(step.type->form)));
    }

    SLOOP_COLD bool match_inside(Step& step, std::size_t index, const Site& site, bool& same) {
        const Type* const type = step.type;
        const auto form = static_cast<Form>(step.code);
        if (form == Form::opaque || form > Form::variant) return in_.corrupt("a type has no known code");
        if (form <= Form::string) return true;

        std::uint64_t number = 1;
        if (form != Form::sequence && form != Form::optional && !in_.varint(number)) return false;
        step.number = static_cast<std::size_t>(number);
        if (step.number != number) return too_large();
        if (step.code == recursion_code) return match_recursion(step, site);
        if (step.code == named_enum_code) return match_enumerators(step, site, same);
        if (form == Form::variant) return match_alternatives(step, site, same);
        if (form == Form::structure) return match_fields(step, index, site, same);

        if (number == 0) return in_.corrupt("an array is empty");
        if (form == Form::array && type != nullptr && number != type->count) {
            if (number > type->count)
                return in_.failure.fail(Error::mismatch, "the array's length is ", number, " in the snapshot and ",
                                        std::uint64_t{type->count}, " in the program");
            same = false;
        }
        return match({type != nullptr ? type->parts.element : nullptr, 0, 0, 0, 0, 0, false}, site, same);
    }

    /// A recursion has no steps inside it, so its `number` becomes the structure's step.
    SLOOP_COLD bool match_recursion(Step& step, const Site& site) {
        const OpenStructure* open = site.open;
        for (; open != nullptr && step.number > 0; --step.number) open = open->outer;
        if (open == nullptr) return in_.corrupt("a type holds a structure that is not there");
        if (step.type != nullptr && step.type != open->type) return refuse_type(step);
        step.number = open->step;
        reached_ = open->step;
        return true;
    }

    SLOOP_COLD bool match_fields(const Step& step, std::size_t index, const Site& site, bool& same) {
        const Type* const type = step.type;
        if (type != nullptr && !check_version(step.number, type->version(), in_.failure)) return false;
        const OpenStructure open{site.open, type, index};
        for (std::size_t position = 0;; ++position) {
            Step field{nullptr, 0, in_.position(), 0, Step::gone, 0, false};
            StoredName name;
            if (!name.read(in_)) return false;
            const FieldPath path = migrations_.follow(&site.path, name);
            const std::size_t fields = type != nullptr ? find_field(step, path, field) : 0;
            if (name.size == 0) {
                same = same && position == fields && step.number == type->version();
                return true;
            }
            same = same && field.target == position;
            if (type != nullptr && field.type == nullptr && !path.skipped) refuse_field(*type, path);
            else if (!same && field.type != nullptr && is_taken(index, field.target))
                in_.failure.fail(Error::mismatch, "another field is loaded into the same one");
            else if (match(field, {path, &open, site.skipped_depth}, same)) continue;
            return in_.failure.in_field(name.c_str());
        }
    }

    /// Not inlined, to keep its text buffers out of the stack frames of the recursion.
    SLOOP_COLD SLOOP_NOINLINE void refuse_field(const Type& structure, const FieldPath& path) {
        if (needs.calls && structure.wrapper) in_.failure.fail(Error::mismatch, unit_has_changed);
        else in_.failure.fail(Error::mismatch, "the program lacks this field", advice_for(path).c_str());
    }

    /// Gives `field` its type and position if the program has it. Returns how many fields the program has.
    SLOOP_COLD static std::size_t find_field(const Step& structure, const FieldPath& path, Step& field) {
        std::size_t count = 0;
        auto compare = [&](const char* name, const Type& type, void*) {
            if (path.leads_to(name)) {
                field.type = &type;
                field.target = static_cast<std::uint16_t>(count);
            }
            ++count;
        };
        each_field(*structure.type, static_cast<unsigned>(structure.number), Visitor::to(compare));
        return count;
    }

    [[nodiscard]] bool is_taken(std::size_t structure, std::size_t target) const noexcept {
        for (std::size_t field = structure + 1; count_ <= most_steps && field < count_; field = steps[field].end)
            if (steps[field].target == target) return true;
        return false;
    }

    SLOOP_COLD SLOOP_NOINLINE bool match_enumerators(const Step& step, const Site& site, bool& same) {
        // With no names in the program, all are loaded by number.
        const Type* const type =
            needs.enumerators && step.type != nullptr && step.type->count != 0 ? step.type : nullptr;
        const std::size_t first = count_;
        Named named;
        for (std::size_t left = step.number; left > 0; --left) {
            Step run{nullptr, 0, in_.position(), 1, Step::gone, 0, false};
            StoredName name;
            std::uint64_t number = 0;
            if (!name.read(in_) || !in_.varint(number)) return false;
            number = static_cast<std::uint64_t>(unzigzag(number)) - static_cast<std::uint64_t>(lowest_named);
            if (number >= most_enumerators) return in_.corrupt("an enumerator's number is out of range");
            if (type == nullptr) continue;
            run.number = static_cast<std::size_t>(number);
            if (const std::size_t found = find_choice(*type, migrations_.follow(&site.path, name)); found != none) {
                named.set(found);
                run.target = static_cast<std::uint16_t>(type->parts.enumerators[found].number - lowest_named);
            }
            if (run.target == run.number) continue;
            Step* const last = count_ > first && count_ <= most_steps ? &steps[count_ - 1] : nullptr;
            if (last != nullptr && last->number + last->end == run.number && last->target + last->end == run.target)
                ++last->end;
            else put(count_++, run);
            same = false;
        }
        for (std::size_t i = first; type != nullptr && i < count_ && i < most_steps; ++i) {
            if (steps[i].target != Step::gone) continue;
            const Enumerator* const in_place =
                enumerator_of(*type, std::uint64_t{steps[i].number} + static_cast<std::uint64_t>(lowest_named));
            if (in_place != nullptr && !named.has(static_cast<std::size_t>(in_place - type->parts.enumerators)))
                steps[i].target = static_cast<std::uint16_t>(steps[i].number);
        }
        return true;
    }

    /// Alternatives are matched as enumerators are.
    SLOOP_COLD SLOOP_NOINLINE bool match_alternatives(const Step& step, const Site& site, bool& same) {
        if (step.number == 0 || step.number > most_alternatives) return in_.corrupt("a variant's size is impossible");
        const std::size_t known = needs.calls && step.type != nullptr ? step.type->count : 0;
        const std::size_t names_at = in_.position();
        std::uint8_t targets[most_alternatives];
        Named named;
        for (std::size_t i = 0; i < step.number; ++i) {
            StoredName name;
            if (!name.read(in_)) return false;
            const std::size_t found = known != 0 ? find_choice(*step.type, migrations_.follow(&site.path, name)) : none;
            if (found != none) named.set(found);
            targets[i] = static_cast<std::uint8_t>(found);
        }
        same = same && step.number == known;
        for (std::size_t i = 0; i < step.number; ++i) {
            const bool in_place = targets[i] >= known && !named.has(i) &&
                                  (i >= known || may_be_renamed_in_place(step.type->parts.members[i].name));
            const std::size_t target = known == 0 || in_place ? i : targets[i];
            const Member* const member = target < known ? &step.type->parts.members[target] : nullptr;
            const char* const name = member != nullptr ? member->name : "";
            const FieldPath path{&site.path, Name::of(name, std::strlen(name))};
            const Step alternative{member != nullptr ? member->type : nullptr,
                                   0,
                                   names_at,
                                   0,
                                   member != nullptr ? static_cast<std::uint16_t>(target) : Step::gone,
                                   0,
                                   false};
            same = same && target == i;
            if (!match(alternative, {path, site.open, site.skipped_depth}, same))
                return member != nullptr && in_.failure.in_field(name);
        }
        return true;
    }

    Reader& in_;
    const Migrations& migrations_;
    std::size_t count_ = 0;
    /// The outermost structure that a recursion in the present step leads to.
    std::size_t reached_ = none;
};

}  // namespace sloop::detail
