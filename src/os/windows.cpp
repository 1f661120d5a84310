#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "os/files.hpp"
#include "os/process.hpp"
#include "os/terminal.hpp"

// Our text is UTF-8, and that of Windows is UTF-16. `path_of` converts one way, and `text_of` the other.
namespace carom::os {
namespace {

namespace fs = std::filesystem;

Stream stream_of(int descriptor, const char* mode) {
  if (descriptor < 0) return nullptr;
  Stream stream(_fdopen(descriptor, mode));
  if (!stream) _close(descriptor);
  return stream;
}

Stream open_as(const fs::path& path, int flags, const char* mode) {
  return stream_of(_wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE), mode);
}

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

int last_error_as_errno() {
  const std::error_condition cause = std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  return cause.category() == std::generic_category() ? cause.value() : EIO;
}

/// `_wopen` does not share the right to delete, so it would be refused a file that is just being renamed into place.
Stream open_to_read(const fs::path& path) {
  constexpr DWORD with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, with_all, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    errno = last_error_as_errno();
    return nullptr;
  }
  return stream_of(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_RDONLY | _O_NOINHERIT), "rb");
}

/// A locked byte cannot be read by others, so the lock is on one far beyond the end of any file.
OVERLAPPED place_of_lock() {
  OVERLAPPED place{};
  place.OffsetHigh = 0x7FFF'FFFF;
  return place;
}

