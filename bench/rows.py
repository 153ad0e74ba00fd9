"""The rows of the report, in order. To add one, enter its benchmarks in a C++ file and name them here."""

from dataclasses import dataclass
from typing import Optional


@dataclass(frozen=True)
class Row:
    """Compares the benchmark `subject` with the fastest of those that match `against`.

    `against` may hold a `*`. A name that ends in `:counter` stands for that counter, in place of the time.
    The ratio is how many times faster the subject is, and `at_least` is its goal. In a row that is a `cost`, it is
    how many times as long the subject takes, and the goal is `at_most`. `scale` multiplies the other's time, to
    compare populations of different sizes. A `limit` is a goal for the subject's own value. A `witness` runs only so
    that the subject's result is compared with another.
    """

    title: str
    subject: str
    against: str
    at_least: Optional[float] = None
    at_most: Optional[float] = None
    cost: bool = False
    scale: float = 1
    unit: str = "time"
    limit: Optional[float] = None
    charted: bool = False
    witness: Optional[str] = None


def versus_entt(title, case, at_least=None, contender="sloop", form="entt*", charted=True):
    return Row(title, f"{case}/{contender}", f"{case}/{form}", at_least=at_least, charted=charted)


def cost(title, subject, against, at_most=None, scale=1):
    return Row(title, subject, against, at_most=at_most, cost=True, scale=scale)


def linear(title, case, size=100_000, contender="sloop"):
    """At ten times the size, a piece may take twice as long, as caches run out. Quadratic work would show 10."""
    larger, usual = (f"{case}/{count}/{contender}" for count in (10 * size, size))
    return cost(f"{title}, {10 * size:,} over ten of {size:,}", larger, usual, 2, scale=10)


def tagging(title, case):
    return cost(f"setting a `Changed` tag, {title}", f"{case}/tagging", f"{case}/plain", 1.5)


def floor(size, form, at_most):
    return cost(f"frame, {size:,}, over {form} arrays", f"frame/{size}/sloop", f"frame/{size}/arrays_{form}", at_most)


def scattered(title, case, against_group=None, against_view=None):
    return [versus_entt(f"{title}, against a group", case, against_group, form="entt_group*"),
            versus_entt(f"{title}, against a view", case, against_view, form="entt_view", charted=False)]


def aged(title, case):
    return Row(f"frame, 10,000, {title}", f"{case}/10000/sloop", USUAL_FRAME, at_most=1.1, cost=True,
               witness=f"{case}/10000/arrays")


def memory(size):
    return Row(f"memory, {size:,} entities", f"memory/{size}/sloop:bytes", f"memory/{size}/entt*:bytes", cost=True,
               unit="bytes")


def on_chip(title, chip, flash=None, ram=None, instructions=None):
    def row(name, counter, unit, game="sloop", **goal):
        return Row(f"{title}, {name}", *(f"firmware_{chip}/{side}:{counter}" for side in (game, "arrays")),
                   cost=True, unit=unit, **goal)

    return [row("flash", "flash", "bytes", limit=flash), row("flash with a panic hook", "flash", "bytes", "hooked"),
            row("RAM", "ram", "bytes", at_most=ram),
            row("instructions", "instructions", "instructions", at_most=instructions)]


USUAL_FRAME = "frame/10000/sloop"

