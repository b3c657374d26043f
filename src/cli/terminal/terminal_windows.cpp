#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "cli/terminal/terminal.hpp"
#include "core/os/hidden_window_windows.hpp"

// Windows' shells leave wildcards such as *.rle to the program. This makes MinGW's start-up code expand them.
extern "C" {
int _dowildcard = -1;
}

namespace warlife::cli {
namespace {

std::atomic<bool> has_signal = false;
bool lacks_console = false;
UINT shells_code_page = 0;

/// The console's code page outlives the program.
void restore_code_page() { SetConsoleOutputCP(shells_code_page); }

/// Windows calls this on a thread of its own. If it returns false, the program ends.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_second = has_signal.exchange(true);
  // When the console is closed, the program ends as soon as this returns, and after five seconds in any case.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  if (!is_second || terminal_columns() == 0) return TRUE;
  restore_code_page();
  return FALSE;
}

/// A program that can open windows hears of a logoff or a shutdown only through one. It ends when this returns.
LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_ENDSESSION && first != 0) on_console_event(CTRL_SHUTDOWN_EVENT);
  return DefWindowProcW(window, message, first, second);
}

}  // namespace

void prepare_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
  }
  lacks_console = _fileno(stderr) < 0;  // as in warlife-viewer.exe
  shells_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit(restore_code_page);
}

void close_own_console() {
  DWORD process = 0;
  if (terminal_columns() == 0 || GetConsoleProcessList(&process, 1) != 1) return;
  for (std::FILE* stream : {stdout, stderr}) {
    if (_isatty(_fileno(stream)) != 0) std::freopen("NUL", "wb", stream);
  }
  lacks_console = FreeConsole() != 0;
}

void show_error_without_console(const char* message) noexcept {
  if (lacks_console) MessageBoxA(nullptr, message, "warlife", MB_OK | MB_ICONERROR);
}

int terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) == 0) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void catch_interrupts() {
  static const HiddenWindow* listener = nullptr;  // never destroyed, since its thread may be waiting for the end
  if (listener != nullptr) return;
  listener = new HiddenWindow(on_message);
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool was_interrupted() { return has_signal; }

void set_termination_notice(const std::string& /*text*/) {}  // there is no SIGTERM, and a closed console shows nothing

}  // namespace warlife::cli
