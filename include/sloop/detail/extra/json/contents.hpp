// Reads a document's entities and singletons into a world. `check` validates everything without changing the world, and
// then `build` creates it.
//
// Each entity has a range of parts, one for each of its kinds. An entity with a `$base` inherits that entity's parts,
// and a part that overrides an inherited one points at it:
//
//   archer:                     [0] unit {"hull": 30, "speed": 2}     [1] foe true
//   captain, based on archer:   [2] unit {"hull": 50}, over [0]       [3] foe true
//
// Needs: nlohmann_json
#pragma once

#include <span>
#include <vector>

#include "links.hpp"
#include "staging.hpp"
#include "values.hpp"

namespace sloop::detail::json {

/// A value is read once for each base in its chain, so this limit bounds the time.
inline constexpr std::size_t most_bases = 64;

class Contents {
public:
    struct Part {
        const KindRow* kind;
        const Node* node;
        /// The base's part that this one overrides, which is read first, or `none`.
        std::size_t over = none;
    };

    struct Item {
        const Node* node = nullptr;
        const Node* id = nullptr;
        const Node* base = nullptr;
        /// Its range in `parts_`. `first` is `none` until the entity has been checked.
        std::size_t first = none;
        std::size_t count = 0;
        /// The length of its chain of bases.
        std::size_t bases = 0;
    };

    Contents(const Document& document, const Outline& outline, Reading reading, const Target& world,
             const Migrations& migrations)
        : ids(document, reading, outline.entities->size, *world.handle),
          document_(document),
          outline_(outline),
          world_(world),
          values_(document, outline, ids, *world.handle, migrations),
          id_key_(find_id_key(migrations)),
          links_(world.kinds.count),
          cells_(world.kinds.count) {}

    /// It runs each component's constructor and destructor, so the caller should lock the world.
    bool check() {
        Failure& failure = document_.failure;
        items.reserve(outline_.entities->size);
        if (!read_elements(document_, *outline_.entities,
                           [&](const Node& node, std::size_t index) { return declare(node, index); }))
            return failure.in_field("entities");
        for (std::size_t index = 0; index < items.size(); ++index)
            if (!check_with_bases(index)) return failure.in_field("entities");
        for (const KindRow& kind : world_.kinds)
            if (!check_tree(kind)) return failure.in_field("entities");
        singletons_.node = outline_.singletons;
        return (singletons_.node == nullptr || check_item(singletons_, none, nullptr) ||
                failure.in_field("singletons")) &&
               (outline_.attached == nullptr || read_orders(*outline_.attached) || failure.in_field("attached"));
    }

    /// Whether each Pool or Multi has room for its values. All its cells count if the world is `to_be_replaced`, and
    /// otherwise only the free ones.
    [[nodiscard]] bool fits(bool to_be_replaced) const {
        for (const KindRow& kind : world_.kinds) {
            const auto room_in = world_.builder_of(kind).room;
            const std::uint64_t room = room_in != nullptr ? room_in(world_.state, to_be_replaced) : none;
            if (const std::uint64_t wanted = cells_[position_of(kind)]; wanted > room)
                return document_.failure.fail(Error::no_room, kind.name, ": the text has ", wanted,
                                              ", and there is room for ", room);
        }
        return true;
    }

    /// Builds the entities in the slots that `ids.handles` names. If it throws, the singletons are unchanged.
    bool build() {
        for (std::size_t index = 0; index < items.size(); ++index)
            for (const Part& part : parts_of(items[index]))
                if (!build_part(part, ids.handles[index].index))
                    return in_kind(*part.kind) || document_.failure.in_element(index) ||
                           document_.failure.in_field("entities");
        if (!build_singletons()) return false;
        for (const KindRow& kind : world_.kinds)
            links_[position_of(kind)].each([&](std::size_t child, std::size_t parent) {
                world_.add_link(kind, ids.handles[child].index, ids.handles[parent].index);
            });
        return true;
    }

    /// An entity's parts, in the order of their kinds' ranks.
    [[nodiscard]] std::span<const Part> parts_of(const Item& item) const noexcept {
        return {parts_.begin() + (item.count == 0 ? 0 : item.first), item.count};
    }

