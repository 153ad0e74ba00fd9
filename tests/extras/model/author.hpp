// Writes a script: picks random actions, also from inside events, and notes what the plain world makes of them.
#pragma once

#include <deque>
#include <random>
#include <set>

#include "plain_world.hpp"

namespace model {

class Author {
public:
    static constexpr std::size_t most_commands = 16;

    static Script write(unsigned seed, int rounds) {
        Author author(seed);
        for (int round = 0; round < rounds; ++round) {
            author.act(author.choose({}));
            Action check;
            check.verb = round % 3 == 0 ? Verb::inspect : Verb::audit;
            author.act(check);
        }
        return std::move(author.script_);
    }

private:
    explicit Author(unsigned seed) : random_(seed), restlessness_(1 + seed % 4) {
        world_.hear = [this](Heard what, Entity entity, int detail) { hear(what, entity, detail); };
    }

    std::size_t below(std::size_t bound) { return random_() % bound; }

    /// Often the entity of the event or one of its kin, since that is where calls get in each other's way.
    Entity pick(Entity subject) {
        if (subject && below(3) == 0) return subject;
        if (subject && below(3) == 0) return world_[subject].parents[below(2) == 0 ? carrier : leader];
        if (below(12) == 0) return earlier_;
        return earlier_ = world_.records[below(capacity)].entity;
    }

    Action choose(Entity subject) {
        using enum Verb;
        static constexpr Verb common[] = {spawn,  spawn,  spawn,   add,    add,    add,   add,  add,  add,
                                          remove, remove, destroy, append, append, erase, edit, clone};
        static constexpr Verb rare[] = {flush, flush, each, query, children, descend, descend, inspect, inspect};
        static constexpr Verb rarest[] = {remove_all, remove_all, clear, clone_saved, clone_saved, save, restore, tick};
        Action action;
        action.verb = below(4) != 0   ? common[below(std::size(common))]
                      : below(4) != 0 ? rare[below(std::size(rare))]
                                      : rarest[below(std::size(rarest))];
        action.deferred = action.verb <= destroy && commands_recorded_ < most_commands && below(4) == 0;
        action.target = action.verb == clone_saved ? saved_.records[below(capacity)].entity : pick(subject);
        action.parent = pick(subject);
        action.kind = static_cast<Kind>(below(worth));
        if (action.verb == children || action.verb == descend) action.kind = below(2) == 0 ? carrier : leader;
        if (action.verb == erase) action.kind = cargo;
        if (action.verb == edit) action.kind = below(2) == 0 ? position : gold;
        action.bundle = below(action.verb == spawn ? spawned_bundles : bundles.size());
        action.value = ++values_made_;
        return action;
    }

    void act(const Action& action) {
        if (!action.deferred && is_misuse(action)) return;
        script_.push_back({Heard::action, {}, action});
        Numbers result = action.deferred ? record(action) : perform(action);
        script_.push_back({Heard::result, std::move(result)});
    }

    void hear(Heard what, Entity entity, int detail) {
        script_.push_back({what, {what == Heard::ended ? 0 : number(entity), detail}});
        events_.push_back(what);
        while (below(6 * events_.size() * events_.size()) < restlessness_) act(choose(entity));
        events_.pop_back();
    }

    // What would panic is left out. The tests of each extra hold those promises.

    template <class Question>
    bool any(Question question) const {
        return std::any_of(world_.records.begin(), world_.records.end(), question);
    }

    bool ends_an_add(Entity entity, Kind kind) {
        const Kinds ending = bits(kind) | (world_.has(entity, kind) ? PlainWorld::followers(bits(kind)) : 0);
        return world_.contains(entity) && (world_[entity].now.adding & ending) != 0;
    }

    bool sinks_an_add(Entity entity, std::set<Entity>& seen) {
        if (!world_.contains(entity) || !seen.insert(entity).second) return false;
        for (const Entity child : world_.dependents(entity))
            if (sinks_an_add(child, seen)) return true;
        return world_[entity].now.adds > 0;
    }

