// A public header includes this first and leave.hpp last. Between the two, sloop and the headers that it includes are
// shielded from the user's macros and globals. Neither file has an include guard.

// Windows, Unreal, Apple's AssertMacros.h, Qt, Arduino, lwIP, curses and debug heaps define these names as macros.
#pragma push_macro("min")
#undef min
#pragma push_macro("max")
#undef max
#pragma push_macro("abs")
#undef abs
#pragma push_macro("round")
#undef round
#pragma push_macro("emit")
#undef emit
#pragma push_macro("check")
#undef check
#pragma push_macro("verify")
#undef verify
#pragma push_macro("ensure")
#undef ensure
#pragma push_macro("require")
#undef require
#pragma push_macro("expect")
#undef expect
#pragma push_macro("panic")
#undef panic
#pragma push_macro("read")
#undef read
#pragma push_macro("write")
#undef write
#pragma push_macro("open")
#undef open
#pragma push_macro("close")
#undef close
#pragma push_macro("bind")
#undef bind
#pragma push_macro("erase")
#undef erase
#pragma push_macro("clear")
#undef clear
#pragma push_macro("move")
#undef move
#pragma push_macro("swap")
#undef swap
#pragma push_macro("byte")
#undef byte
#pragma push_macro("index")
#undef index
#pragma push_macro("new")
#undef new

// GCC checks a template's constructors and lambdas for shadowing when they are used, and so against the user's globals:
// one named `world` would fail a build with -Wshadow -Werror. Clang still checks sloop's own code.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif
