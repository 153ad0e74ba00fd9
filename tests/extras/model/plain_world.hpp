// The rules of a world that holds every entry, written with vectors and recursion and no thought for speed.
#pragma once

#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "script.hpp"

namespace model {

struct Record {
    Entity entity;
    bool alive = false;
    Kinds stored = 0;
    std::array<std::vector<int>, day> values;
    std::array<Entity, day> parents;
    /// When each link was made, or zero.
    std::array<int, day> linked{};

    /// What a copy holds no trace of.
    struct Passing {
        bool newcomer = false;
        bool dying = false;
        Kinds adding = 0;
        Kinds going = 0;
        int adds = 0;
        int removals = 0;
    } now;

    [[nodiscard]] Kinds kinds() const {
        const auto all = [&](Kinds wanted) { return (stored & wanted) == wanted; };
        return stored | (all(bits(position, cargo)) ? bits(worth) : 0) |
               (all(bits(position, cargo, gold, burning)) ? bits(fame) : 0);
    }
    [[nodiscard]] bool has(Kind kind) const { return (kinds() & bits(kind)) != 0; }
    [[nodiscard]] int sum(Kind kind) const { return std::accumulate(values[kind].begin(), values[kind].end(), 0); }
};

struct Contents {
    std::array<Record, capacity> records;
    std::array<std::size_t, day> cells{};
    int today = 0;

    [[nodiscard]] bool contains(Entity entity) const {
        return records[entity.index()].alive && records[entity.index()].entity == entity;
    }
};

class PlainWorld : public Contents {
public:
    /// Called where sloop runs an observer or a destructor. It may call back in.
    std::function<void(Heard, Entity, int)> hear;

    /// The computed kinds that come and go with one of `kinds`.
    static Kinds followers(Kinds kinds) {
        return ((kinds & bits(position, cargo)) != 0 ? bits(worth) : 0) |
               ((kinds & bits(position, cargo, gold, burning)) != 0 ? bits(fame) : 0);
    }

    Record& operator[](Entity entity) { return records[entity.index()]; }
    [[nodiscard]] bool has(Entity entity, Kind kind) { return contains(entity) && (*this)[entity].has(kind); }

    [[nodiscard]] bool has_room(Kind kind, std::size_t count = 1) const {
        return (kind != gold && kind != cargo) || cells[kind] + count <= (kind == gold ? gold_limit : cargo_limit);
    }

    [[nodiscard]] bool full() const {
        return std::all_of(records.begin(), records.end(), [](const Record& record) { return record.alive; });
    }

    [[nodiscard]] std::vector<Entity> children(Entity parent, Kind kind) {
        std::vector<Entity> found;
        for (const Record& record : records)
            if (record.linked[kind] != 0 && record.parents[kind] == parent) found.push_back(record.entity);
        std::sort(found.begin(), found.end(),
                  [&](Entity a, Entity b) { return (*this)[a].linked[kind] < (*this)[b].linked[kind]; });
        return found;
    }

    /// Sets the entity's kinds, of which `touched` were added, removed or written.
    static void change(Record& record, Kinds touched, Kinds stored) {
        const bool was_famous = record.has(fame);
        record.stored = stored;
        const bool fame_changed = followers(touched) != 0 && (was_famous || record.has(fame));
        if (fame_changed || (touched & bits(position, leader)) != 0) record.stored |= bits(moved);
    }