    Ids ids;
    Buffer<Item> items;

private:
    [[nodiscard]] std::size_t position_of(const KindRow& kind) const noexcept { return world_.kinds.position_of(kind); }
    [[nodiscard]] const Staging& staging_of(const KindRow& kind) const noexcept {
        return world_.staging[position_of(kind)];
    }
    bool in_kind(const KindRow& kind) const noexcept { return document_.failure.in_field(kind.name); }

    /// Whether ids are under "id" or "$id". For a save only the text decides, because the layout may have gained or
    /// lost a kind named `id` since.
    [[nodiscard]] const char* find_id_key(const Migrations& migrations) const noexcept {
        for (const Node& entity : *outline_.entities)
            for (const Node& member : entity)
                if (document_.key(member) == "$id") return "$id";
        const FieldPath listed = migrations.follow(nullptr, Name::of("id", 2));
        return outline_.is_save ? "id" : listed.leads_to("id") ? id_key(world_.kinds) : "$id";
    }

    bool declare(const Node& node, std::size_t index) {
        Item& item = items.push_back(Item{&node});
        return expect(document_, node, NodeType::object) && take(document_, node, "$base", item.base) &&
               read_member(document_, node, id_key_,
                           [&](const Node& id) { return ids.declare(*(item.id = &id), index); });
    }

    /// Checks an entity, after checking its chain of bases from the far end.
    bool check_with_bases(std::size_t entity) {
        std::size_t chain[most_bases + 2];
        std::size_t length = 0;
        const auto refuse = [&](std::size_t index) {
            return document_.failure.in_field("$base") || document_.failure.in_element(index);
        };
        for (chain[0] = entity; items[chain[length]].first == none && items[chain[length]].base != nullptr; ++length) {
            const Node& base = *items[chain[length]].base;
            if (!ids.find(base, chain[length + 1])) return refuse(chain[length]);
            if (std::find(chain, chain + length + 1, chain[length + 1]) != chain + length + 1)
                return document_.fail(base, Error::mismatch, "the bases form a cycle through ",
                                      quoted(document_.text(base)).c_str()) ||
                       refuse(chain[length]);
            if (length + items[chain[length + 1]].bases >= most_bases)
                return document_.fail(*items[entity].base, Error::past_limit,
                                      "there are more than 64 bases in a row") ||
                       refuse(entity);
        }
        const Item* base = nullptr;
        for (std::size_t left = length + 1; left > 0; base = &items[chain[--left]]) {
            const std::size_t index = chain[left - 1];
            if (items[index].first == none && !check_item(items[index], index, base))
                return document_.failure.in_element(index);
        }
        return true;
    }

    /// The kind that a member is loaded into, or null. Keys usually come in rank order, so the search starts after the
    /// previous match.
    const KindRow* find_kind(const FieldPath& path) noexcept {
        for (std::size_t left = world_.kinds.count; left > 0; --left) {
            if (++last_found_ >= world_.kinds.count) last_found_ = 0;
            if (path.leads_to(world_.kinds.first[last_found_].name)) return world_.kinds.first + last_found_;
        }
        return nullptr;
    }

    /// Collects and checks an entity's parts. If `index` is `none`, the item is the singletons.
    bool check_item(Item& item, std::size_t index, const Item* base) {
        const std::size_t first = parts_.size();
        for (const Node& member : *item.node) {
            if (member.taken) continue;
            const FieldPath path = values_.path_of(nullptr, member);
            const KindRow* const kind = find_kind(path);
            if (path.skipped && !values_.skip(*item.node, member)) return false;
            if (kind == nullptr || (kind->holding == Holding::shared) != (index == none)) continue;
            if (find_part(first, parts_.size(), *kind) != none) return refuse_duplicate(document_, member);
            member.taken = true;
            parts_.push_back(
                {kind, &member, base != nullptr ? find_part(base->first, base->first + base->count, *kind) : none});
        }
        const std::size_t own_end = parts_.size();
        for (std::size_t i = first; i < own_end; ++i)
            if (const KindRow* const other = is_absent(parts_[i]) ? nullptr : find_state(first, i, *parts_[i].kind))
                return document_.fail(*parts_[i].node, Error::mismatch, "the entity also has ", other->name,
                                      ", which is a state of the same OneOf") ||
                       in_kind(*parts_[i].kind);
        for (std::size_t i = 0; base != nullptr && i < base->count; ++i)
            if (const Part part = parts_[base->first + i];
                find_part(first, own_end, *part.kind) == none && find_state(first, own_end, *part.kind) == nullptr)
                parts_.push_back(part);
        sort_present(first);
        item = {item.node, item.id, item.base, first, parts_.size() - first, base != nullptr ? base->bases + 1 : 0};
        for (const Part& part : parts_of(item))
            if (!check_part(part, index)) return in_kind(*part.kind);
        return refuse_unknown(*item.node, index == none);
    }

