@ The cartridge's header, and the code that runs before main.
    .syntax unified
    .section .header, "ax"
    .arm
    .global entry
entry:
    b start
    .fill 156, 1, 0         @ A console's BIOS wants Nintendo's logo here. An emulator starts without it.
    .ascii "SKY SLOOP\0\0\0"
    .fill 6, 1, 0           @ no game code and no maker code
    .byte 0x96              @ fixed
    .fill 10, 1, 0          @ the unit, the device, seven reserved bytes and the version
    .byte -('S' + 'K' + 'Y' + ' ' + 'S' + 'L' + 'O' + 'O' + 'P' + 0x96 + 0x19) & 0xff    @ the header's checksum
    .fill 2, 1, 0

start:
    msr cpsr_c, 0x92        @ the interrupt's mode, which has a stack of its own
    ldr sp, =interrupt_stack_top
    msr cpsr_c, 0x1f        @ system mode
    ldr sp, =stack_top

    ldr r0, =0x03007ffc     @ where the BIOS looks for the interrupt's handler
    adr r1, interrupt
    str r1, [r0]

    ldr r0, =fast_start     @ the code and the data that live in fast RAM
    ldr r1, =fast_end
    ldr r2, =fast_image
1:  cmp r0, r1
    ldrlo r3, [r2], 4
    strlo r3, [r0], 4
    blo 1b

    ldr r0, =bss_start
    ldr r1, =bss_end
    bl zero
    ldr r0, =large_start
    ldr r1, =large_end
    bl zero

    ldr r0, =main           @ It never returns. No static constructors run: rom.ld refuses a program that has any.
    bx r0

interrupt:                  @ The BIOS calls ARM code, and the game is Thumb.
    ldr r0, =on_vblank
    bx r0

zero:
    mov r2, 0
1:  cmp r0, r1
    strlo r2, [r0], 4
    blo 1b
    bx lr
    .pool

@ Emulators and flash cartridges look for this text to tell which kind of save memory the game uses.
    .balign 4
    .asciz "SRAM_V113"
    .balign 4
