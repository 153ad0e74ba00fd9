/* The memory of a Game Boy Advance. The BIOS keeps the top 256 bytes of fast RAM. */
MEMORY {
    rom (rx) : ORIGIN = 0x08000000, LENGTH = 32M
    fast (rwx) : ORIGIN = 0x03000000, LENGTH = 32K - 256
    large (rw) : ORIGIN = 0x02000000, LENGTH = 256K
}

ENTRY(entry)

SECTIONS {
    .header : { KEEP(*(.header)) } > rom

    /* The first pattern that matches a section takes it, so these two come before .text and .bss. */
    .large (NOLOAD) : { large_start = .; *(.bss.large) . = ALIGN(4); large_end = .; } > large
    .fast : ALIGN(4) {
        fast_start = .;
        *game.cpp.o(.text .text.*) /* every system, with the code of sloop's that it instantiates */
        *(.fast_code .data .data.*)
        . = ALIGN(4);
        fast_end = .;
    } > fast AT > rom

    .text : { *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > rom
    .ARM.exidx : { *(.ARM.exidx*) } > rom
    .init_array : { KEEP(*(.init_array*)) } > rom
    .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss .bss.* COMMON) . = ALIGN(4); bss_end = .; } > fast
}

fast_image = LOADADDR(.fast);
interrupt_stack_top = ORIGIN(fast) + LENGTH(fast);
stack_top = interrupt_stack_top - 3K;

ASSERT(stack_top - bss_end >= 3K, "fast RAM has under 3 KiB left for the main loop's stack")
ASSERT(SIZEOF(.init_array) == 0, "a static object needs code at start-up: make it constinit")