    /// Sorts the parts from `first` on by rank, and drops those that say that a kind is absent.
    void sort_present(std::size_t first) {
        std::size_t end = first;
        for (std::size_t i = first; i < parts_.size(); ++i) {
            const Part part = parts_[i];
            if (is_absent(part)) continue;
            std::size_t place = end++;
            for (; place > first && part.kind < parts_[place - 1].kind; --place) parts_[place] = parts_[place - 1];
            parts_[place] = part;
        }
        parts_.resize(end);
    }

    [[nodiscard]] std::size_t find_part(std::size_t first, std::size_t end, const KindRow& kind) const noexcept {
        for (; first < end; ++first)
            if (parts_[first].kind == &kind) return first;
        return none;
    }

    /// If `kind` is in a OneOf, the state of that OneOf which those parts set. Otherwise null.
    [[nodiscard]] const KindRow* find_state(std::size_t first, std::size_t end, const KindRow& kind) const noexcept {
        for (; kind.machine != 0 && first < end; ++first)
            if (parts_[first].kind->machine == kind.machine && !is_absent(parts_[first])) return parts_[first].kind;
        return nullptr;
    }

    /// Whether the part says that the entity lacks the kind. `null` removes a base's component, unless null is a valid
    /// value of its type.
    static bool is_absent(const Part& part) noexcept {
        const Node& node = *part.node;
        const Holding holding = part.kind->holding;
        if (holding == Holding::tag) return node.type == NodeType::boolean && !node.truth;
        if (holding == Holding::list) return node.type == NodeType::array && node.size == 0;
        return node.type == NodeType::null &&
               (holding == Holding::link || (part.over != none && !may_be_null(*part.kind->type)));
    }

    bool refuse_unknown(const Node& object, bool shared) {
        for (const Node& member : object) {
            if (member.taken) continue;
            const FieldPath path = values_.path_of(nullptr, member);
            if (const KindRow* const kind = find_kind(path))
                return document_.fail(
                           member, Error::unknown_kind,
                           shared ? "this kind belongs on an entity" : "a Singleton belongs under \"singletons\"") ||
                       in_kind(*kind);
            for (const char* const* name = world_.unsaved; *name != nullptr; ++name)
                if (path.leads_to(*name))
                    return document_.fail(member, Error::unknown_kind,
                                          "a Computed or Transient kind is not read from a file") ||
                           document_.failure.in_field(*name);
        }
        return refuse_the_rest(document_, object, Error::unknown_kind, shared ? "singleton" : "kind",
                               [&](Nearest& nearest) {
                                   for (const KindRow& kind : world_.kinds)
                                       if ((kind.holding == Holding::shared) == shared) nearest(kind.name);
                                   if (!shared) nearest(id_key_);
                                   if (!shared) nearest("$base");
                               });
    }

    bool check_part(const Part& part, std::size_t index) {
        const KindRow& kind = *part.kind;
        if (kind.holding == Holding::tag) return expect(document_, *part.node, NodeType::boolean);
        if (kind.holding == Holding::link) return links_[position_of(kind)].read(ids, *part.node, index, items.size());
        return each_value(part, [&](Fill fill) {
            ++cells_[position_of(kind)];
            if (kind.type->plain) {
                if (scratch_.size() < kind.type->size) scratch_.resize(kind.type->size);
                return fill(scratch_.begin());
            }
            const auto lend = world_.builder_of(kind).lend;
            if (lend != nullptr) return lend(fill);
            void* const value = staging_of(kind).make();
            const Finally drop{[&] { staging_of(kind).drop(value); }};
            return fill(value);
        });
    }

