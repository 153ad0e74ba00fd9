// A world that holds every entry acts out random scripts, and must give the same events and results as a plain one.
// Set SLOOP_SEEDS to try more of them.
#include "support/testing.hpp"

#include <cstdlib>

#include <sloop/changed.hpp>
#include <sloop/clone.hpp>
#include <sloop/commands.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/singleton.hpp>
#include <sloop/watch.hpp>

#include "author.hpp"
#include "support/tracked.hpp"
#include "support/worlds.hpp"

namespace model {
namespace {

using testing::Tracked;

/// Follows the script, whatever the type of the world.
class Prompter {
public:
    explicit Prompter(const Script& script) : script_(script) { current = this; }
    virtual ~Prompter() { current = nullptr; }

    void play() {
        while (line_ < script_.size() && script_[line_].what == Heard::action)
            expect(Heard::result, perform(script_[line_++].action));
    }

    void hear(Heard what, Entity entity, int detail = 0) {
        expect(what, {number(entity), detail});
        play();
    }

    [[nodiscard]] bool finished() const { return line_ == script_.size(); }

    /// Whether a destructor at this address is part of the script.
    [[nodiscard]] virtual bool listens_to(const void* value) const = 0;

    static inline Prompter* current = nullptr;

private:
    virtual Numbers perform(const Action& action) = 0;

    static std::string spell(Heard what, const Numbers& numbers) {
        std::string text = std::to_string(static_cast<int>(what)) + ":";
        for (const long long n : numbers) text += " " + std::to_string(n);
        return text;
    }

    void expect(Heard what, const Numbers& numbers) {
        if (line_ >= script_.size()) return;
        const Line& line = script_[line_++];
        if (line.what == what && line.numbers == numbers) return;
        FAIL_CHECK("line " << line_ << " is\n" << spell(line.what, line.numbers) << "\nnot\n" << spell(what, numbers));
        line_ = script_.size() + 1;
    }

    const Script& script_;
    std::size_t line_ = 0;
};

struct Token {
    explicit Token(int id) : value(id) { ++alive; }
    Token(const Token& other) : value(other.value) { ++alive; }
    ~Token() {
        if (Prompter::current != nullptr && Prompter::current->listens_to(this))
            Prompter::current->hear(Heard::ended, {}, value);
        --alive;
    }

    int value;
    Tracked life{1};
    static inline long long alive = 0;
};

/// Keeps a picture of the world from the reports alone, and fails on one that does not balance.
struct Tally {
    void on_spawn(auto&, Entity entity) { flip(entity, true); }
    void on_destroy(auto&, Entity entity) { flip(entity, false); }
    void on_add(Kind kind, auto&, Entity entity) { flip(entity, kind, true); }
    void on_remove(Kind kind, auto&, Entity entity) { flip(entity, kind, false); }

    void flip(Entity entity, bool comes) {
        if (entities[entity.index()] != (comes ? Entity{} : entity)) FAIL_CHECK("on_spawn and on_destroy differ");
        entities[entity.index()] = comes ? entity : Entity{};
    }

    void flip(Entity entity, Kind kind, bool comes) {
        if (((kinds[entity.index()] & bits(kind)) != 0) == comes) FAIL_CHECK("on_add and on_remove differ: " << kind);
        kinds[entity.index()] ^= bits(kind);
    }