    bool is_misuse(const Action& action) {
        const bool adding = any([](const Record& record) { return record.now.adds > 0; });
        const bool dying = any([](const Record& record) { return record.now.dying; });
        std::set<Entity> seen;
        switch (action.verb) {
        case Verb::add:
            return std::any_of(bundles[action.bundle].begin(), bundles[action.bundle].end(), [&](Kind kind) {
                const bool may_feed_a_cascade = (kind == carrier || kind == leader) && adding && dying;
                return may_feed_a_cascade || (kind < burning && ends_an_add(action.target, kind));
            });
        case Verb::append: return !world_.has(action.target, cargo) && ends_an_add(action.target, cargo);
        case Verb::erase: return !world_.has(action.target, cargo) || ends_an_add(action.target, cargo);
        case Verb::edit: return !world_.has(action.target, action.kind);
        case Verb::remove: return ends_an_add(action.target, action.kind);
        case Verb::destroy: return sinks_an_add(action.target, seen);
        case Verb::remove_all:
        case Verb::clear:
        case Verb::flush: return adding;
        case Verb::save: return adding || std::count(events_.begin(), events_.end(), Heard::ended) > 0;
        case Verb::restore:
            return world_.passes > 0 ||
                   std::any_of(events_.begin(), events_.end(), [](Heard what) { return what != Heard::visited; });
        default: return false;
        }
    }

    // What each action does.

    Numbers perform(const Action& action) {
        Record& target = world_[action.target];
        const std::vector<Kind>& bundle = bundles[action.bundle];
        switch (action.verb) {
        case Verb::spawn: return {number(world_.spawn(record_of(action)))};
        case Verb::add: return {world_.add(action.target, bundle, action.value, action.parent)};
        case Verb::remove: return {world_.remove(action.target, action.kind)};
        case Verb::destroy: return {world_.destroy(action.target)};
        case Verb::append: return {world_.append(action.target, action.value)};
        case Verb::erase:
            return {world_.erase(action.target, static_cast<std::size_t>(action.value) % target.values[cargo].size())};
        case Verb::edit: write(target, action.kind, action.value); break;
        case Verb::remove_all: remove_all(action.kind); break;
        case Verb::clear: world_.clear(); break;
        case Verb::clone: return {number(world_.contains(action.target) ? world_.spawn(target) : Entity{})};
        case Verb::clone_saved: return {number(clone_saved(action.target))};
        case Verb::flush: return flush();
        case Verb::save:
            saved_ = static_cast<const Contents&>(world_);
            for (Record& record : saved_.records) {
                record.now = {};
                for (const Kind kind : {carrier, leader})
                    if (!saved_.contains(record.parents[kind])) record.stored &= ~bits(kind);
            }
            break;
        case Verb::restore:
            static_cast<Contents&>(world_) = saved_;
            ++restores_;
            break;
        case Verb::tick: return {++world_.today};
        case Verb::each: pass(position, action.value); break;
        case Verb::query: pass(moved, 0); break;
        case Verb::children:
        case Verb::descend: walk(action); break;
        case Verb::inspect: return inspect();
        case Verb::audit: return audit();
        }
        return {};
    }

    static Record record_of(const Action& action) {
        Record record;
        for (const Kind kind : bundles[action.bundle]) {
            record.stored |= bits(kind);
            record.values[kind] = {action.value};
            record.parents[kind] = action.parent;
        }
        return record;
    }

    static void write(Record& record, Kind kind, int value) {
        record.values[kind] = {value};
        PlainWorld::change(record, bits(kind), record.stored);
    }

    void remove_all(Kind kind) {
        for (Record& record : world_.records) {
            if (kind != moved) world_.remove(record.entity, kind);
            else if (!record.has(asleep)) record.stored &= ~bits(moved);
        }
    }

    Entity clone_saved(Entity original) {
        if (!saved_.contains(original)) return {};
        Record record = saved_.records[original.index()];
        record.stored &= ~bits(carrier, leader);
        return world_.spawn(record);
    }

    Numbers record(const Action& action) {
        commands_.push_back(action);
        ++commands_recorded_;
        return {true};
    }