    /// Spawns a copy of `original`, which is taken by value since it may lie in this world.
    Entity spawn(Record original) {
        if (clearing_ || full()) return {};
        for (const Kind kind : {gold, cargo, carrier, leader})
            if (original.has(kind) &&
                !(has_room(kind, original.values[kind].size()) && may_link({}, kind, original.parents[kind])))
                return {};

        Record& record = *std::find_if(records.begin(), records.end(), [](const Record& r) { return !r.alive; });
        const auto slot = static_cast<std::uint64_t>(&record - records.data());
        record.entity = Entity::from_bits(slot << 32 | (record.entity.generation() + 1));
        record.alive = true;
        record.now.newcomer = passes > 0;
        for (Kind kind = position; kind < burning; kind = Kind(kind + 1)) {
            if (!original.has(kind)) continue;
            build(record, kind, original.values[kind], original.parents[kind]);
            cells[kind] += original.values[kind].size();
        }
        change(record, original.stored, original.stored);

        const Entity entity = record.entity;
        const Kinds added = record.kinds() & reported;
        const Unfinished call(record, &Record::Passing::adds, added);
        hear(Heard::spawned, entity, 0);
        report(Heard::added, entity, added);
        return entity;
    }

    bool add(Entity entity, const std::vector<Kind>& kinds, int value, Entity parent) {
        if (!contains(entity) || (*this)[entity].now.dying) return false;
        Record& record = (*this)[entity];
        Kinds all = 0;
        for (const Kind kind : kinds) {
            if ((record.now.going & bits(kind)) != 0 || !(record.has(kind) || has_room(kind))) return false;
            if (!may_link(entity, kind, parent)) return false;
            all |= bits(kind);
        }

        const Kinds valued = all & ~bits(burning, asleep);
        const Kinds replaced = valued & record.stored;
        const Unfinished call(record, &Record::Passing::adds, valued);
        const auto each_of = [&](Kinds some, const std::function<void(Kind)>& f) {
            for (const Kind kind : kinds)
                if ((some & bits(kind)) != 0) f(kind);
        };
        each_of(valued & ~replaced, [&](Kind kind) { ++cells[kind]; });
        if (replaced != 0) {
            const Kinds going = record.now.going;
            report_going(record, replaced);
            each_of(replaced, [&](Kind kind) { take(record, kind); });
            record.now.going = going;
        }

        // An observer or a destructor may have spoilt the new link meanwhile.
        bool spoilt = false;
        each_of(valued, [&](Kind kind) { spoilt = spoilt || !may_link(entity, kind, parent); });
        each_of(valued, [&](Kind kind) { spoilt ? void(--cells[kind]) : build(record, kind, {value}, parent); });
        if (spoilt) return false;

        const Kinds before = record.kinds();
        change(record, all & ~before, record.stored | all);
        const Kinds added = record.kinds() & ~before & ~record.now.going & reported;
        record.now.adding |= added;
        report(Heard::added, entity, added);
        return true;
    }

    bool append(Entity entity, int value) {
        if (!has(entity, cargo)) return add(entity, {cargo}, value, {});
        Record& record = (*this)[entity];
        if (!may_end(entity, cargo) || !has_room(cargo)) return false;
        record.values[cargo].push_back(value);
        ++cells[cargo];
        change(record, bits(cargo), record.stored);
        return true;
    }

    /// The values are reached by `edit`, which is a write even if the erase is refused.
    bool erase(Entity entity, std::size_t place) {
        Record& record = (*this)[entity];
        std::vector<int>& values = record.values[cargo];
        change(record, bits(cargo), record.stored);
        if (values.size() == 1) return remove(entity, cargo);
        if (!may_end(entity, cargo)) return false;
        const int value = values[place];
        values.erase(values.begin() + static_cast<std::ptrdiff_t>(place));
        hear(Heard::ended, entity, value);
        --cells[cargo];
        return true;
    }

    bool remove(Entity entity, Kind kind) {
        if (!may_end(entity, kind)) return false;
        Record& record = (*this)[entity];
        {
            const Unfinished call(record, &Record::Passing::removals, 0);
            report_going(record, bits(kind));
            take(record, kind);
            --cells[kind];
        }
        if (record.now.dying && record.now.removals == 0) end(record);
        return true;
    }