bool try_lock(std::FILE* stream, DWORD flags) {
  OVERLAPPED place = place_of_lock();
  return LockFileEx(handle_of(stream), flags | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0 ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

/// Opens a file that vanishes when it is closed. `tmpfile` would put it in the drive's root, where few may write.
Stream open_scratch() {
  std::error_code ignored;
  fs::path path;
  if (!create_temporary(fs::temp_directory_path(ignored), ".log", path)) return nullptr;
  return open_as(path, _O_RDWR | _O_TEMPORARY, "r+b");
}

/// Windows hands a program one line, which the program splits. Backslashes are special only before a quote.
std::wstring command_line(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return path_of(line).native();
}

/// Looks only on the PATH. `CreateProcess` would also run a program of that name from the working folder.
std::wstring find_program(const fs::path& name) {
  const wchar_t* const folders = _wgetenv(L"PATH");
  std::wstring found(32'768, L'\0');
  const auto room = static_cast<DWORD>(found.size());
  found.resize(folders != nullptr ? SearchPathW(folders, name.c_str(), L".exe", room, found.data(), nullptr) : 0);
  return found;
}

std::atomic<InterruptHandler> interrupt_handler{nullptr};

BOOL WINAPI on_console_event(DWORD event) {
  const bool from_keyboard = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  if (!interrupt_handler.load()(from_keyboard)) return FALSE;
  // When the console closes, returning ends the program. Waiting gives it some seconds to finish its files.
  if (!from_keyboard) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

Stream open_stream(const fs::path& path, Access access) {
  switch (access) {
    case Access::read: return open_to_read(path);
    case Access::write: return open_as(path, _O_WRONLY, "wb");
    case Access::update: return open_as(path, _O_RDWR, "r+b");
    case Access::create: break;
  }
  return open_as(path, _O_WRONLY | _O_CREAT | _O_EXCL, "wb");
}

Stream open_standard_input() {
  const int descriptor = _dup(_fileno(stdin));
  if (descriptor >= 0) _setmode(descriptor, _O_BINARY);
  return stream_of(descriptor, "rb");
}

Stream open_if_direct(const fs::path& path) {
  Stream stream = open_stream(path, Access::write);
  if (stream && GetFileType(handle_of(stream.get())) != FILE_TYPE_DISK) return stream;
  if (!stream && errno != ENOENT) return nullptr;
  stream.reset();
  errno = 0;
  return nullptr;
}

bool may_write(const fs::path& path) { return _waccess(path.c_str(), W_OK) == 0; }

bool sync_to_disk(std::FILE* stream) { return std::fflush(stream) == 0 && _commit(_fileno(stream)) == 0; }

bool cut_to(std::FILE* stream, std::uint64_t length) {
  const auto end = static_cast<std::int64_t>(length);
  if (_fseeki64(stream, end, SEEK_SET) != 0) return false;
  errno = _chsize_s(_fileno(stream), end);
  return errno == 0;
}

bool replace(const fs::path& from, const fs::path& to) {
  constexpr DWORD pause = 10;  // In ms, as is the next.
  constexpr DWORD patience = 10'000;
  for (DWORD waited = 0; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; waited += pause) {
    const bool in_use = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
    errno = last_error_as_errno();
    if (!in_use || waited >= patience) return false;
    Sleep(pause);
  }
  return true;
}

bool claim(std::FILE* stream) { return try_lock(stream, LOCKFILE_EXCLUSIVE_LOCK); }

void give_up_claim(std::FILE* stream) {
  OVERLAPPED place = place_of_lock();
  UnlockFileEx(handle_of(stream), 0, 1, 0, &place);
}

bool is_claimed(const fs::path& path) {
  const Stream stream = open_stream(path, Access::read);
  if (!stream) return false;
  if (!try_lock(stream.get(), 0)) return true;
  give_up_claim(stream.get());
  return false;
}

bool is_machine_failure(int cause) { return cause == ENOSPC || cause == EIO || cause == EMFILE || cause == ENOMEM; }

std::int64_t process_id() { return GetCurrentProcessId(); }

int start(Child& child, std::span<const std::string> words) {
  const std::wstring program = find_program(path_of(words.front()));
  if (program.empty()) return ENOENT;
  child.errors = open_scratch();
  std::array<int, 2> ends{};
  if (!child.errors || _pipe(ends.data(), 1U << 16U, _O_BINARY | _O_NOINHERIT) != 0) return errno;
  const Stream reading_end = stream_of(ends[0], "rb");
  child.input = stream_of(ends[1], "wb");
  if (!reading_end || !child.input) return errno;

  STARTUPINFOW setup{.cb = sizeof setup, .dwFlags = STARTF_USESTDHANDLES};
  setup.hStdInput = handle_of(reading_end.get());
  setup.hStdOutput = setup.hStdError = handle_of(child.errors.get());
  for (HANDLE shared : {setup.hStdInput, setup.hStdError}) {
    SetHandleInformation(shared, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  std::wstring line = command_line(words);
  PROCESS_INFORMATION started{};
  if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &setup, &started) ==
      0) {
    return last_error_as_errno();
  }
  CloseHandle(started.hThread);
  child.handle = reinterpret_cast<std::intptr_t>(started.hProcess);
  return 0;
}

ExitStatus wait_for(Child& child) {
  child.input.reset();
  if (child.handle == 0) return {};
  const auto process = reinterpret_cast<HANDLE>(std::exchange(child.handle, 0));
  DWORD code = 0;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &code);
  CloseHandle(process);
  return {.code = static_cast<int>(code)};
}

void stop(Child& child) {
  if (child.handle != 0) TerminateProcess(reinterpret_cast<HANDLE>(child.handle), 1);
  wait_for(child);
}

// The arguments of `main` have lost every letter that the local code page lacks.
std::vector<std::string> start_command(std::span<char* const> /*arguments*/) {
  static const UINT usual_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(stdout);
    SetConsoleOutputCP(usual_code_page);
  });
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (const wchar_t* word : std::span(wide, count)) words.push_back(text_of(word));
  LocalFree(wide);
  return words;
}

std::optional<std::size_t> terminal_columns() {
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleMode(console, &mode) == 0 || SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
      GetConsoleScreenBufferInfo(console, &screen) == 0) {
    return std::nullopt;
  }
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void handle_interrupts(InterruptHandler handler) {
  interrupt_handler = handler;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

}  // namespace carom::os
