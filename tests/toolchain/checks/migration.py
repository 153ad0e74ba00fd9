"""Pairs of random layouts that differ by one edit. The old one's saves, in both formats, must load into the new one
with the values that a model here works out, or be refused by name.

A type is a tuple that starts with its form. SLOOP_MIGRATION_SEED gives other pairs.
"""

import itertools
import os
import random
import struct

from harness import PROGRAMS, cxx, expect_equal, library_flags, run, write

PAIRS = 64
INTEGERS = {f"std::{sign}int{bits}_t": range(0, 2**bits) if sign else range(-2**(bits - 1), 2**(bits - 1))
            for sign in ("", "u") for bits in (8, 16, 32, 64)}
NUMBERS = [*INTEGERS, "float", "double"]
SAMPLES = [0, 1, -1, 100, 200, -200, 70000, 2**24 + 1, 2**31, 2**53 + 1, -2**63 + 1, 0.5, -2.25]
names = (f"n{number}x" for number in itertools.count())


class Refused(Exception):
    """Its argument is a name that the message must have."""


def holds(number_type, number):
    if number_type in INTEGERS:
        return number == int(number) and int(number) in INTEGERS[number_type]
    code = "f" if number_type == "float" else "d"
    return struct.unpack(code, struct.pack(code, number))[0] == number


def random_structure(dice, depth):
    return "struct", [(next(names), random_type(dice, depth)) for _ in range(dice.randint(2, 3))], dice.random() < 0.4


def random_type(dice, depth):
    forms = ["number", "number", "enum", "string"] + ["array", "vector", "optional", "struct", "variant"] * (depth > 0)
    form = dice.choice(forms)
    if form == "number":
        return form, dice.choice(NUMBERS)
    if form == "enum":
        return form, [(next(names), number) for number in range(dice.randint(-2, 0), 3)]
    if form == "struct":
        return random_structure(dice, depth - 1)
    if form == "variant":
        return form, [(next(names), random_structure(dice, 0)) for _ in range(2)]
    inner = random_type(dice, depth - 1)
    return (form,) if form == "string" else (form, ("string",) if inner[0] == form else inner, 2)


def random_value(dice, kind):
    form = kind[0]
    if form == "number":
        return dice.choice([number for number in SAMPLES if holds(kind[1], number)])
    if form == "enum":
        return dice.choice(kind[1])[0]
    if form == "struct":
        return {name: random_value(dice, field) for name, field in kind[1]}
    if form == "variant":
        name, alternative = dice.choice(kind[1])
        return name, random_value(dice, alternative)
    if form == "string":
        return next(names)
    return [random_value(dice, kind[1]) for _ in range(1 if form == "optional" else kind[2])]


def sites_in(kind, path):
    """Each type inside, with its path in a list of migrations."""
    yield kind, path
    if kind[0] in ("struct", "variant"):
        for name, inner in kind[1]:
            yield from sites_in(inner, [*path, name])
    elif kind[0] in ("array", "vector", "optional"):
        yield from sites_in(kind[1], path)


def refuse(name):
    raise Refused(name)


def edits_of(dice, kind, path):
    """Each is the new type, what becomes of a value, and the list that the loader is given."""
    form, new = kind[0], next(names)
    if form == "number":
        other = dice.choice([each for each in NUMBERS if each != kind[1]])
        return {"retype": ((form, other), lambda value: value if holds(other, value) else refuse(path[-1]), "")}
    if form == "array":
        return {"grow": ((form, kind[1], 3), lambda value: [*value, None], ""),
                "shrink": ((form, kind[1], 1), lambda value: refuse(path[-1]), "")}
    if form not in ("struct", "enum", "variant"):
        return {}

    parts, at = kind[1], dice.randrange(len(kind[1]))
    old, rest = parts[at][0], parts[:at] + parts[at + 1:]
    renamed = [(new if name == old else name, part) for name, part in parts]
    skip = '"' + ".".join([*path, old]) + '"'
    rename = f'sloop::renamed({skip}, "{".".join([*path, new])}")'
    if form == "struct":
        def like(fields):
            return form, fields, kind[2]

        return {
            "add a field": (like([*parts[:at], (new, ("number", "std::int32_t")), *parts[at:]]),
                            lambda value: {**value, new: 7}, ""),
            "reorder fields": (like(parts[::-1]), lambda value: value, ""),
            "drop a field": (like(rest), lambda value: refuse(skip), ""),
            "skip a field": (like(rest[::-1]), lambda value: value, skip),
            "rename a field unsaid": (like(renamed), lambda value: refuse(skip), ""),
            "rename a field": (like(renamed[::-1]), lambda value: {**value, new: value[old]}, rename)}

    def renumbered(choices):
        return form, [(name, number if form == "enum" else part) for number, (name, part) in enumerate(choices)]

    def follow(value):
        return (new if value == old else value) if form == "enum" else (new if value[0] == old else value[0], value[1])

    return {
        f"insert into an {form}": (renumbered([(new, parts[0][1]), *parts]), lambda value: value, ""),
        f"reorder an {form}": (renumbered(parts[::-1]), lambda value: value, ""),
        f"rename in place in an {form}": ((form, renamed), follow, ""),
        f"rename and move in an {form}": (renumbered(renamed[::-1]), follow, rename),
        f"drop from an {form}": (renumbered(rest), lambda value: refuse(old) if follow(value) != value else value, "")}


