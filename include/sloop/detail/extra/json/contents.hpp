// A document's entities and singletons, read against a layout: first checked, with no change to the world, then built.
// Needs: nlohmann_json
#pragma once

#include <memory>
#include <tuple>

#include "../rebuild/builder.hpp"
#include "links.hpp"
#include "outline.hpp"
#include "values.hpp"

namespace sloop::detail::json {

/// The key that an entity's id is written under, which gives way to a kind of that name.
template <class... Entries>
constexpr const char* id_key(List<Entries...>) noexcept {
    return ((!Entries::shared && std::string_view(kind_name<Entries>) == "id") || ...) ? "$id" : "id";
}

/// The key that a document's ids are under. A save tells by itself, since a kind named `id` may have come or gone.
inline const char* find_id_key(const Document& document, const Outline& outline, const char* usual) noexcept {
    for (const Node& entity : *outline.entities)
        for (const Node& member : entity)
            if (document.key(member) == "$id") return "$id";
    return outline.is_save ? "id" : usual;
}

inline constexpr std::size_t largest_on_stack = 4096;

template <class State, class Entries = Saved<State>>
class Contents;

template <class State, class... Entries>
class Contents<State, List<Entries...>> {
    using Set = typename State::Set;

    template <class Entry>
    static constexpr Holding holding = holding_of<State, Entry>();

    template <class Entry>
    static constexpr std::size_t rank = State::template rank<Entry>;

public:
    struct Item {
        const Node* node = nullptr;
        const Node* id = nullptr;
        Set kinds{};
    };

    Contents(const Document& document, const Outline& outline, Reading reading, Dropped dropped)
        : ids(document, reading, outline.entities->size),
          document_(document),
          outline_(outline),
          dropped_(dropped),
          id_key_(find_id_key(document, outline, is_dropped("id") ? "$id" : id_key(List<Entries...>{}))) {}

    /// It builds and ends a value of each component, so the world should be locked.
    bool check() {
        const auto in_entities = [&](auto f) {
            return read_elements(document_, *outline_.entities, f) || document_.failure.in_field("entities");
        };
        return in_entities([&](const Node& node, std::size_t index) { return declare(node, index); }) &&
               in_entities([&](const Node& node, std::size_t index) { return check_kinds<false>(node, index); }) &&
               (check_tree<Entries>() && ...) &&
               (outline_.singletons == nullptr || check_kinds<true>(*outline_.singletons, 0) ||
                document_.failure.in_field("singletons")) &&
               (outline_.attached == nullptr || read_orders(*outline_.attached) ||
                document_.failure.in_field("attached"));
    }

    /// Whether the limited kinds have the cells: all of theirs if the world is `to_be_replaced`, else their free ones.
    bool fits(const State& state, bool to_be_replaced) const { return (fits<Entries>(state, to_be_replaced) && ...); }

    /// Builds all, in the slots that `ids.handles` names. If it throws, the singletons are as they were.
    bool build(State& state, Builder<State>& builder) const {
        for (std::size_t index = 0; index < items.size(); ++index)
            if (!(build_component<Entries>(builder, index) && ...)) return false;
        if (outline_.singletons != nullptr && !build_singletons(state, Keep<List<Entries...>, Entries::shared...>{}))
            return false;
        (build_links<Entries>(state, builder), ...);
        return true;
    }

    Ids ids;
    std::vector<Item> items;

private:
    [[nodiscard]] Context context() const noexcept {
        return {document_, ids, State::Entity::index_bits, State::Entity::generation_bits};
    }

    [[nodiscard]] bool is_dropped(std::string_view name) const noexcept {
        return std::find(dropped_.begin(), dropped_.end(), name) != dropped_.end();
    }

    bool declare(const Node& node, std::size_t index) {
        Item& item = items.emplace_back(Item{&node});
        return expect(document_, node, Type::object) && read_member(document_, node, id_key_, [&](const Node& id) {
                   return ids.declare(*(item.id = &id), index);
               });
    }

    bool skip_dropped(const Node& object) const {
        for (const char* const name : dropped_)
            if (const Node* member = nullptr; !take(document_, object, name, member)) return false;
        return true;
    }

