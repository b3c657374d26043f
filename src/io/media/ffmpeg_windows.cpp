// ffmpeg must seek in its output, which on Windows it can do only in a file that it opens by name. So it writes a
// temporary file, which is then copied.

#include <windows.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "core/os/handles_windows.hpp"
#include "io/media/encoders.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

/// Beside warlife.exe or on the PATH; not in the current folder, which may hold anything. Empty if there is none.
std::wstring find_ffmpeg() {
  std::wstring text(1 << 15, 0);  // the longest path
  GetModuleFileNameW(nullptr, text.data(), static_cast<DWORD>(text.size()));
  const wchar_t* path = _wgetenv(L"PATH");
  const std::wstring folders = text.substr(0, text.rfind('\\')) + L';' + (path != nullptr ? path : L"");
  text.resize(
      SearchPathW(folders.c_str(), L"ffmpeg.exe", nullptr, static_cast<DWORD>(text.size()), text.data(), nullptr));
  return text;
}

/// Quoted as a C program's start-up code reads it: backslashes are doubled only before a quotation mark.
std::wstring command_word(const std::string& word) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return std::filesystem::path(quoted.append(backslashes, '\\') + '"').native();
}

class FfmpegProcess final : public Ffmpeg {
 public:
  explicit FfmpegProcess(OutputFile& output) : output_(output) {}

  ~FfmpegProcess() override {
    end();
    DeleteFileW(video_.c_str());
    DeleteFileW(messages_.c_str());
  }

  bool start(const std::wstring& program, const std::vector<std::string>& options) {
    std::wstring line = L"ffmpeg";
    for (const std::string& option : options) line += L' ' + command_word(option);
    line += L' ' + command_word("file:" + video_.string());

    STARTUPINFOW streams{};
    streams.cb = sizeof streams;
    streams.dwFlags = STARTF_USESTDHANDLES;
    if (video_.empty() || CreatePipe(&streams.hStdInput, &pipe_, nullptr, 1 << 20) == 0) return false;
    streams.hStdOutput = streams.hStdError =
        CreateFileW(messages_.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
    for (HANDLE given : {streams.hStdInput, streams.hStdError})
      SetHandleInformation(given, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    // It gets a hidden console of its own, which Ctrl-C and the closing of ours do not reach.
    PROCESS_INFORMATION started{};
    CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr, &streams,
                   &started);
    for (HANDLE given : {streams.hStdInput, streams.hStdError}) CloseHandle(given);
    process_ = started.hProcess;
    if (process_ != nullptr) CloseHandle(started.hThread);
    return process_ != nullptr;
  }

  bool feed(std::span<const std::byte> bytes) override {
    for (DWORD sent = 0; !bytes.empty(); bytes = bytes.subspan(sent)) {
      const auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
      if (WriteFile(pipe_, bytes.data(), count, &sent, nullptr) == 0) return false;
    }
    return true;
  }

  bool finish() override {
    if (!end()) return false;
    std::ifstream video(video_, std::ios::binary);
    std::array<char, 1 << 16> block{};
    while (video.read(block.data(), block.size()).gcount() > 0)
      output_.write({block.data(), static_cast<std::size_t>(video.gcount())});
    return video.eof();
  }

  std::string complaint() override {
    end();
    std::string line;
    std::getline(std::ifstream(messages_), line);
    return line;
  }

 private:
  /// Returns whether ffmpeg succeeded.
  bool end() {
    if (pipe_ != nullptr) CloseHandle(std::exchange(pipe_, nullptr));
    if (process_ == nullptr) return false;
    DWORD status = 1;
    WaitForSingleObject(process_, INFINITE);
    GetExitCodeProcess(process_, &status);
    CloseHandle(std::exchange(process_, nullptr));
    return status == 0;
  }

  OutputFile& output_;
  std::filesystem::path video_ = make_temporary_file();
  std::filesystem::path messages_ = make_temporary_file();
  HANDLE pipe_ = nullptr;
  HANDLE process_ = nullptr;
};

}  // namespace

std::unique_ptr<Ffmpeg> start_ffmpeg(const std::vector<std::string>& options, OutputFile& output) {
  const std::wstring program = find_ffmpeg();
  if (program.empty()) return nullptr;
  auto ffmpeg = std::make_unique<FfmpegProcess>(output);
  if (!ffmpeg->start(program, options)) throw RunError(std::filesystem::path(program).string() + " cannot be started");
  return ffmpeg;
}

}  // namespace warlife