    Numbers flush() {
        enum { applied, stale, no_room };
        Numbers counts(3);
        ++flushes_;
        while (!commands_.empty()) {
            const Action command = commands_.front();
            commands_.pop_front();
            const bool spawns = command.verb == Verb::spawn;
            const bool alive = world_.contains(command.target);
            bool crowded = spawns && world_.full();
            if (spawns || (command.verb == Verb::add && alive))
                for (const Kind kind : bundles[command.bundle])
                    crowded = crowded || ((spawns || !world_.has(command.target, kind)) && !world_.has_room(kind));
            const bool done = perform(command).front() != 0 || (command.verb == Verb::remove && alive);
            ++counts[done ? applied : crowded ? no_room : stale];
        }
        if (--flushes_ == 0) commands_recorded_ = 0;
        return counts;
    }

    /// It writes `value`, unless that is zero.
    void pass(Kind kind, int value) {
        ++world_.passes;
        for (Record& record : world_.records) {
            if (!record.has(kind) || record.has(asleep) || record.now.newcomer) continue;
            if (value != 0) write(record, kind, value);
            hear(Heard::visited, record.entity, 0);
        }
        if (--world_.passes == 0)
            for (Record& record : world_.records) record.now.newcomer = false;
    }

    void walk(const Action& action) {
        const auto standing = [this, root = action.target, restores = restores_] {
            return world_.contains(root) && restores_ == restores;
        };
        const int last_link = world_.links_made;
        if (action.verb == Verb::descend && standing()) hear(Heard::visited, action.target, 0);
        visit_children(action, action.target, last_link, standing);
    }

    /// `standing` tells whether the way from the root down to `parent` is still there.
    void visit_children(const Action& action, Entity parent, int last_link, const std::function<bool()>& standing) {
        if (!standing()) return;
        for (const Entity child : world_.children(parent, action.kind)) {
            const auto attached = [&] {
                const int link = world_[child].linked[action.kind];
                return standing() && world_.contains(child) && link != 0 && link <= last_link;
            };
            if (attached()) hear(Heard::visited, child, 0);
            if (action.verb == Verb::descend) visit_children(action, child, last_link, attached);
        }
    }

    /// Every handle, kind, value and child.
    Numbers inspect() {
        Numbers all{world_.today};
        for (const Record& record : world_.records) {
            if (!record.alive) continue;
            all.insert(all.end(), {number(record.entity), record.kinds()});
            for (const Kind kind : {position, name, gold, cargo})
                if (record.has(kind)) all.insert(all.end(), record.values[kind].begin(), record.values[kind].end());
            if (record.has(worth)) all.push_back(record.sum(position) + record.sum(cargo));
            if (record.has(fame)) all.push_back(record.sum(position) + record.sum(cargo) - record.sum(gold));
            for (const Kind kind : {carrier, leader}) {
                if (record.has(kind)) all.push_back(number(record.parents[kind]));
                for (const Entity child : world_.children(record.entity, kind)) all.push_back(number(child));
            }
        }
        return all;
    }

    /// For each entity, what the observers believe and whether the Watch holds it. Then how many values exist.
    [[nodiscard]] Numbers audit() const {
        Numbers all;
        std::size_t values = 0;
        for (const Record& record : world_.records)
            all.insert(all.end(), {record.alive ? number(record.entity) : 0, record.kinds() & reported,
                                   record.has(worth) && !record.has(asleep) ? number(record.entity) : 0});
        for (const Kind kind : {name, gold, cargo}) {
            for (std::size_t slot = 0; slot < capacity; ++slot)
                values += world_.records[slot].values[kind].size() + saved_.records[slot].values[kind].size();
            for (const Action& command : commands_)
                if (command.verb <= Verb::add && record_of(command).has(kind)) ++values;
        }
        all.push_back(static_cast<long long>(values));
        return all;
    }

    std::mt19937 random_;
    std::size_t restlessness_;
    PlainWorld world_;
    Contents saved_;
    Script script_;
    std::vector<Heard> events_;
    std::deque<Action> commands_;
    Entity earlier_;
    std::size_t commands_recorded_ = 0;
    int flushes_ = 0;
    int restores_ = 0;
    int values_made_ = 0;
};

}  // namespace model
