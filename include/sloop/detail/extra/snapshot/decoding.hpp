// Decodes one value. Given no destination, the same code only checks the bytes, and builds and allocates nothing.
#pragma once

#include "../../base/scope.hpp"
#include "plan.hpp"

namespace sloop::detail {

template <Needs needs>
class Decoder {
public:
    Decoder(Reader& in, const ReadingPlan<needs>& plan) noexcept : in_(in), steps_(plan.steps) {}

    /// For bytes that were written from the program's own types.
    explicit Decoder(Reader& in) noexcept : in_(in), steps_(nullptr) {}

    /// Reads a value of the plan's kind. Given null, it only checks.
    bool read(void* to) { return read({steps_, nullptr}, to, 0); }

    /// The same with no plan.
    bool read(const Type& type, void* to) { return read({nullptr, &type}, to, 0); }

    /// Whether it has read a container that may drop elements, as a set drops duplicates.
    bool met_may_drop = false;

private:
    /// What to read: a step of the plan or, if there is none, a value in the program's own encoding of `type`.
    struct What {
        const Step* step;
        const Type* type;

        [[nodiscard]] bool planned() const noexcept { return needs.plans && step != nullptr; }

        [[nodiscard]] What element() const noexcept {
            return planned() ? What{step + 1, nullptr} : What{nullptr, type->parts.element};
        }
    };

    static constexpr unsigned most_skipped_depth = 4 * most_depth;

    SLOOP_NOINLINE bool read(What what, void* to, unsigned depth) {
        if (!what.planned()) return read_form(what.type->form, what, to, depth);
        // A skipped type comes only from the file, and may contain itself directly. So its recursion needs a limit of
        // its own.
        const Scoped deeper{skipped_depth_, skipped_depth_ + (what.step->type == nullptr ? 1 : 0)};
        if (skipped_depth_ > most_skipped_depth) return refuse_depth(in_.failure);
        const Step& step = what.step->code == recursion_code ? steps_[what.step->number] : *what.step;
        return read_form(form_of_code(step.code), {step.same ? nullptr : &step, step.type}, to, depth);
    }

    bool read_form(Form form, What what, void* to, unsigned depth) {
        if (!what.planned() && what.type->verbatim) return in_.bytes(to, what.type->size);
        if (form < Form::string) return read_scalar(form, what, to);
        if (form == Form::structure) return read_structure(what, to, depth);
        if ((needs.plans || needs.calls) && form == Form::variant) return read_variant(what, to, depth);
        return read_elements(form, what, to, depth);
    }

    SLOOP_NOINLINE bool read_bits(Form form, std::uint64_t& bits) {
        if (form <= Form::unsigned_byte || form == Form::float32 || form == Form::float64) {
            if (!in_.fixed(bits, form == Form::float64 ? 8 : form == Form::float32 ? 4 : 1)) return false;
            if (form == Form::signed_byte) bits = extended(bits, 8, true);
            return form != Form::boolean || bits <= 1 || in_.corrupt("a bool is neither 0 nor 1");
        }
        if (!in_.varint(bits)) return false;
        if (form == Form::signed_integer || form == Form::enumeration)
            bits = static_cast<std::uint64_t>(unzigzag(bits));
        return true;
    }

    bool read_scalar(Form form, What what, void* to) {
        std::uint64_t bits = 0;
        std::uint64_t generation = 0;
        if (!read_bits(form, bits) || (form == Form::handle && !in_.varint(generation))) return false;
        if (what.type == nullptr) return true;
        const Type& type = *what.type;
        if (form == Form::handle) {
            if (!check_handle(type, bits, generation, in_.failure)) return false;
            bits = bits << type.count | generation;
        } else if (needs.plans && form != type.form && !convert_number<needs>(form, type, bits)) {
            return in_.failure.fail(Error::mismatch, "the number is not exact in this type");
        } else if (needs.enumerators && form == Form::enumeration && what.planned() && !renumber(*what.step, bits)) {
            return false;
        } else if (type.form <= Form::enumeration && !holds_bits(type, bits)) {
            return in_.failure.fail(Error::mismatch, "the number is out of this type's range");
        }
        if (to != nullptr) set_bits(type, to, bits);
        return true;
    }