SECTIONS = {
    "The game frame": [
        versus_entt("frame, 256 entities", "frame/256", 1.5),
        versus_entt("frame, 1,000", "frame/1000", 2),
        versus_entt("frame, 10,000", "frame/10000", 3),
        versus_entt("frame, 100,000", "frame/100000", 5),
        versus_entt("frame, 1,000,000", "frame/1000000"),
        cost("frame, 1,000,000, over ten of 100,000", "frame/1000000/sloop", "frame/100000/sloop", 2, scale=10),
        cost("the same for branchless arrays", "frame/1000000/arrays_branchless", "frame/100000/arrays_branchless",
             scale=10),
        *(floor(size, "branchless", 1.3) for size in (10_000, 100_000, 1_000_000)),
        *(floor(size, "branching", None) for size in (10_000, 100_000, 1_000_000)),
        versus_entt("calm frame, 10,000", "calm_frame/10000"),
        versus_entt("frame, 10,000, by `spawn()` and `add`", "frame/10000", contender="sloop_by_add"),
        Row("slowest frame, 10,000", "single_frames/10000/sloop:slowest", "single_frames/10000/entt*:slowest"),
        cost("slowest frame over the median", "single_frames/10000/sloop:slowest", "single_frames/10000/sloop:median"),
        cost("frame, 10,000, dynamic world over fixed", "frame/10000/sloop_dynamic", USUAL_FRAME, 1.1),
        cost("frame, 10,000, with the extras' headers", "frame/10000/sloop_with_extras", USUAL_FRAME, 1.1),
        versus_entt("frame, 10,000, built `-O0`", "frame_O0/10000", 3),
        versus_entt("frame, 10,000, built `-Og`", "frame_Og/10000", 3, charted=False),
    ],
    "Empty, full and old worlds": [
        cost("frame, 1,000, in 1,250,000 slots over 1,250", "frame/1000/sloop_nearly_empty", "frame/1000/sloop", 1.2),
        cost("churn, 10,000, in 1,000,000 slots over 12,500", "churn/sloop_nearly_empty", "churn/sloop", 1.2),
        cost("churn, 1,000,000, full world over the usual", "churn/1000000/sloop_full", "churn/1000000/sloop", 1.2),
        versus_entt("frame, 10,000, in a full world", "frame/10000", contender="sloop_full"),
        aged("after a million over after 300", "old_frame"),
        aged("after waves over the usual", "frame_after_waves"),
        versus_entt("frame, 10,000, during waves", "frame_in_waves/10000"),
    ],
    "The scenarios of ecs_bench_suite": [
        versus_entt("insert", "insert", 4),
        cost("insert, over packed arrays", "insert/sloop", "insert/arrays"),
        versus_entt("simple iteration", "simple_iteration", 3),
        cost("simple iteration, over packed arrays", "simple_iteration/sloop", "simple_iteration/arrays", 1.1),
        cost("simple iteration, dynamic world over fixed", "simple_iteration/sloop_dynamic", "simple_iteration/sloop"),
        versus_entt("fragmented iteration", "fragmented_iteration", 3),
        cost("fragmented iteration, over packed arrays", "fragmented_iteration/sloop", "fragmented_iteration/arrays"),
        versus_entt("add and remove", "add_remove", 5),
        versus_entt("schedule", "schedule", 2),
        Row("schedule, on threads", "schedule/wall:sloop_threads", "schedule/wall:entt_threads", at_least=2),
        Row("schedule, on threads against serial", "schedule/wall:sloop_threads", "schedule/wall:sloop"),
        Row("heavy compute, on threads against serial", "heavy_compute/wall:sloop_threads", "heavy_compute/wall:sloop"),
        Row("heavy compute, the same for an array", "heavy_compute/wall:arrays_threads", "heavy_compute/wall:arrays"),
        Row("heavy compute, speed-up against the array's", "heavy_compute/wall:sloop_threads",
            "heavy_compute/wall:at_arrays_gain", at_least=0.9),
        versus_entt("serialise, binary", "serialise_binary", 1.5),
        versus_entt("serialise, text, against a tree", "serialise_text", 1, form="entt_tree", charted=False),
        versus_entt("serialise, text, against a stream", "serialise_text", 1, form="entt_streamed"),
    ],
    "Single operations": [
        versus_entt("random fetch", "random_fetch", 1.5),
        Row("random fetch, both checked", "random_fetch/sloop", "random_fetch/entt_checked"),
        Row("random fetch, against `registry.get`", "random_fetch/sloop", "random_fetch/entt_registry"),
        cost("random fetch, over packed arrays", "random_fetch/sloop", "random_fetch/arrays"),
        versus_entt("churn", "churn", 4),
        versus_entt("toggle a tag", "toggle", 2),
        versus_entt("`query` and `fetch`, against a view's loop", "query_and_fetch", 3, charted=False),
        versus_entt("range-for, against a view's", "range_for", 3, charted=False),
        versus_entt("record and restore", "rollback", 20),
        cost("record and restore, capacity 100,000 over 1,000", "rollback/sloop_in_100000", "rollback/sloop_in_1000",
             1.5),
    ],
    "Scattered matches among 65,536": [
        *scattered("32 owners of a pool", "pool_owners", 1),
        *scattered("a tag on 1%", "rare_tag", 0.3, 1),
        versus_entt("the same as a `Pool`, against a group", "rare_tag", None, "sloop_pool", "entt_group*", False),
        *scattered("a random 44% match", "random_match", 0.9),
        *scattered("1% left alive", "survivors"),
    ],
    "Memory": [memory(size) for size in (256, 10_000, 100_000)],
    "Time to compile": [
        versus_entt("compile the pirate demo", "compile_pirates", 4),
        versus_entt("compile 200 kinds, and use 4", "compile_4_of_200_kinds", charted=False),
        cost("compile 200 kinds and use all, over the demo", "compile_200_kinds/sloop", "compile_pirates/sloop"),
    ],
    "Firmware, at `-Os`": [*on_chip("Cortex-M4", "cortex-m4", 2048, 1.1, 1.25), *on_chip("Cortex-M0", "cortex-m0")],
    "Extras": [
        linear("link children", "link_children"),
        linear("unlink children", "unlink_children"),
        linear("destroy children", "destroy_children"),
        linear("build a chain", "build_chain"),
        linear("destroy a chain", "destroy_chain"),
        linear("`append`", "append"),
        # The logarithm of 100,000 is 1.25 times that of 10,000.
        cost("`each_sorted`, 100,000 over n log n from 10,000", "each_sorted/100000/sloop", "each_sorted/10000/sloop",
             2, scale=12.5),
        Row("`Computed`, 10,000, unchanged against written", "computed/10000/unchanged", "computed/10000/written"),
        Row("`Computed`, 100,000, unchanged against written", "computed/100000/unchanged", "computed/100000/written"),
        tagging("10,000", "changed/10000"),
        tagging("100,000", "changed/100000"),
        tagging("a random half of 10,000", "changed_half/10000"),
        tagging("10,000 in a dynamic world", "changed_dynamic/10000"),
        cost("serialise, text, 10,000 over ten of 1,000", "serialise_text/10000/sloop", "serialise_text/sloop", 2,
             scale=10),
        linear("`save`", "snapshot", contender="save"),
        linear("`load`", "snapshot", contender="load"),
    ],
}
