/* It follows the script that gives the memory: cortex_m.ld or riscv.ld. */
ENTRY(on_reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.* .srodata*) . = ALIGN(4); } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .init_array : { KEEP(*(.init_array*)) } > flash
    .data : ALIGN(4) { data_start = .; *(.data .data.* .sdata*) . = ALIGN(4); data_end = .; } > ram AT > flash
    .bss : ALIGN(4) { bss_start = .; *(.bss .bss.* .sbss* COMMON) . = ALIGN(4); bss_end = .; } > ram
}

data_image = LOADADDR(.data);
stack_top = ORIGIN(ram) + LENGTH(ram);

ASSERT(SIZEOF(.init_array) == 0, "a static object needs code at start-up: make it constinit")
