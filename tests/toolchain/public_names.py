"""The public names of sloop, read from Clang's dump of the headers' syntax tree.

They are what `sloop` declares outside `detail`, the public members of those classes, the C interface, and the macros
for users. Constructors and assignment are left out, as are the hooks by which the core reads an entry or an option.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from harness import INCLUDE, ROOT, cxx, expect, library_flags, public_headers, read, write

# Classes of `detail` whose members users call, under the name by which the reference knows them.
REACHED_AS = {
    "BundleCalls": ["World"], "BundleCommands": ["Commands"], "Mask": ["Mask"], "Selection": ["Query", "View"],
    "Query": ["Query"], "View": ["View"], "Members": ["Members"], "System": ["System"], "Exclusive": ["System"],
    "Budget": ["Budget"], "BudgetRow": ["BudgetRow"],
}
# Public only so that other parts of sloop can read them.
INTERNAL = {"System": {"claim"}, "Fields": {"Unspecialised"}}
# C sees no members in these.
OPAQUE = {"sloop_world", "sloop_layout"}
HAS_HOOKS = re.compile(r"public '(detail::Entry<|detail::Option'|Tag<|Transient<|Wrapped')")

LINE = re.compile(r"(?P<indent>[| `-]*)(?P<kind>\w+)(?P<rest>.*)")
DECLARATION = re.compile(
    r".*?> \S+:\d+ (?P<flags>((implicit|used|referenced|constexpr|consteval|struct|class|union) )*)"
    r"(?P<name>operator[^']*[^' ]|\w+)")
NAMED = {"ClassTemplateDecl", "CXXRecordDecl", "EnumDecl", "EnumConstantDecl", "FunctionDecl", "FunctionTemplateDecl",
         "CXXMethodDecl", "CXXConversionDecl", "FieldDecl", "VarDecl", "VarTemplateDecl", "TypeAliasDecl",
         "TypeAliasTemplateDecl", "TypedefDecl", "ConceptDecl"}
CLASSES = {"CXXRecordDecl", "ClassTemplatePartialSpecializationDecl"}


@dataclass
class Public:
    headers: set = field(default_factory=set)  # empty if it is declared under detail/
    members: set = field(default_factory=set)


class Node:
    def __init__(self, kind, rest):
        self.kind, self.rest, self.children = kind, rest, []
        found = DECLARATION.match(rest) if kind.endswith("Decl") else None
        self.flags = found["flags"].split() if found else []
        self.name = found["name"] if found and "implicit" not in self.flags else None

    def definition(self):
        """A class template holds its class, before any instances."""
        if self.kind != "ClassTemplateDecl":
            return self
        return next(child for child in self.children if child.kind == "CXXRecordDecl")


def parse(dump):
    """The declarations at file scope. The dump indents two columns for each level."""
    path = [Node("", "")]
    for line in map(LINE.match, dump.splitlines()):
        if line and line["kind"] != "Dumping":
            del path[len(line["indent"]) // 2 + 1:]
            node = Node(line["kind"], line["rest"])
            path[-1].children.append(node)
            path.append(node)
    return path[0].children


def members_of(node):
    node = node.definition()
    if node.kind == "EnumDecl":
        return {child.name for child in node.children if child.kind == "EnumConstantDecl"}
    if node.kind not in CLASSES or node.name in OPAQUE:
        return set()
    if any(HAS_HOOKS.match(child.kind + child.rest) for child in node.children):
        return set()
    members, public = set(), "class" not in node.flags
    for child in node.children:
        if child.kind == "AccessSpecDecl":
            public = child.rest.endswith(" public")
        elif child.kind == "FriendDecl":
            members |= {friend.name for friend in child.children if friend.kind == "FunctionDecl"}
        elif public and child.kind in NAMED:
            members |= {child.name} | (members_of(child) if child.kind == "EnumDecl" else set())
    return members - {None, node.name, "operator="}


def macros():
    """Those that a public header defines, and those that sloop tests but leaves to the user to define."""
    def defined_in(text):
        return set(re.findall(r"^# *define (SLOOP_\w+)", text, re.M))

    everything = "".join(map(read, [*INCLUDE.rglob("*.h*"), ROOT / "tools/single_header.py"]))
    offered = defined_in("".join(map(read, public_headers()))) - {"SLOOP_H"}
    return offered | (set(re.findall(r"defined\((SLOOP_\w+)\)", everything)) - defined_in(everything))


def public_names():
    """Maps each name to its `Public`."""
    source = "".join(f"#include <sloop/{header.name}>\n" for header in public_headers())
    dump = cxx("clang++", *library_flags(source), "-fsyntax-only", "-fno-color-diagnostics", "-Xclang", "-ast-dump",
               "-Xclang", "-ast-dump-filter=sloop", write("all.cpp", source)).stdout
    names, reached = defaultdict(Public, {macro: Public() for macro in macros()}), set()

    def declare(node, headers):
        if node.kind == "NamespaceDecl":
            if node.name == "storage":
                for child in node.children:
                    if child.kind == "UsingDecl":
                        names["storage::" + child.rest.rpartition("::")[2].strip()].headers |= headers
                return
            expect(node.name == "detail", f"sloop::{node.name} is a namespace that this check does not know")
            for child in node.children:
                if child.kind in CLASSES | {"ClassTemplateDecl"} and child.name in REACHED_AS:
                    reached.add(child.name)
                    for name in REACHED_AS[child.name]:
                        names[name].members |= members_of(child)
        elif node.kind in NAMED and node.name and " parent 0x" not in node.rest:  # else a member, defined outside
            names[node.name].headers |= headers
            names[node.name].members |= members_of(node)

    for node in parse(dump):
        if node.kind == "NamespaceDecl":
            file = Path(re.search(r"<(.*?):\d+:\d+", node.rest)[1]).resolve()
            for child in node.children:
                declare(child, {file.name} if file.parent == INCLUDE / "sloop" else set())
        else:
            declare(node, {"sloop.h"})
    expect(reached == REACHED_AS.keys(), f"sloop::detail has no {sorted(REACHED_AS.keys() - reached)}")
    for name, members in INTERNAL.items():
        names[name].members -= members
    return dict(names)
