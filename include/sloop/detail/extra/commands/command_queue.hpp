// A queue of callables of any type, in a fixed run of bytes.
//
//     | played | function pointer | callable | function pointer | callable | free |
//              ^ read_                                                     ^ written_
#pragma once

#include <new>
#include <span>

#include "../../base/basics.hpp"
#include "../../base/scope.hpp"

namespace sloop::detail {

/// A record is a function pointer and then the callable, each at its own alignment. The owner supplies the memory
/// with each call, so that a queue holds no pointer and a static one is all zero.
template <class Argument>
class CommandQueue {
public:
    [[nodiscard]] bool empty() const noexcept { return read_ == written_; }

    /// Stores what `make()` returns. If there is no room, `make` is not called.
    template <class Make>
    bool record(std::span<std::byte> memory, Make make) {
        using Callable = decltype(make());
        const std::size_t head = place_of<Player>(memory.data(), written_);
        const std::size_t body = place_of<Callable>(memory.data(), head + sizeof(Player));
        if (body > memory.size() || memory.size() - body < sizeof(Callable)) return false;
        ::new (memory.data() + body) Callable(make());
        ::new (memory.data() + head) Player(&play_one<Callable>);
        written_ = body + sizeof(Callable);
        return true;
    }

    /// Calls and destroys each record in order, including any that are recorded meanwhile. With a null `argument` it
    /// only destroys them. If a call throws, its record is destroyed and the later ones stay in the queue.
    void play(std::span<std::byte> memory, Argument* argument) {
        const bool outermost = !playing_;
        const Scoped playing{playing_, true};
        while (!empty()) {
            const std::size_t head = place_of<Player>(memory.data(), read_);
            read_ = head + sizeof(Player);
            (*std::launder(reinterpret_cast<Player*>(memory.data() + head)))(memory.data(), read_, argument);
        }
        if (outermost) read_ = written_ = 0;
    }

private:
    using Player = void (*)(std::byte* memory, std::size_t& read, Argument* argument);

    template <class T>
    static std::size_t place_of(const std::byte* memory, std::size_t from) noexcept {
        return from + (0 - (reinterpret_cast<std::uintptr_t>(memory) + from)) % alignof(T);
    }

    template <class Callable>
    static void play_one(std::byte* memory, std::size_t& read, Argument* argument) {
        const std::size_t body = place_of<Callable>(memory, read);
        read = body + sizeof(Callable);
        Callable& callable = *std::launder(reinterpret_cast<Callable*>(memory + body));
        const Finally spend{[&callable] { callable.~Callable(); }};
        if (argument != nullptr) callable(*argument);
    }

    std::size_t read_ = 0;
    std::size_t written_ = 0;
    bool playing_ = false;
};

}  // namespace sloop::detail
