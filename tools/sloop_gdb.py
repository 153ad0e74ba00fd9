"""GDB printers for sloop's handles, masks and worlds, and the command `info entity`.

    (gdb) source path/to/sloop_gdb.py

They read memory and call nothing, so they work on a core dump or a halted chip.
"""

import re

import gdb
import gdb.printing

# Types. GDB does not list the members of a parameter pack, so those are read from a type's name.


def plain(type_):
    type_ = type_.strip_typedefs()
    if type_.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        return plain(type_.target())
    return type_.unqualified()


def template_of(name):
    return name.partition("<")[0]


def arguments_of(name):
    """The arguments of the first template in a name."""
    arguments, depth, start = [], 0, name.index("<") + 1
    for mark in re.compile(r"'(?:\\.|[^'])+'|[<({>)},]").finditer(name, start):
        if depth == 0 and mark[0] in ",>":
            arguments.append(name[start:mark.start()].strip())
            start = mark.end()
            if mark[0] == ">":
                break
        else:
            depth += (mark[0] in "<({") - (mark[0] in ">)}")
    return arguments


def bases_of(type_):
    return [field for field in plain(type_).fields() if field.is_base_class]


def part_of(value, template):
    """The value as the instance of a template that it is or derives from, or None."""
    type_ = plain(value.type)
    if type_.code != gdb.TYPE_CODE_STRUCT:
        return None
    if template_of(type_.tag or "") == template:
        return value
    return next((part for base in bases_of(type_) if (part := part_of(value[base], template)) is not None), None)


class Kinds:
    """The kinds of a `detail::Schema`."""

    def __init__(self, schema):
        _, *entries = arguments_of(schema.tag)
        enum = plain(schema.template_argument(0))
        self.values = {field.name.rpartition("::")[2]: field.enumval for field in enum.fields()}
        self.names = {value: name for name, value in reversed(self.values.items())}
        self.by_rank = sorted(map(self.of, entries))

    def of(self, name):
        """The kind of an entry, or of a storage, by the name of its type."""
        if not name.startswith("sloop::"):
            return self.of(plain(bases_of(gdb.lookup_type(name))[0].type).tag)
        first = arguments_of(name)[0]
        if template_of(name) == "sloop::Transient":
            return self.of(first)
        word = re.search(r"-?\w+$", first)[0]  # GCC writes (Kind)2, and Clang Kind::ship
        return self.values[word] if word in self.values else int(word)

    def name(self, kind):
        return self.names.get(kind, str(kind))

    def among(self, has_rank):
        return [kind for rank, kind in enumerate(self.by_rank) if has_rank(rank)]


# Storages. An array's `items` is a C array in a fixed world and a pointer in a dynamic one, and is indexed alike.


def show(value):
    """On one line. Under a reference, GDB 13 follows `set print pretty` whatever it is asked."""
    return re.sub(r"\n\s*", "", re.sub(r",\n\s*", ", ", value.format_string(static_members=False)))


def cell(storage, index):
    cells = storage["cells_"]["cells_"]
    if plain(cells.type).code == gdb.TYPE_CODE_UNION:
        return show(cells["items"][index])
    return show(cells["array"].cast(plain(cells.type).template_argument(0).pointer())[index])


def bit_of(words, index):
    width = words[0].type.sizeof * 8
    return int(words[index // width]) >> index % width & 1


def has_bit(bitmap, index):
    return bit_of(bitmap["words_"]["items"], index)


def instances(storage, slot):
    ring = storage["rings_"]["items"][slot]
    index, shown = ring["last"], []
    for _ in range(int(ring["length"])):
        index = storage["next_"]["items"][index]
        shown.append(cell(storage, index))
    return "[" + ", ".join(shown) + "]"


READERS = {
    "sloop::Column": cell,
    "sloop::Pool": lambda storage, slot: cell(storage, storage["cell_of_"]["items"][slot]),
    "sloop::Multi": instances,
    "sloop::Computed": lambda storage, slot: cell(storage, slot) if has_bit(storage["cached_"], slot) else "<not cached>",
    "sloop::detail::Forest": lambda storage, slot: show(storage["parents_"]["items"][slot]),
    "sloop::detail::Targets": lambda storage, slot: show(storage["targets_"]["items"][slot]),
    "sloop::detail::ValueIndex": cell,
}


def split(handle):
    """Its index and its generation."""
    return divmod(int(handle["bits_"]), 1 << int(plain(handle.type).template_argument(1)))


class HandlePrinter:
    def __init__(self, handle):
        self.handle = handle

    def to_string(self):
        index, generation = split(self.handle)
        return f"{{index = {index}, generation = {generation}}}" if index or generation else "null"


class MaskPrinter:
    def __init__(self, mask):
        self.mask = mask

    def to_string(self):
        kinds = Kinds(plain(plain(self.mask.type).template_argument(0)))
        members = kinds.among(lambda rank: bit_of(self.mask["set_"]["parts"], rank))
        return "{" + ", ".join(map(kinds.name, members)) + "}"


class WorldPrinter:
    def __init__(self, world):
        self.state = world["sloop_state_"]
        self.table = self.state["table"]
        traits = plain(part_of(self.state, "sloop::detail::Traits").type)
        self.kinds = Kinds(plain(plain(part_of(self.state, "sloop::detail::WithSchema").type).template_argument(0)))
        is_dynamic = plain(self.table["generations_"]["items"].type).code == gdb.TYPE_CODE_PTR
        self.capacity = int(self.table["capacity_"]["size"] if is_dynamic else traits.template_argument(1))
        self.size = int(self.table["taken_"]) - int(self.table["retired_count_"])
        self.storages = {}
        for base in bases_of(self.state["storages"].type):
            name = plain(base.type).tag
            if name.startswith("sloop::"):
                self.storages[self.kinds.of(name)] = template_of(name), self.state["storages"][base]

    def to_string(self):
        return f"sloop::World with {self.size} of {self.capacity} entities"

    def children(self):
        for kind, (template, storage) in self.storages.items():
            if template == "sloop::Singleton":
                yield self.kinds.name(kind), storage["value_"]
        for slot in self.live_slots():
            yield f"[index {slot}, generation {self.generation(slot)}]", self.components(slot)

    def live_slots(self):
        words = self.table["alive_"]["words_"]["items"]
        width = words[0].type.sizeof * 8
        for first in range(0, self.capacity, width):
            if bits := int(words[first // width]):
                yield from (first + bit for bit in range(width) if bits >> bit & 1)

    def generation(self, slot):
        return int(self.table["generations_"]["items"][slot])

    def contains(self, index, generation):
        return index < self.capacity and has_bit(self.table["alive_"], index) and self.generation(index) == generation

    def components(self, slot):
        signatures = self.state["signatures"]
        words = signatures["words_"]["items"]
        if plain(words.type).code == gdb.TYPE_CODE_PTR:
            bytes_in_row = int(signatures["row_"]["size"]) * words[0].type.sizeof
        else:
            bytes_in_row = words.type.sizeof // len(self.kinds.by_rank)
        kinds = self.kinds.among(lambda rank: bit_of(words, rank * bytes_in_row * 8 + slot))
        return "{" + ", ".join(self.component(kind, slot) for kind in kinds) + "}"

    def component(self, kind, slot):
        """A tag, or a kind in a storage that is not sloop's, is only named."""
        template, storage = self.storages.get(kind, (None, None))
        value = f" = {READERS[template](storage, slot)}" if template in READERS else ""
        return self.kinds.name(kind) + value


class Printers(gdb.printing.PrettyPrinter):
    BY_TEMPLATE = {"sloop::BasicEntity": HandlePrinter, "sloop::detail::Mask": MaskPrinter, "sloop::World": WorldPrinter}

    def __call__(self, value):
        type_ = value.type.strip_typedefs()
        if type_.code != gdb.TYPE_CODE_STRUCT:
            return None  # a reference too: GDB follows it, and asks again
        if printer := self.BY_TEMPLATE.get(template_of(type_.tag or "")):
            return printer(value)
        # A struct that derives from a world and adds nothing is that world.
        fields = type_.fields()
        return self(value[fields[0]]) if len(fields) == 1 and fields[0].is_base_class else None


class InfoEntity(gdb.Command):
    """Show the components of one sloop entity.
Usage: info entity WORLD HANDLE"""

    def __init__(self):
        super().__init__("info entity", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument, _from_terminal):
        values = [gdb.parse_and_eval(word) for word in gdb.string_to_argv(argument)]
        values = [value.cast(plain(value.type)) for value in values]
        parts = [part_of(*pair) for pair in zip(values, ["sloop::World", "sloop::BasicEntity"])]
        if len(values) != 2 or any(part is None for part in parts):
            raise gdb.GdbError("Usage: info entity WORLD HANDLE")
        world, (index, generation) = WorldPrinter(parts[0]), split(parts[1])
        print(world.components(index) if world.contains(index, generation) else "not alive")


gdb.printing.register_pretty_printer(None, Printers("sloop"), replace=True)
InfoEntity()
