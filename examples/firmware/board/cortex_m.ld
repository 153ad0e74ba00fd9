/* The memory of a BBC micro:bit (version 1). The MPS2 has more at the same addresses, and is held to this much. */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = DEFINED(ram_size) ? ram_size : 16K
}