    /// Maps an enumerator's number in the file to its number in the program.
    bool renumber(const Step& step, std::uint64_t& bits) {
        constexpr auto lowest = static_cast<std::uint64_t>(lowest_named);
        for (const Step* run = &step + 1; run != steps_ + step.end; ++run) {
            const std::uint64_t within = bits - lowest - run->number;
            if (within >= run->end) continue;
            bits = lowest + run->target + within;
            return run->target != Step::gone || refuse_choice(run->name_at, 0);
        }
        return true;
    }

    /// Fails with the name of an enumerator or an alternative that the program lacks. To find the name it skips
    /// `earlier` names from the position `names_at`.
    SLOOP_COLD SLOOP_NOINLINE bool refuse_choice(std::size_t names_at, std::size_t earlier) {
        in_.go_to(names_at);
        for (std::size_t size = 0; earlier > 0; --earlier)
            if (!in_.length(size) || !in_.bytes(nullptr, size)) return false;
        StoredName name;
        return name.read(in_) && in_.failure.fail(Error::mismatch, "the snapshot has the value \"", name.c_str(),
                                                  "\", and the program has none of that name");
    }

    /// Adds the field's name, as the file spells it, to the failure's path.
    SLOOP_COLD SLOOP_NOINLINE bool in_field(const Step& field) {
        in_.go_to(field.name_at);
        StoredName name;
        return name.read(in_) && in_.failure.in_field(name.c_str());
    }

    /// Gives a container an element or an alternative. With no container, it only checks.
    bool add(const Type* type, void* container, std::size_t alternative, What what, unsigned depth) {
        auto fill = [&](void* to) { return read(what, to, depth); };
        return needs.calls && container != nullptr ? type->calls->add(container, alternative, Fill::to(fill))
                                                   : fill(nullptr);
    }

    bool read_length(Form form, What what, std::size_t& length) {
        if (form == Form::array) {
            length = what.planned() ? what.step->number : what.type->count;
            return true;
        }
        if (form != Form::optional)
            return in_.length(length) &&
                   (!needs.calls || what.type == nullptr || check_length(*what.type, length, in_.failure));
        std::uint64_t present = 0;
        const bool read = read_bits(Form::boolean, present);
        length = static_cast<std::size_t>(present);
        return read;
    }

    bool read_elements(Form form, What what, void* to, unsigned depth) {
        const Type* const type = what.type;
        std::size_t length = 0;
        if (!read_length(form, what, length)) return false;
        if (!needs.calls && form != Form::array) to = nullptr;
        if (needs.calls && type != nullptr && type->may_drop) met_may_drop = true;
        if (to != nullptr && form != Form::array) type->calls->resize(to, length);
        if (form == Form::string) return in_.bytes(to != nullptr ? elements_of(*type, to) : nullptr, length);

        const What element = what.element();
        std::size_t index = 0;
        if (needs.calls && form == Form::array && to != nullptr && type->calls != nullptr)
            return each_part(*type, to, Visit::edit, [&](const char*, const Type&, void* part) {
                return index++ >= length || read(element, part, depth) || in_.failure.in_element(index - 1);
            });
        if (form != Form::array && length > 0 && depth++ == most_depth) return refuse_depth(in_.failure);
        for (; index < length; ++index) {
            const bool in_place = form == Form::array && to != nullptr;
            if (!(in_place ? read(element, byte_at(to, index * type->parts.element->size), depth)
                           : add(type, to, 0, element, depth)))
                return form != Form::optional && in_.failure.in_element(index);
        }
        return !needs.calls || to == nullptr || check_kept(*type, to, length, in_.failure);
    }

