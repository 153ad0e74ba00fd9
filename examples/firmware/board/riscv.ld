/* QEMU's virt board has only RAM, and starts at its first address. It is held to a micro:bit's sizes. */
MEMORY {
    flash (rx) : ORIGIN = 0x80000000, LENGTH = 256K
    ram (rw) : ORIGIN = 0x80100000, LENGTH = 16K
}