    Entity entities[capacity];
    Kinds kinds[capacity];
};

struct Meddler {
    static void on_spawn(auto&, Entity entity) { Prompter::current->hear(Heard::spawned, entity); }
    static void on_destroy(auto&, Entity entity) { Prompter::current->hear(Heard::destroyed, entity); }
    static void on_add(Kind kind, auto&, Entity entity) { Prompter::current->hear(Heard::added, entity, kind); }
    static void on_remove(Kind kind, auto&, Entity entity) { Prompter::current->hear(Heard::removed, entity, kind); }
};

int appraise(int at, sloop::Instances<const Token> goods) {
    for (const Token& good : goods) at += good.value;
    return at;
}

Tracked renown(int appraised, const Token& coins) {
    return appraised - coins.value;
}

using Layout =
    sloop::Layout<sloop::Column<position, int>, sloop::Column<name, Token>, sloop::Pool<gold, Token, gold_limit>,
                  sloop::Multi<cargo, Token, cargo_limit>, sloop::Parent<carrier>, sloop::Parent<leader>,
                  sloop::Tag<burning>, sloop::Hidden<asleep>, sloop::Changed<moved, position, leader, fame>,
                  sloop::Computed<worth, int, appraise, position, cargo>,
                  sloop::Computed<fame, Tracked, renown, worth, gold, burning>, sloop::Singleton<day, int>>;

template <std::size_t slots>
using WorldOf = sloop::World<Layout, slots, sloop::Observer<Tally>, sloop::Observer<Meddler>>;

struct World : WorldOf<capacity> {};
using Saved = testing::Dynamic<Layout, capacity, sloop::Observer<Tally>, sloop::Observer<Meddler>>;

/// Calls `f.operator()<kinds...>(values...)` for one of the bundles.
template <bool spawns, class F>
long long with_bundle(const Action& action, F f) {
    const int value = action.value;
    switch (action.bundle) {
    case 0: return f.template operator()<position, gold, burning>(value, Token(value));
    case 1: return f.template operator()<cargo, position, leader>(Token(value), value, action.parent);
    case 2: return f.template operator()<carrier, name>(action.parent, Token(value));
    }
    if constexpr (!spawns) {
        switch (action.bundle) {
        case 3: return f.template operator()<position>(value);
        case 4: return f.template operator()<gold>(Token(value));
        case 5: return f.template operator()<cargo>(Token(value));
        case 6: return f.template operator()<carrier>(action.parent);
        case 7: return f.template operator()<leader>(action.parent);
        case 8: return f.template operator()<burning>();
        case 9: return f.template operator()<asleep>();
        }
    }
    std::abort();
}

/// Calls `f.operator()<kind>()` if the kind is among those listed.
template <Kind... listed, class F>
void with_kind(Kind kind, F f) {
    ((kind == listed ? f.template operator()<listed>() : void()), ...);
}

template <class F>
void with_removable(Kind kind, F f) {
    with_kind<position, name, gold, cargo, carrier, leader, burning, asleep, moved>(kind, f);
}

class Player : public Prompter {
public:
    using Prompter::Prompter;
    ~Player() override { current = nullptr; }

private:
    [[nodiscard]] bool listens_to(const void* value) const override {
        const auto offset = reinterpret_cast<std::uintptr_t>(value) - reinterpret_cast<std::uintptr_t>(&world_);
        return offset < sizeof world_ && !restoring_;
    }

    Numbers perform(const Action& action) override {
        if (action.deferred) return {record(action)};
        const Entity target = action.target;
        const auto visit = [this](Entity entity) { hear(Heard::visited, entity); };
        switch (action.verb) {
        case Verb::spawn:
            return {with_bundle<true>(
                action, [&]<Kind... kinds>(auto... values) {
                    return number(world_.try_spawn<kinds...>(std::move(values)...));
                })};
        case Verb::add:
            return {with_bundle<false>(
                action, [&]<Kind... kinds>(auto... values) {
                    return static_cast<bool>(world_.try_add<kinds...>(target, std::move(values)...));
                })};
        case Verb::remove: return {world_.remove(target, action.kind)};
        case Verb::destroy: return {world_.destroy(target)};
        case Verb::append: return {sloop::try_append<cargo>(world_, target, Token(action.value)) != nullptr};
        case Verb::erase: return {erase(target, static_cast<std::size_t>(action.value))};
        case Verb::edit:
            (action.kind == gold ? world_.edit<gold>(target).value : world_.edit<position>(target)) = action.value;
            break;
        case Verb::remove_all: with_removable(action.kind, [&]<Kind kind>() { world_.remove_all<kind>(); }); break;
        case Verb::clear: world_.clear(); break;
        case Verb::clone: return {number(sloop::try_clone(world_, target))};
        case Verb::clone_saved: return {number(sloop::try_clone(world_, saved_, target))};
        case Verb::flush: return flush();
        case Verb::save: saved_.copy_from(world_); break;
        case Verb::restore: restore(); break;
        case Verb::tick: return {++world_.fetch<day>()};
        case Verb::each:
            world_.view<position>().each([&](Entity entity, int& at) {
                at = action.value;
                visit(entity);
            });
            break;
        case Verb::query: world_.query({moved}).each(visit); break;
        case Verb::children:
            with_kind<carrier, leader>(action.kind, [&]<Kind kind>() {
                for (const Entity child : sloop::children<kind>(world_, target)) visit(child);
            });
            break;
        case Verb::descend:
            with_kind<carrier, leader>(action.kind, [&]<Kind kind>() { sloop::descend<kind>(world_, target, visit); });
            break;
        case Verb::inspect: return inspect();
        case Verb::audit: return audit();
        }
        return {};
    }