    bool read_variant(What what, void* to, unsigned depth) {
        std::uint64_t found = 0;
        if (!in_.varint(found)) return false;
        const bool planned = !needs.calls || what.planned();
        if (found >= (planned ? what.step->number : what.type->count))
            return in_.corrupt("a variant has no such alternative");
        auto target = static_cast<std::size_t>(found);
        const Step* step = nullptr;
        if (planned) {
            step = what.step + 1;
            for (std::size_t left = target; left > 0; --left) step = steps_ + step->end;
            if (!needs.calls || what.type == nullptr) return read({step, nullptr}, nullptr, depth);
            if (step->target == Step::gone) return refuse_choice(step->name_at, target);
            target = step->target;
        }
        const Member& member = what.type->parts.members[target];
        return add(what.type, to, target, {step, member.type}, depth) || in_.failure.in_field(member.name);
    }

    bool read_structure(What what, void* to, unsigned depth) {
        const std::size_t start = in_.position();
        if (!what.planned()) {
            auto field = [&](const char* name, const Type& inner, void* part) {
                return read({nullptr, &inner}, to != nullptr ? part : nullptr, depth) || in_.failure.in_field(name);
            };
            const Type& type = *what.type;
            for (std::size_t i = 0; i < type.count; ++i) {
                const Member& member = type.parts.members[i];
                if (!field(member.name, *member.type, to != nullptr ? member_at(to, member) : nullptr)) return false;
            }
            if (needs.calls && type.calls != nullptr &&
                !(to != nullptr ? type.calls->edit(to, type.version(), Visitor::to(field))
                                : each_field(type, type.version(), Visitor::to(field))))
                return false;
        } else if (!read_changed_fields(*what.step, to, depth)) {
            return false;
        }
        std::uint8_t filler = 0;
        return in_.position() != start ||
               (in_.byte(filler) && (filler == 0 || in_.corrupt("an empty structure is not 0")));
    }

    /// Reads a structure whose fields differ from the file's. `Fields::visit` may load a field into a local variable,
    /// so the fields must be read in the visit's order. The reader seeks back for any that it has already passed.
    bool read_changed_fields(const Step& structure, void* to, unsigned depth) {
        const Step* const first = &structure + 1;
        const Step* const last = steps_ + structure.end;
        const Step* next = first;
        const bool at_offsets = to != nullptr && structure.type->calls == nullptr;
        const auto read_next = [&](void* part) {
            const Step& field = *std::exchange(next, steps_ + next->end);
            return read({&field, nullptr}, part, depth) || in_field(field);
        };
        const auto read_up_to = [&](const Step* end) {
            while (next != end) {
                const bool kept = at_offsets && next->type != nullptr;
                if (!read_next(kept ? member_at(to, structure.type->parts.members[next->target]) : nullptr))
                    return false;
            }
            return true;
        };
        auto visit = [&, start = in_.position(), position = std::size_t{0}](const char*, const Type& type,
                                                                            void* part) mutable {
            const Step* field = first;
            while (field != last && field->target != position) field = steps_ + field->end;
            ++position;
            if (field == last) return true;
            const Type& planned = *field->type;
            if (&planned != &type && !(type.is_scalar() && planned.form == type.form && planned.size == type.size))
                return in_.failure.fail(Error::mismatch, "a visit shows another type when it writes") ||
                       in_field(*field);
            if (field < next) {
                in_.go_to(start);
                next = first;
            }
            return read_up_to(field) && read_next(part);
        };
        return (!needs.calls || to == nullptr || at_offsets ||
                structure.type->calls->edit(to, static_cast<unsigned>(structure.number), Visitor::to(visit))) &&
               read_up_to(last);
    }

    Reader& in_;
    const Step* steps_;
    unsigned skipped_depth_ = 0;
};

}  // namespace sloop::detail