    /// Calls `use(fill)` for a part's value, or for each value of a Multi. A Multi's values replace those of a base.
    template <class F>
    bool each_value(const Part& part, F use) {
        if (part.kind->holding != Holding::list) {
            auto fill = [&](void* value) { return read_layers(part, value); };
            return use(Fill::to(fill));
        }
        return read_elements(document_, *part.node, [&](const Node& element, std::size_t) {
            auto fill = [&](void* value) {
                return values_.read_component(element, *part.kind->type, value, false, *part.node);
            };
            return use(Fill::to(fill));
        });
    }

    bool read_layers(const Part& part, void* value) {
        return (part.over == none || read_layers(parts_[part.over], value)) &&
               values_.read_component(*part.node, *part.kind->type, value, part.over != none, *part.node);
    }

    [[nodiscard]] bool check_tree(const KindRow& kind) const {
        const Links& links = links_[position_of(kind)];
        const std::size_t child = kind.holding == Holding::link && kind.call.tree->is_graph ? none : links.find_cycle();
        return child == none || document_.fail(links.node(child), Error::mismatch, describe(Fault::cycle)) ||
               in_kind(kind) || document_.failure.in_element(child);
    }

    bool read_orders(const Node& object) {
        for (const Node& member : object) {
            const FieldPath path = values_.path_of(nullptr, member);
            const KindRow* const kind = find_kind(path);
            const bool is_link = kind != nullptr && kind->holding == Holding::link;
            if ((is_link || path.skipped) && !values_.skip(object, member)) return false;
            if (is_link && !links_[position_of(*kind)].read_order(document_, ids, member)) return in_kind(*kind);
        }
        return refuse_the_rest(document_, object, Error::unknown_kind, "Parent kind", [&](Nearest& nearest) {
            for (const KindRow& kind : world_.kinds)
                if (kind.holding == Holding::link) nearest(kind.name);
        });
    }

    bool build_part(const Part& part, Slot slot) {
        const KindRow& kind = *part.kind;
        if (kind.holding == Holding::tag) world_.add_tag(kind, slot);
        return kind.holding == Holding::tag || kind.holding == Holding::link ||
               each_value(part, [&](Fill fill) { return world_.add_value(kind, slot, document_.failure, fill); });
    }

    /// Reads all singletons into temporaries before it moves any into the world. An immovable one is read again, in
    /// place.
    bool build_singletons() {
        Buffer<void*> all;
        all.reserve(singletons_.count);
        const Finally drop_all{[&] {
            for (std::size_t i = 0; i < all.size(); ++i) staging_of(*parts_[singletons_.first + i].kind).drop(all[i]);
        }};
        for (const Part& part : parts_of(singletons_))
            if (!read_layers(part, all.push_back(staging_of(*part.kind).make()))) return false;
        void** staged = all.begin();
        for (const Part& part : parts_of(singletons_)) {
            void* const present = byte_at(part.kind->call.reach(world_.state, 0), 0);
            void* const value = *staged++;
            if (const auto move_in = staging_of(*part.kind).move_in) {
                move_in(present, value);
            } else {
                world_.builder_of(*part.kind).call.reset(world_.state);
                if (!read_layers(part, present)) return false;
            }
        }
        return true;
    }

    const Document& document_;
    const Outline& outline_;
    const Target& world_;
    ValueReader values_;
    const char* id_key_;
    Buffer<Part> parts_;
    Item singletons_;
    std::size_t last_found_ = 0;
    /// Memory into which `check` reads a plain value, to validate it.
    Buffer<std::byte> scratch_;
    // These two have an element for each of the world's kinds.
    std::vector<Links> links_;
    Buffer<std::size_t> cells_;
};

}  // namespace sloop::detail::json