    long long record(const Action& action) {
        if (action.verb == Verb::spawn)
            return with_bundle<true>(
                action, [&]<Kind... kinds>(auto... values) { return commands_.spawn<kinds...>(std::move(values)...); });
        if (action.verb == Verb::add)
            return with_bundle<false>(
                action, [&]<Kind... kinds>(auto... values) {
                    return commands_.add<kinds...>(action.target, std::move(values)...);
                });
        if (action.verb == Verb::destroy) return commands_.destroy(action.target);
        bool recorded = false;
        with_removable(action.kind, [&]<Kind kind>() { recorded = commands_.remove<kind>(action.target); });
        return recorded;
    }

    Numbers flush() {
        const auto [applied, stale, no_room] = commands_.flush(world_);
        return {static_cast<long long>(applied), static_cast<long long>(stale), static_cast<long long>(no_room)};
    }

    bool erase(Entity entity, std::size_t place) {
        const auto goods = world_.edit<cargo>(entity);
        return goods.erase(place % goods.size());
    }

    /// No report comes of it, so the tally and the watch start afresh.
    void restore() {
        restoring_ = true;
        world_.copy_from(saved_);
        restoring_ = false;
        for (std::size_t slot = 0; slot < capacity; ++slot) {
            world_.observer<Tally>().entities[slot] = world_.entity_at(slot);
            world_.observer<Tally>().kinds[slot] = kinds_of(world_.entity_at(slot)) & reported;
        }
        watch_.reset([this](Entity entity) { watched_[entity.index()] = {}; });
    }

    [[nodiscard]] Kinds kinds_of(Entity entity) const {
        Kinds kinds = 0;
        for (Kind kind = position; kind < day; kind = Kind(kind + 1))
            if (world_.has(entity, kind)) kinds |= bits(kind);
        return kinds;
    }

    Numbers inspect() {
        Numbers all{world_.fetch<day>()};
        for (std::size_t slot = 0; slot < capacity; ++slot) {
            const Entity entity = world_.entity_at(slot);
            if (!entity) continue;
            all.insert(all.end(), {number(entity), kinds_of(entity)});
            if (const int* at = world_.try_fetch<position>(entity)) all.push_back(*at);
            if (const Token* word = world_.try_fetch<name>(entity)) all.push_back(word->value);
            if (const Token* coins = world_.try_fetch<gold>(entity)) all.push_back(coins->value);
            if (const auto goods = world_.try_fetch<cargo>(entity))
                for (const Token& good : *goods) all.push_back(good.value);
            if (const auto appraised = std::as_const(world_).try_fetch<worth>(entity)) all.push_back(*appraised);
            if (const auto known = world_.try_fetch<fame>(entity)) all.push_back(*known);
            testing::for_each_of<carrier, leader>([&]<Kind kind>() {
                if (const Entity* parent = world_.try_fetch<kind>(entity)) all.push_back(number(*parent));
                for (const Entity child : sloop::children<kind>(world_, entity)) all.push_back(number(child));
            });
        }
        return all;
    }

    Numbers audit() {
        watch_.update(
            world_, [this](Entity entity) { watched_[entity.index()] = entity; },
            [this](Entity entity) { watched_[entity.index()] = {}; });
        const Tally& tally = world_.observer<Tally>();
        Numbers all;
        for (std::size_t slot = 0; slot < capacity; ++slot)
            all.insert(all.end(), {number(tally.entities[slot]), tally.kinds[slot], number(watched_[slot])});
        all.push_back(Token::alive);
        return all;
    }

    World world_;
    Saved saved_;
    sloop::Commands<World, 64 * Author::most_commands> commands_;
    sloop::Watch<World, worth> watch_;
    Entity watched_[capacity];
    bool restoring_ = false;
};

}  // namespace

TEST_CASE("a world with every entry, changed from its observers, destructors and loops, agrees with a plain model") {
    const char* const wanted = std::getenv("SLOOP_SEEDS");
    const unsigned long seeds = wanted != nullptr ? std::strtoul(wanted, nullptr, 10) : 16;
    std::set<std::pair<Heard, Verb>> taken_inside;
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        CAPTURE(seed);
        const Script script = Author::write(seed, 400);
        for (std::size_t line = 1; line < script.size(); ++line)
            if (script[line].what == Heard::action)
                taken_inside.emplace(script[line - 1].what, script[line].action.verb);

        const testing::Ledger ledger;
        Player player(script);
        player.play();
        REQUIRE(player.finished());
    }
    CHECK(Token::alive == 0);

    // The scripts are worth playing only if they make each common change from inside each kind of event.
    for (const Heard event :
         {Heard::spawned, Heard::destroyed, Heard::added, Heard::removed, Heard::ended, Heard::visited})
        for (const Verb verb : {Verb::spawn, Verb::add, Verb::remove, Verb::destroy, Verb::append, Verb::clone})
            CHECK(taken_inside.contains({event, verb}));
}

}  // namespace model
