// A storage that is written with the names in sloop::detail, as the first release's manual showed. It must keep
// working.
#include <cstdio>
#include <string>

#include <sloop/allocate.hpp>
#include <sloop/sloop.hpp>

template <auto kind, class T>
struct Unique : sloop::detail::Entry<kind> {
    template <class Shape>
    class Storage : public sloop::detail::Holds<T> {
        using Slot = sloop::detail::Slot;
        using Cells = sloop::detail::Cells<T, sloop::detail::cells_for<1>(Shape::capacity)>;

    public:
        constexpr void bind(sloop::detail::Arena& arena, std::size_t) noexcept { cells_.bind(arena, 1); }

        static constexpr std::size_t cells_at(std::size_t) noexcept { return 1; }
        std::size_t room() const noexcept { return taken_ ? 0 : 1; }
        bool has_room() const noexcept { return !taken_; }
        void acquire(Slot) noexcept { taken_ = true; }
        void release(Slot) noexcept { taken_ = false; }

        template <class... Arguments>
        void construct(Slot, Arguments&&... arguments) {
            cells_.construct(0, std::forward<Arguments>(arguments)...);
        }
        void destroy(Slot) noexcept requires Cells::need_ending { cells_.destroy(0); }

        T& reach(Slot) noexcept { return cells_[0]; }
        const T& reach(Slot) const noexcept { return cells_[0]; }

    private:
        bool taken_ = false;
        Cells cells_;
    };
};

enum class Kind { flagship };
using Layout = sloop::Layout<Unique<Kind::flagship, std::string>>;

int main() {
    using enum Kind;
    sloop::World<Layout, 64> world;
    const auto pearl = world.spawn<flagship>("Pearl");
    if (!world.try_spawn<flagship>("Revenge")) std::puts("there is one already");
    world.destroy(pearl);
    world.spawn<flagship>("Revenge");

    const auto copy = sloop::allocate_world<Layout>(64);
    copy->copy_from(world);
    copy->view<flagship>().each([](const std::string& name) { std::puts(name.c_str()); });
}
