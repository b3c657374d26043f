#pragma once

// What the command line needs from the operating system.

#include <string>

namespace warlife::cli {

/// Must be called first. The standard streams then carry bytes unchanged, and a terminal shows them as UTF-8. A write
/// to one that is closed or broken is a plain error, which neither kills the program nor lands in another file.
void prepare_streams();

/// For a command that opens a window. If Windows has opened a console only for this program, as after a double click,
/// this closes it.
void close_own_console();

/// Shows the error in a box, if there is no console or close_own_console() has closed it.
void show_error_without_console(const char* message) noexcept;

/// The columns of the terminal that standard error goes to, or 0 if it goes elsewhere.
int terminal_columns();

/// From now on Ctrl-C, a shutdown and a closed terminal only ask to stop; a second Ctrl-C ends the program at once.
void catch_interrupts();
bool was_interrupted();

/// What SIGTERM prints on standard error the moment that it is caught, whatever the program is busy with. SIGKILL may
/// follow too soon for anything else. It is printed once, and an empty text prints nothing.
void set_termination_notice(const std::string& text);

}  // namespace warlife::cli
