/* The memory of a BBC micro:bit (version 1). The MPS2 has more at the same addresses, and is held to this much. */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = DEFINED(ram_size) ? ram_size : 16K
}

ENTRY(on_reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .init_array : { KEEP(*(.init_array*)) } > flash
    .data : ALIGN(4) { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > ram AT > flash
    .bss : ALIGN(4) { bss_start = .; *(.bss .bss.* COMMON) . = ALIGN(4); bss_end = .; } > ram
}

data_image = LOADADDR(.data);
stack_top = ORIGIN(ram) + LENGTH(ram);

ASSERT(SIZEOF(.init_array) == 0, "a static object needs code at start-up: make it constinit")