    bool destroy(Entity entity) {
        if (!contains(entity) || (*this)[entity].now.dying) return false;
        (*this)[entity].now.dying = true;
        if ((*this)[entity].now.removals == 0) end((*this)[entity]);
        return true;
    }

    void clear() {
        const bool was_clearing = std::exchange(clearing_, true);
        for (const Record& record : records) destroy(record.entity);
        clearing_ = was_clearing;
    }

    /// The children that go down with an entity, in their order.
    [[nodiscard]] std::vector<Entity> dependents(Entity parent) {
        std::vector<Entity> found;
        for (const Kind kind : {carrier, leader})
            for (const Entity child : children(parent, kind))
                if (!(*this)[child].now.dying && ((*this)[child].now.going & bits(kind)) == 0) found.push_back(child);
        return found;
    }

    int passes = 0;
    int links_made = 0;

private:
    /// Counts a call on an entity, and at its end forgets what it was adding and removing.
    class Unfinished {
    public:
        Unfinished(Record& record, int Record::Passing::*count, Kinds adding)
            : now_(record.now), before_(record.now), count_(count) {
            ++(now_.*count_);
            now_.adding |= adding;
        }
        ~Unfinished() {
            --(now_.*count_);
            now_.adding = before_.adding;
            now_.going = before_.going;
        }

    private:
        Record::Passing& now_;
        Record::Passing before_;
        int Record::Passing::*count_;
    };

    bool may_end(Entity entity, Kind kind) {
        return has(entity, kind) && !(*this)[entity].now.dying && ((*this)[entity].now.going & bits(kind)) == 0;
    }

    bool may_link(Entity child, Kind kind, Entity parent) {
        if (kind != carrier && kind != leader) return true;
        if (!contains(parent) || (*this)[parent].now.dying) return false;
        for (Entity above = parent; contains(above); above = (*this)[above].parents[kind])
            if (above == child) return false;
        return true;
    }

    void build(Record& record, Kind kind, const std::vector<int>& values, Entity parent) {
        record.values[kind] = values;
        if (kind != carrier && kind != leader) return;
        record.parents[kind] = parent;
        record.linked[kind] = ++links_made;
    }

    /// It leaves one cell taken.
    void end_values(Record& record, Kind kind) {
        const std::vector<int> values = std::exchange(record.values[kind], {});
        record.parents[kind] = {};
        record.linked[kind] = 0;
        if (kind != name && kind != gold && kind != cargo) return;
        for (std::size_t i = 0; i < values.size(); ++i) {
            hear(Heard::ended, record.entity, values[i]);
            if (i + 1 < values.size()) --cells[kind];
        }
    }

    void take(Record& record, Kind kind) {
        change(record, bits(kind), record.stored & ~bits(kind));
        end_values(record, kind);
    }

    void report(Heard what, Entity entity, Kinds kinds) const {
        for (int kind = position; kind < day; ++kind)
            if ((kinds & reported & bits(kind)) != 0) hear(what, entity, kind);
    }

    void report_going(Record& record, Kinds kinds) {
        record.now.going |= kinds;
        for (const Kind computed : {worth, fame}) {
            const Kinds due = followers(kinds) & bits(computed) & ~record.now.going;
            record.now.going |= due;
            report(Heard::removed, record.entity, due & record.kinds());
        }
        report(Heard::removed, record.entity, kinds);
    }

    void end(Record& record) {
        const Entity entity = record.entity;
        while (!dependents(entity).empty()) destroy(dependents(entity).front());
        hear(Heard::destroyed, entity, 0);
        report(Heard::removed, entity, record.kinds());
        for (const Kind kind : {carrier, leader})
            for (const Entity child : children(entity, kind)) (*this)[child].linked[kind] = 0;
        for (const Kind kind : {name, gold, cargo}) {
            if (!record.has(kind)) continue;
            take(record, kind);
            --cells[kind];
        }
        record = Record();
        record.entity = entity;
    }

    bool clearing_ = false;
};

}  // namespace model