    /// Refuses a member that nobody took, though the layout has a kind of its name.
    template <class... All>
    bool refuse_misplaced(const Node& object, List<All...>) const {
        const auto refuse = [&]<class Entry>(Entry, const Node& member) {
            if (document_.key(member) != kind_name<Entry>) return true;
            return document_.fail(member, Error::unknown_kind,
                                  IsTransient<Entry> || Entry::derived
                                      ? "a Computed or Transient kind is not read from a file"
                                  : Entry::shared ? "a Singleton belongs under \"singletons\""
                                                  : "this kind belongs on an entity") ||
                   document_.failure.in_field(kind_name<Entry>);
        };
        for (const Node& member : object)
            if (!member.taken && !(refuse(All{}, member) && ...)) return false;
        return true;
    }

    /// A kind that is dropped is skipped even if the layout has one of that name.
    template <class Entry, class Read>
    bool read_kind(const Node& object, Read read) const {
        constexpr std::string_view name = kind_name<Entry>;
        return is_dropped(name) || (!Entry::shared && name == "id" && name == id_key_) ||
               read_member(document_, object, kind_name<Entry>, read);
    }

    template <bool shared>
    bool check_kinds(const Node& object, [[maybe_unused]] std::size_t index) {
        [[maybe_unused]] const auto check_kind = [&]<class Entry>(Entry) {
            if constexpr (Entry::shared != shared) return true;
            else return read_kind<Entry>(object, [&](const Node& node) { return check_component<Entry>(node, index); });
        };
        return (check_kind(Entries{}) && ...) && skip_dropped(object) &&
               refuse_misplaced(object, typename State::template EntriesIn<State::Schema::all>{}) &&
               refuse_the_rest(document_, object, Error::unknown_kind, shared ? "singleton" : "kind",
                               [&](Nearest& nearest) {
                                   ((Entries::shared == shared ? nearest(kind_name<Entries>) : void()), ...);
                                   if (!shared) nearest(id_key_);
                               });
    }

    template <class Entry>
    bool check_component(const Node& node, [[maybe_unused]] std::size_t index) {
        std::size_t count = 1;
        if constexpr (holding<Entry> == Holding::tag) {
            if (!expect(document_, node, Type::boolean)) return false;
            if (!node.truth) count = 0;
        } else if constexpr (holding<Entry> == Holding::link) {
            if (node.type == Type::null) count = 0;
            else if (!links_[rank<Entry>].read(ids, node, index, items.size())) return false;
        } else {
            if constexpr (holding<Entry> == Holding::list) count = node.size;
            const auto check_value = [&](const Node& source) {
                using Value = ValueOf<State, Entry::kind>;
                if constexpr (sizeof(Value) > largest_on_stack) {
                    // NOLINTNEXTLINE(modernize-make-unique): it would pass the value over the stack
                    return read_value(context(), source, *std::unique_ptr<Value>(new Value(blank<Value>())));
                } else {
                    auto value = blank<Value>();
                    return read_value(context(), source, value);
                }
            };
            if (!each_source<Entry>(node, check_value)) return false;
        }
        if (!Entry::shared && count > 0) items[index].kinds.insert(rank<Entry>);
        cells_[rank<Entry>] += count;
        return true;
    }

    /// Calls `read(node)` for a kind's one value, or for each of its list.
    template <class Entry, class Read>
    bool each_source(const Node& node, Read read) const {
        if constexpr (holding<Entry> != Holding::list) return read(node);
        else return read_elements(document_, node, [&](const Node& element, std::size_t) { return read(element); });
    }

    template <class Entry>
    bool check_tree() const {
        const std::size_t child = links_[rank<Entry>].find_cycle();
        if (child == none) return true;
        document_.fail(links_[rank<Entry>].node(child), Error::mismatch, describe(Fault::cycle));
        Failure& failure = document_.failure;
        return failure.in_field(kind_name<Entry>) || failure.in_element(child) || failure.in_field("entities");
    }

