// Where two worlds first differ: for finding out why two machines, or a game and its replay, disagree.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/rebuild/difference.hpp"
#include "detail/extra/rebuild/selection.hpp"
#include "fields.hpp"

namespace sloop {

/// Tests true if the worlds were equal. If not, it names the first thing that differed, as does its message.
template <class EntityType>
class SyncResult : public Result {
public:
    SyncResult() = default;
    SyncResult(const Result& outcome, const detail::Place& path) noexcept : Result(outcome), field_(path) {}

    /// For `sync_test`: the frame whose step gave another result.
    std::uint64_t frame = 0;
    /// Null for a singleton.
    EntityType entity;
    /// Empty if the worlds differ in whether the entity exists, or in something that belongs to no kind.
    const char* kind = "";

    /// A path such as `guns[2].heat`. Empty if the component differs as a whole.
    [[nodiscard]] const char* field() const noexcept { return field_.c_str(); }

private:
    detail::Place field_;
};

namespace detail {

/// The message begins with `opening`.
template <class A, class B, class Mask>
SyncResult<typename A::Entity> compare_worlds(const A& a, const B& b, const Mask& mask, const char* opening) {
    WorldReader first = reader_of<Use::look>(state_of(a));
    WorldReader second = reader_of<Use::look>(state_of(b));
    const Selected<PlainStateOf<A>, Mask> first_kinds(first, mask);
    const Selected<PlainStateOf<B>, Mask> second_kinds(second, mask);
    Failure failure;
    if (first.capacity != second.capacity) {
        failure.fail(Error::desynchronised, opening, " in capacity");
        return {failure.conclude(0), {}};
    }
    if (checksum_of<needs_of<PlainStateOf<A>>>(first) == checksum_of<needs_of<PlainStateOf<B>>>(second)) return {};
    const Difference found = find_difference(first, second, failure);
    const Place field = std::exchange(failure.place, {});

    typename A::Entity entity;
    ShortText<200> where;
    if (found.slot != none) {
        entity = a.entity_at(found.slot) ? a.entity_at(found.slot) : b.entity_at(found.slot);
        const auto ours = state_of(a).handle(found.slot);
        const auto theirs = state_of(b).handle(found.slot);
        if (!entity) entity = ours < theirs ? theirs : ours;
        where.prepend(" at entity ", std::uint64_t{entity.index()}, ":", std::uint64_t{entity.generation()});
    }
    const bool has_kind = *found.kind != '\0';
    const char* const otherwise = entity ? ", in whether it exists" : " in where it will place entities";
    failure.fail(Error::desynchronised, opening, where.c_str(),
                 has_kind ? (entity ? ", kind " : " at kind ") : otherwise, found.kind, field.empty() ? "" : ", field ",
                 field.c_str());
    SyncResult<typename A::Entity> result(failure.conclude(0), field);
    result.entity = entity;
    result.kind = found.kind;
    return result;
}

}  // namespace detail

/// Compares what `checksum` covers: entities by index, their kinds in the enum's order, and then the singletons.
template <detail::IsWorld A, detail::AreAlike<A> B>
[[nodiscard]] SyncResult<typename A::Entity> difference(const A& a, const B& b) {
    return detail::compare_worlds(a, b, detail::AllKinds{}, "the second world differs");
}

/// The same for these kinds alone.
template <detail::IsWorld A, detail::AreAlike<A> B>
[[nodiscard]] SyncResult<typename A::Entity> difference(const A& a, const B& b, const typename A::Mask& kinds) {
    return detail::compare_worlds(a, b, detail::MaskSets::of(kinds), "the second world differs");
}

}  // namespace sloop

#include "detail/base/leave.hpp"
