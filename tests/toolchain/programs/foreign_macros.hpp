// Macros that platform headers define, and that may come before sloop's.
#pragma once

// As Arduino.h does. No C library could be included after its `abs`.
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)

// <windows.h>
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define pascal
#define small char
#define hyper long long
#define interface struct
#define IN
#define OUT
#define OPTIONAL
#define CONST const
#define DELETE 0x10000L
#define ERROR 0
#define Yield()

// Qt
#define emit
#define signals public
#define slots
#define foreach(variable, container) for (variable : container)
#define forever for (;;)

// X11
#define None 0L
#define Bool int
#define Status int
#define True 1
#define False 0
#define Success 0
#define Always 2
#define Above 0
#define Below 1
#define Complex 0
#define Expose 12
#define Unsorted 0

// Arduino
#define bit(b) (1UL << (b))
#define abs(x) ((x) > 0 ? (x) : -(x))
#define round(x) ((x) >= 0 ? (long)((x) + 0.5) : (long)((x)-0.5))
#define sq(x) ((x) * (x))
#define constrain(x, low, high) ((x) < (low) ? (low) : ((x) > (high) ? (high) : (x)))
#define word(...) makeWord(__VA_ARGS__)
#define F(text) (reinterpret_cast<const FlashString*>(text))
#define B0 0
#define B1 1
#define HIGH 1
#define LOW 0
#define INPUT 0
#define OUTPUT 1
#define DEFAULT 1

// Unreal, and Apple's AssertMacros.h
#define check(condition)                    \
    {                                       \
        if (!(condition)) __builtin_trap(); \
    }
#define verify(condition) check(condition)
#define ensure(condition) (!!(condition))
#define require(condition, label)     \
    do {                              \
        if (!(condition)) goto label; \
    } while (0)
#define nil nullptr
#define TEXT(text) u##text

// Kernels, RTOSes and their libraries
#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)
#define expect(x, value) (__builtin_expect((x), (value)))
#define panic(format) \
    do {              \
        for (;;) {    \
        }             \
    } while (0)
#define count_of(array) (sizeof(array) / sizeof((array)[0]))
#define major(device) ((device) >> 8)
#define minor(device) ((device)&0xff)
#define index(text, letter) strchr(text, letter)
#define swap(a, b)     \
    {                  \
        auto kept = a; \
        a = b;         \
        b = kept;      \
    }
#define byte unsigned char

// lwIP's sockets
#define bind(socket, name, size) lwip_bind(socket, name, size)
#define read(socket, memory, size) lwip_read(socket, memory, size)
#define write(socket, memory, size) lwip_write(socket, memory, size)
#define close(socket) lwip_close(socket)

// curses
#define clear() wclear(stdscr)
#define erase() werase(stdscr)
#define move(y, x) wmove(stdscr, (y), (x))

// A debug heap, such as MFC's
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wkeyword-macro"
#endif
#define new new (__FILE__, __LINE__)

// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