    bool read_orders(const Node& object) {
        [[maybe_unused]] const auto read_order = [&]<class Entry>(Entry) {
            return holding<Entry> != Holding::link || read_kind<Entry>(object, [&](const Node& list) {
                       return links_[rank<Entry>].read_order(document_, ids, list);
                   });
        };
        return (read_order(Entries{}) && ...) && skip_dropped(object) &&
               refuse_the_rest(document_, object, Error::unknown_kind, "Parent kind",
                               []([[maybe_unused]] Nearest& nearest) {
                                   ((holding<Entries> == Holding::link ? nearest(kind_name<Entries>) : void()), ...);
                               });
    }

    template <class Entry>
    bool fits([[maybe_unused]] const State& state, [[maybe_unused]] bool to_be_replaced) const {
        if constexpr (check_counted<typename State::template Storage<Entry>>()) {
            const auto& storage = state.template storage<Entry>();
            const std::uint64_t room = to_be_replaced ? storage.cells_at(state.table.capacity()) : storage.room();
            const std::uint64_t wanted = cells_[rank<Entry>];
            return wanted <= room || document_.failure.fail(Error::no_room, kind_name<Entry>, ": the text has ", wanted,
                                                            ", and there is room for ", room);
        }
        return true;
    }

    template <class Entry>
    bool build_component([[maybe_unused]] Builder<State>& builder, std::size_t index) const {
        if (!items[index].kinds.has(rank<Entry>)) return true;
        [[maybe_unused]] const Slot slot = ids.handles[index].index;
        if constexpr (holding<Entry> == Holding::tag) {
            builder.template add_tag<Entry>(slot);
        } else if constexpr (holding<Entry> == Holding::value || holding<Entry> == Holding::list) {
            return read_kind<Entry>(*items[index].node, [&](const Node& node) {
                return each_source<Entry>(node, [&](const Node& source) {
                    return builder.template read_value<Entry>(
                        slot, document_.failure, [&](auto& value) { return read_value(context(), source, value); });
                });
            });
        }
        return true;
    }

    template <class Entry>
    void build_links([[maybe_unused]] const State& state, [[maybe_unused]] Builder<State>& builder) const {
        if constexpr (holding<Entry> == Holding::link)
            links_[rank<Entry>].each([&](std::size_t child, std::size_t parent) {
                builder.template add<Entry>(ids.handles[child].index, state.handle(ids.handles[parent].index));
            });
    }

    /// A singleton's new value, which starts as the storage's does.
    template <class Entry>
    struct Staged {
        SavedValue<State, Entry> value{};
        const Node* node = nullptr;
    };

    /// Reads them all aside before it moves any in.
    template <class... Shared>
    bool build_singletons([[maybe_unused]] State& state, List<Shared...>) const {
        [[maybe_unused]] std::tuple<std::unique_ptr<Staged<Shared>>...> all;
        return std::apply(
            [&](auto&... each) {
                return (this->stage(each) && ...) && ((!each || this->move_in(state, *each)) && ...);
            },
            all);
    }

    template <class Entry>
    bool stage(std::unique_ptr<Staged<Entry>>& staged) const {
        return read_kind<Entry>(*outline_.singletons, [&](const Node& node) {
            staged = std::make_unique<Staged<Entry>>();
            staged->node = &node;
            return read_value(context(), node, staged->value);
        });
    }

    /// What cannot move is read again, in place.
    template <class Entry>
    bool move_in(State& state, Staged<Entry>& staged) const {
        using Value = SavedValue<State, Entry>;
        auto& storage = state.template storage<Entry>();
        Value& present = as_mutable(storage.reach(0));
        if constexpr (std::is_move_assignable_v<Value>) {
            present = std::move(staged.value);
        } else if constexpr (std::is_nothrow_move_constructible_v<Value>) {
            std::destroy_at(std::addressof(present));
            std::construct_at(std::addressof(present), std::move(staged.value));
        } else {
            storage.reset();
            return read_value(context(), *staged.node, present);
        }
        return true;
    }

    const Document& document_;
    const Outline& outline_;
    Dropped dropped_;
    const char* id_key_;
    // By rank.
    Links links_[State::Schema::count];
    std::size_t cells_[State::Schema::count]{};
};

}  // namespace sloop::detail::json
