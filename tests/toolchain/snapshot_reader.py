#!/usr/bin/env python3
"""Reads a snapshot by docs/formats.md, without the library. Given a file, it prints what is in it."""

import pprint
import struct
import sys

MASK = 2**64 - 1
P1, P2, P3 = 0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9
P4, P5 = 0x85EBCA77C2B2AE63, 0x27D4EB2F165667C5


def xxh64(data):
    def turn(value, by):
        return (value << by | (value & MASK) >> 64 - by) & MASK

    def mix(lane, word):
        return turn(lane + word * P2, 31) * P1 & MASK

    stream, result = Stream(data), P5
    if len(data) >= 32:
        lanes = [P1 + P2, P2, 0, -P1]
        while stream.left() >= 32:
            lanes = [mix(lane, stream.unsigned(8)) for lane in lanes]
        result = sum(map(turn, lanes, (1, 7, 12, 18)))
        for lane in lanes:
            result = (result ^ mix(0, lane)) * P1 + P4
    result += len(data)
    while stream.left() >= 8:
        result = turn(result ^ mix(0, stream.unsigned(8)), 27) * P1 + P4
    if stream.left() >= 4:
        result = turn(result ^ stream.unsigned(4) * P1, 23) * P2 + P3
    while stream.left():
        result = turn(result ^ stream.unsigned(1) * P5, 11) * P1
    for shift, factor in (33, P2), (29, P3), (32, 1):
        result = (result ^ (result & MASK) >> shift) * factor & MASK
    return result


def require(condition, complaint):
    if not condition:
        raise ValueError(complaint)


class Stream:
    def __init__(self, data):
        self.data, self.at = data, 0

    def left(self):
        return len(self.data) - self.at

    def take(self, count):
        require(count <= self.left(), "truncated")
        self.at += count
        return self.data[self.at - count:self.at]

    def unsigned(self, size):
        return int.from_bytes(self.take(size), "little")

    def varint(self):
        byte = self.unsigned(1)
        return byte if byte < 128 else byte - 128 + 128 * self.varint()

    def zigzag(self):
        number = self.varint()
        return -(number + 1) // 2 if number % 2 else number // 2

    def name(self):
        return self.take(self.varint()).decode()

    def slot_set(self, block):
        bits = self.unsigned(8)
        return [64 * block + i for i in range(64) if bits >> i & 1]


SCALARS = {
    1: lambda stream: [False, True][stream.unsigned(1)],
    2: lambda stream: stream.take(1),
    3: lambda stream: struct.unpack("b", stream.take(1))[0],
    4: lambda stream: stream.unsigned(1),
    5: Stream.zigzag,
    6: Stream.varint,
    7: Stream.zigzag,
    8: lambda stream: struct.unpack("<f", stream.take(4))[0],
    9: lambda stream: struct.unpack("<d", stream.take(8))[0],
    10: lambda stream: (stream.varint(), stream.varint()),
    11: lambda stream: stream.take(stream.varint()),
}


def read_type(description, still_open=()):
    """Gives the function that reads one value from a stream."""
    code = description.unsigned(1)
    if code in SCALARS:
        return SCALARS[code]
    if code == 16:
        return still_open[description.varint()]
    if code == 17:
        names = {number: name for name, number in [(description.name(), description.zigzag())
                                                   for _ in range(description.varint())]}
        return lambda stream: names.get(number := stream.zigzag(), number)
    if code == 18:
        labels = [description.name() for _ in range(description.varint())]
        alternatives = [read_type(description, still_open) for _ in labels]
        return lambda stream: (labels[index := stream.varint()], alternatives[index](stream))
    if code == 15:
        fields = {}

        def structure(stream):
            require(fields or stream.unsigned(1) == 0, "an empty structure is not 0")
            return {name: field(stream) for name, field in fields.items()}

        require(description.varint() >= 1, "version 0")
        while name := description.name():
            fields[name] = read_type(description, (structure, *still_open))
        return structure
    require(code in (12, 13, 14), f"type code {code}")
    length = description.varint() if code == 12 else None
    element = read_type(description, still_open)
    if code == 14:
        return lambda stream: element(stream) if stream.unsigned(1) else None
    return lambda stream: [element(stream) for _ in range(length or stream.varint())]


def read_slots(stream):
    """Gives the generation of each slot that is alive."""
    used, lanes, entities = stream.varint(), stream.unsigned(1), {}
    stream.take(4 * lanes)
    for start in range(0, used, 64):
        alive = stream.slot_set(start // 64)
        stream.take(1 if lanes and alive else 0)
        generations = {slot: stream.varint() for slot in range(start, min(start + 64, used))}
        entities |= {slot: generations[slot] for slot in alive}
    return entities


def read_contents(stream, holding, value, blocks):
    if holding == 3:
        return value(stream)
    if holding == 4:
        links = []
        while child := stream.varint():
            links.append((child - 1, stream.varint()))
        return links
    owned = [lambda: True, lambda: value(stream), lambda: [value(stream) for _ in range(stream.varint())]][holding]
    return {slot: owned() for block in blocks for slot in stream.slot_set(block)}


def read_snapshot(data):
    header = Stream(data)
    require(header.take(8) == bytes.fromhex("89736c6f6f700d0a") and header.unsigned(4) in (1, 2), "another format")
    size = header.unsigned(8)
    require(data[size - 8:size] == xxh64(data[:size - 8]).to_bytes(8, "little"), "the seal is wrong")

    stream = Stream(data[header.at:size - 8])
    capacity, entities, kinds = stream.unsigned(8), read_slots(stream), {}
    for _ in range(stream.varint()):
        name = stream.name()
        kind = Stream(stream.take(stream.varint()))
        holding = kind.unsigned(1)
        value = None if holding in (0, 4) else read_type(kind)
        kinds[name] = read_contents(kind, holding, value, sorted({slot // 64 for slot in entities}))
        require(not kind.left(), f"bytes are left in {name}")
    require(not stream.left(), "bytes are left")
    return {"capacity": capacity, "entities": entities, "kinds": kinds}


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:
        pprint.pp(read_snapshot(file.read()), compact=True)
