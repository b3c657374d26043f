#pragma once

// Calls between the C++ and the worker that runs it. web/src/worker has the other side.

/// Declares a function of the worker's. If that "waits", it suspends the turn that calls it, as a thread is suspended,
/// and nothing but a turn may call it.
#define WARLIFE_FROM_HOST(name) extern "C" __attribute__((import_module("host"), import_name(#name)))

/// Defines a function for the worker to call.
#define WARLIFE_FOR_HOST(name) extern "C" __attribute__((export_name(#name)))