def replaced(kind, site, new):
    if kind is site:
        return new
    if kind[0] in ("struct", "variant"):
        return kind[0], [(name, replaced(inner, site, new)) for name, inner in kind[1]], *kind[2:]
    return (kind[0], replaced(kind[1], site, new), kind[2]) if kind[0] in ("array", "vector", "optional") else kind


def migrated(value, kind, site, change):
    if kind is site:
        return change(value)
    if kind[0] == "struct":
        return {name: migrated(value[name], inner, site, change) for name, inner in kind[1]}
    if kind[0] == "variant":
        return value[0], migrated(value[1], dict(kind[1])[value[0]], site, change)
    if kind[0] in ("array", "vector", "optional"):
        return [migrated(element, kind[1], site, change) for element in value]
    return value


class Namespace:
    """Spells types and values in C++."""

    def __init__(self, name):
        self.name, self.lines, self.spelt = name, [], {}

    def declare(self, kind, text, name):
        self.lines.append(f"namespace {self.name} {{ {text}; }}")
        self.spelt[id(kind), name] = f"{self.name}::{name}"
        return self.spelt[id(kind), name]

    def type(self, kind, name=None):
        form = kind[0]
        for (known, known_name), spelling in self.spelt.items():
            if known == id(kind) and name in (None, known_name):
                return spelling
        name = name or next(names)
        if form == "enum":
            return self.declare(kind, f"enum class {name} {{ {', '.join(f'{n} = {v}' for n, v in kind[1])} }}", name)
        if form == "struct":
            members = "".join(f"{self.type(inner)} {field}{' = 7' if inner[0] == 'number' else '{}'}; "
                              for field, inner in kind[1])
            spelling = self.declare(kind, f"struct {name} {{ {members}}}", name)
            if kind[2]:
                self.lines.append(f"SLOOP_FIELDS({spelling}, {', '.join(field for field, _ in kind[1])});")
            return spelling
        if form == "variant":
            return f"std::variant<{', '.join(self.type(inner, label) for label, inner in kind[1])}>"
        if form in ("number", "string"):
            return kind[1] if form == "number" else "std::string"
        return f"std::{form}<{self.type(kind[1])}{f', {kind[2]}' * (form == 'array')}>"

    def value(self, kind, value, name=None):
        form, spelling = kind[0], self.type(kind, name)
        if value is None:
            return f"{spelling}{{}}"
        if form == "number":
            return f"static_cast<{spelling}>({value})"
        if form == "enum":
            return f"{spelling}::{value}"
        if form == "string":
            return f'std::string("{value}")'
        if form == "variant":
            return f"{spelling}({self.value(dict(kind[1])[value[0]], value[1], value[0])})"
        parts = ([self.value(inner, value[field]) for field, inner in kind[1]] if form == "struct" else
                 [self.value(kind[1], element) for element in value])
        return f"{spelling}{{{', '.join(parts)}}}"


def pair(dice, number, tried):
    """Of the edits that a random type allows, it takes the one that has been tried least."""
    old = random_structure(dice, 2)
    options = [(label, site, edit) for site, path in sites_in(old, ["thing"])
               for label, edit in edits_of(dice, site, path).items()]
    dice.shuffle(options)
    label, site, (edited, change, migrations) = min(options, key=lambda option: tried.count(option[0]))
    tried.append(label)
    new, value = replaced(old, site, edited), random_value(dice, old)
    before, after = Namespace(f"before{number}"), Namespace(f"after{number}")
    try:
        expected = after.value(new, migrated(value, old, site, change)), ""
    except Refused as refusal:
        expected = after.value(new, None), refusal.args[0]
    saved, listed = before.value(old, value), migrations or '"unused"'
    call = f'''try_pair("{number}: {label}", {saved}, {expected[0]}, R"({expected[1]})", {{{listed}}});'''
    return "\n".join([*before.lines, *after.lines, f"void pair{number}() {{ {call} }}"])


def none_is_misread():
    dice, tried = random.Random(int(os.environ.get("SLOOP_MIGRATION_SEED", 1718))), []
    source = "\n".join([f'#include "{PROGRAMS / "migration.hpp"}"', *(pair(dice, n, tried) for n in range(PAIRS)),
                        "int main() {", *(f"pair{n}();" for n in range(PAIRS)), "}", ""])
    cxx("g++", *library_flags("<sloop/json.hpp>"), "-Wno-missing-braces", write("pairs.cpp", source))
    expect_equal(run("./a.out").stdout, "")
    expect_equal(len(set(tried)), 19)


def cases():
    yield "generated-pairs", none_is_misread
