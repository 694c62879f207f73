/*
 * Passes a command line to Spirvana's resident process, which it starts if there is none, and relays the standard
 * streams. Whenever that cannot be done it runs the plain command. src/resident/protocol.ts describes the frames.
 *
 * `spirvana launcher` compiles this after three definitions, the UTF-8 paths NODE, SCRIPT and BUNDLE.
 */
#ifdef __linux__
#define _GNU_SOURCE
#endif
#define _CRT_SECURE_NO_WARNINGS
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROTOCOL "1"

enum { INTERNAL_ERROR = 70, DECLINED = -1, HEADER_BYTES = 5, CHUNK_BYTES = 1 << 16, PATIENCE_SECONDS = 10 };
enum { REQUEST = 'R', BEGIN = 'B', DECLINE = 'D', READ = '0', OUTPUT = '1', ERRORS = '2', ANSWER = 'A', EXIT = 'X' };

typedef struct {
  char *data;
  size_t length;
} Bytes;

static void quit(const char *reason) {
  fprintf(stderr, "spirvana: %s\n", reason);
  exit(INTERNAL_ERROR);
}

static void quit_for_move(void) {
  quit("Node or " SCRIPT " has moved: run `spirvana launcher` again, from the new installation");
}

/* Makes `bytes` longer, and gives the place of the new part. */
static char *extend(Bytes *bytes, size_t length) {
  bytes->data = realloc(bytes->data, bytes->length + length + 1);
  if (!bytes->data) quit("out of memory");
  bytes->length += length;
  return bytes->data + bytes->length - length;
}

static void add(Bytes *bytes, const void *data, size_t length) { memcpy(extend(bytes, length), data, length); }

static void add_text(Bytes *bytes, const char *text) { add(bytes, text, strlen(text) + 1); }

static void add_number(Bytes *bytes, unsigned long long number) {
  char text[24];
  snprintf(text, sizeof text, "%llu", number);
  add_text(bytes, text);
}

/* FNV-1a. */
static unsigned long long hash_of(Bytes bytes) {
  uint64_t hash = 0xcbf29ce484222325u;
  for (size_t at = 0; at < bytes.length; at++) hash = (hash ^ (unsigned char)bytes.data[at]) * 0x100000001b3u;
  return hash;
}

/*
 * Each system provides what follows.
 *
 * Two hashes say which process may serve a caller. Its NAME covers the installation and all that a process inherits
 * and cannot vary from one command to the next; each name gets a process of its own. Its VIEW covers the sandbox; a
 * process declines any other than its own, because a build may have a sandbox for every command.
 */

static unsigned long long view_hash(void);
/* Connects to the resident process, which it starts with this view if there is none. It gives 0 if it cannot. */
static int join_server(char *view);
/* Lets `receive` wait for ever, as it does not at first. */
static void wait_without_limit(void);
/* These give the bytes moved: at least one, or 0 or less if the connection is lost. */
static long transmit(const char *data, size_t length);
static long receive(char *data, size_t length);
/* These give the bytes read, or 0 for all written; or else libuv's code for the error, which is negative. */
static long read_input(char *data, size_t length);
static long write_stream(int stream, const char *data, size_t length);
/* Adds the working folder, its device and its inode. It gives 0 if there is none. */
static int add_working_folder(Bytes *request);
/* Adds the terminal's columns, or an empty text if the stream is no terminal. */
static void add_terminal(Bytes *request, int stream);
static void add_environment(Bytes *request);
static int run_plain(char *program, char **arguments);

static int send_frame(Bytes frame, char kind) {
  frame.data[0] = kind;
  for (int at = 0; at < 4; at++) frame.data[1 + at] = (char)((frame.length - HEADER_BYTES) >> 8 * at);
  for (size_t sent = 0; sent < frame.length;) {
    long count = transmit(frame.data + sent, frame.length - sent);
    if (count <= 0) return 0;
    sent += count;
  }
  return 1;
}

static int receive_all(char *data, size_t length) {
  for (size_t received = 0; received < length;) {
    long count = receive(data + received, length - received);
    if (count <= 0) return 0;
    received += count;
  }
  return 1;
}

/* Gives the frame's kind, or 0 if the connection is lost. */
static int receive_frame(Bytes *payload) {
  unsigned char header[HEADER_BYTES];
  if (!receive_all((char *)header, sizeof header)) return 0;
  size_t length = header[1] | header[2] << 8 | header[3] << 16 | (size_t)header[4] << 24;
  payload->length = 0;
  return receive_all(extend(payload, length), length) ? header[0] : 0;
}

/* Does what the command asks of its streams, until it gives its exit status. */
static int relay(void) {
  static char answer[HEADER_BYTES + 2 + CHUNK_BYTES];
  Bytes payload = {0};
  if (receive_frame(&payload) != BEGIN) return DECLINED;
  wait_without_limit();
  for (;;) {
    int kind = receive_frame(&payload);
    if (kind == EXIT) return (unsigned char)payload.data[0];
    if (kind == DECLINE) return DECLINED;
    /* The command may have written files already, so it is not run again. */
    if (kind == 0) quit("the resident process ended before the command did");
    long result = kind == READ ? read_input(answer + HEADER_BYTES + 2, CHUNK_BYTES)
                               : write_stream(kind - READ, payload.data, payload.length);
    long error = result < 0 ? -result : 0;
    answer[HEADER_BYTES] = (char)error;
    answer[HEADER_BYTES + 1] = (char)(error >> 8);
    send_frame((Bytes){answer, HEADER_BYTES + 2 + (error ? 0 : (size_t)result)}, ANSWER);
  }
}

static int launch(char *program, int count, char **arguments) {
  char view[32];
  Bytes request = {0};
  /* To ask after the resident process must not start one. */
  if (count > 0 && strcmp(arguments[0], "server") == 0) return run_plain(program, arguments);
  snprintf(view, sizeof view, PROTOCOL ":%016llx", view_hash());
  extend(&request, HEADER_BYTES);
  add_text(&request, view);
  if (!add_working_folder(&request)) return run_plain(program, arguments);
  add_text(&request, program);
  add_terminal(&request, 1);
  add_terminal(&request, 2);
  add_number(&request, count);
  for (int at = 0; at < count; at++) add_text(&request, arguments[at]);
  add_environment(&request);
  int status = join_server(view) && send_frame(request, REQUEST) ? relay() : DECLINED;
  return status == DECLINED ? run_plain(program, arguments) : status;
}

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

extern char **environ;

enum { LISTENER = 3, MOST_DESCRIPTORS = 1 << 16, MOST_GROUPS = 1024 };

static int server = -1;

static int add_identity(Bytes *bytes, const char *path) {
  struct stat file;
  if (stat(path, &file) != 0) return 0;
  add_number(bytes, file.st_dev);
  add_number(bytes, file.st_ino);
  return 1;
}

/* Installers set the time of modification, but cannot set that of the last change. */
static int add_version(Bytes *bytes, const char *path) {
  struct stat file;
  if (stat(path, &file) != 0) return 0;
  add_number(bytes, file.st_ino);
  add_number(bytes, file.st_size);
#ifdef __APPLE__
  add(bytes, &file.st_ctimespec, sizeof file.st_ctimespec);
#else
  add(bytes, &file.st_ctim, sizeof file.st_ctim);
#endif
  return 1;
}

static unsigned long long name_hash(void) {
  static gid_t groups[MOST_GROUPS];
  Bytes name = {0};
  add_text(&name, PROTOCOL SCRIPT);
  if (!add_version(&name, BUNDLE)) quit_for_move();
  add_version(&name, NODE);
  add_text(&name, getenv("NODE_OPTIONS") ? getenv("NODE_OPTIONS") : "");
  mode_t mask = umask(0);
  umask(mask);
  add_number(&name, mask);
  add_number(&name, getegid());
  for (int at = getgroups(MOST_GROUPS, groups); at > 0; at--) add_number(&name, groups[at - 1]);
  return hash_of(name);
}

static unsigned long long view_hash(void) {
  Bytes view = {0};
  add_identity(&view, "/");
#ifdef __linux__
  add_identity(&view, "/proc/self/ns/mnt");
  add_identity(&view, "/proc/self/ns/user");
  add_number(&view, prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0));
#endif
  return hash_of(view);
}

/* Such a limit is meant for one command, and would hold either for all or for none. */
static int is_limited(void) {
  static const int resources[] = {RLIMIT_FSIZE, RLIMIT_CPU, RLIMIT_AS};
  for (size_t at = 0; at < sizeof resources / sizeof *resources; at++) {
    struct rlimit limit;
    if (getrlimit(resources[at], &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) return 1;
  }
  return 0;
}

static int is_private(const char *folder) {
  struct stat found;
  if (lstat(folder, &found) != 0 && (mkdir(folder, 0700), lstat(folder, &found)) != 0) return 0;
  return S_ISDIR(found.st_mode) && found.st_uid == geteuid() && (found.st_mode & 077) == 0;
}

static void set_patience(int seconds) {
  struct timeval patience = {seconds, 0};
  setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(server, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
}

static void wait_without_limit(void) { set_patience(0); }

static int connect_to(const struct sockaddr_un *address) {
  if (server >= 0) close(server);
  server = socket(AF_UNIX, SOCK_STREAM, 0);
  set_patience(PATIENCE_SECONDS);
  return connect(server, (const struct sockaddr *)address, sizeof *address) == 0;
}

/* If the Node that made the launcher has been replaced, the one on PATH will do. */
static void become_node(char **arguments) {
  execv(NODE, arguments);
  execvp("node", arguments);
}

/* Nothing of the caller's may stay open: a build waits until every holder of its pipes has gone. */
static void become_server(int listener, char *path, char *view) {
  dup2(listener, LISTENER);
  int nothing = open("/dev/null", O_RDWR);
  for (int stream = 0; stream < LISTENER; stream++) dup2(nothing, stream);
  int is_closed = 0;
#ifdef SYS_close_range
  is_closed = syscall(SYS_close_range, LISTENER + 1, ~0u, 0) == 0;
#endif
  for (int other = LISTENER + 1; !is_closed && other < MOST_DESCRIPTORS; other++) close(other);
  /* Node would spend as long on these as on the rest of its start. */
  unsetenv("NODE_EXTRA_CA_CERTS");
  if (chdir("/") == 0) become_node((char *[]){"node", SCRIPT, "server", "run", path, view, NULL});
}

/* The socket listens before Node runs, so callers queue up at once, and learn at once if Node fails. */
static void start_server(struct sockaddr_un *address, char *view) {
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  unlink(address->sun_path);
  if (bind(listener, (struct sockaddr *)address, sizeof *address) == 0 && chmod(address->sun_path, 0600) == 0 &&
      listen(listener, SOMAXCONN) == 0) {
    pid_t child = fork();
    if (child == 0) {
      setsid();
      if (fork() == 0) become_server(listener, address->sun_path, view);
      _exit(0);
    }
    if (child > 0) waitpid(child, NULL, 0);
  }
  close(listener);
}

/* Of the callers that find no process, the one that gets the lock starts it. */
static int start_and_connect(const char *folder, struct sockaddr_un *address, char *view) {
  int lock = open(folder, O_RDONLY), is_connected = 0;
  for (int waited = 0; waited < 1000 * PATIENCE_SECONDS; waited++) {
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
      if (!(is_connected = connect_to(address))) start_server(address, view);
      flock(lock, LOCK_UN);
      break;
    }
    if (errno != EWOULDBLOCK) break;
    poll(NULL, 0, 1);
  }
  close(lock);
  return is_connected || connect_to(address);
}

static int join_server(char *view) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  char usual[32];
  snprintf(usual, sizeof usual, "/tmp/spirvana-%lu", (unsigned long)geteuid());
  const char *chosen = getenv("SPIRVANA_SERVER_FOLDER"), *folder = chosen && *chosen ? chosen : usual;
  int length = snprintf(address.sun_path, sizeof address.sun_path, "%s/%016llx", folder, name_hash());
  if (length >= (int)sizeof address.sun_path || *folder != '/' || is_limited() || !is_private(folder)) return 0;
  if (connect_to(&address)) return 1;
  return (errno == ENOENT || errno == ECONNREFUSED) && start_and_connect(folder, &address, view);
}

static long transmit(const char *data, size_t length) { return write(server, data, length); }

static long receive(char *data, size_t length) {
  long count;
  /* Ctrl-Z interrupts a wait that has a limit. */
  while ((count = read(server, data, length)) < 0 && errno == EINTR) continue;
  return count;
}

/* After a failure: whether the stream was only not ready, as it now is. Another process may have made it nonblocking. */
static int awaited(int stream, short event) {
  return errno == EAGAIN && poll(&(struct pollfd){stream, event, 0}, 1, -1) > 0;
}

static long read_input(char *data, size_t length) {
  long count;
  while ((count = read(0, data, length)) < 0)
    if (!awaited(0, POLLIN)) return -errno;
  return count;
}

static long write_stream(int stream, const char *data, size_t length) {
  for (size_t written = 0; written < length;) {
    long count = write(stream, data + written, length - written);
    if (count >= 0) written += count;
    else if (!awaited(stream, POLLOUT)) return -errno;
  }
  return 0;
}

static int add_working_folder(Bytes *request) {
  char *folder = getcwd(NULL, 0);
  if (!folder) return 0;
  add_text(request, folder);
  return add_identity(request, ".");
}

static void add_terminal(Bytes *request, int stream) {
  struct winsize size;
  if (ioctl(stream, TIOCGWINSZ, &size) == 0) add_number(request, size.ws_col);
  else add_text(request, "");
}

static void add_environment(Bytes *request) {
  for (char **variable = environ; *variable; variable++) add_text(request, *variable);
}

static int run_plain(char *program, char **arguments) {
  Bytes line = {0};
  if (server >= 0) close(server);
  add(&line, (char *[]){program, SCRIPT}, 2 * sizeof(char *));
  do add(&line, arguments, sizeof(char *));
  while (*arguments++);
  become_node((char **)line.data);
  quit_for_move();
  return INTERNAL_ERROR;
}

int main(int count, char **arguments) {
  /* As Node does: a stream that is closed reads as empty, and a closed pipe is an error rather than a signal. */
  for (int stream = 0; stream < LISTENER; stream++)
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  signal(SIGPIPE, SIG_IGN);
  char *slash = strrchr(arguments[0], '/');
  return launch(slash ? slash + 1 : arguments[0], count - 1, arguments + 1);
}

#else

#include <windows.h>

#include <aclapi.h>
#include <direct.h>
#ifdef _MSC_VER
#pragma comment(lib, "advapi32")
#endif

enum { UV_EPIPE = -4047, UV_ENOSPC = -4055, UV_EIO = -4070, LONGEST_LINE = 1 << 15, CONSOLE_CHUNK = 1 << 13 };

/* Asks MinGW to leave patterns to the command. */
int _dowildcard = 0;

static HANDLE server = INVALID_HANDLE_VALUE;
static DWORD patience = 1000 * PATIENCE_SECONDS;

static char *narrow(const wchar_t *text) {
  Bytes bytes = {0};
  int length = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
  WideCharToMultiByte(CP_UTF8, 0, text, -1, extend(&bytes, length), length, NULL, NULL);
  return bytes.data;
}

static wchar_t *wide(const char *text) {
  Bytes bytes = {0};
  int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
  MultiByteToWideChar(CP_UTF8, 0, text, -1, (wchar_t *)extend(&bytes, length * sizeof(wchar_t)), length);
  return (wchar_t *)bytes.data;
}

static HANDLE handle_of(int stream) { return GetStdHandle(STD_INPUT_HANDLE - stream); }

static int add_identity(Bytes *bytes, const char *path, BY_HANDLE_FILE_INFORMATION *file) {
  DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE handle = CreateFileW(wide(path), 0, sharing, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  if (handle == INVALID_HANDLE_VALUE) return 0;
  int is_known = GetFileInformationByHandle(handle, file);
  CloseHandle(handle);
  if (!is_known) return 0;
  add_number(bytes, file->dwVolumeSerialNumber);
  add_number(bytes, (unsigned long long)file->nFileIndexHigh << 32 | file->nFileIndexLow);
  return 1;
}

static int add_version(Bytes *bytes, const char *path) {
  BY_HANDLE_FILE_INFORMATION file;
  if (!add_identity(bytes, path, &file)) return 0;
  add_number(bytes, file.nFileSizeLow);
  add(bytes, &file.ftLastWriteTime, sizeof file.ftLastWriteTime);
  return 1;
}

/* A part of a process's token, or NULL. */
static void *token_part(HANDLE process, TOKEN_INFORMATION_CLASS part) {
  HANDLE token;
  Bytes bytes = {0};
  DWORD length = 0;
  if (!OpenProcessToken(process, TOKEN_QUERY, &token)) return NULL;
  GetTokenInformation(token, part, NULL, 0, &length);
  int is_known = GetTokenInformation(token, part, extend(&bytes, length), length, &length);
  CloseHandle(token);
  return is_known ? bytes.data : NULL;
}

static unsigned long long name_hash(PSID user) {
  Bytes name = {0};
  add_text(&name, PROTOCOL SCRIPT);
  if (!add_version(&name, BUNDLE)) quit_for_move();
  add_version(&name, NODE);
  add_text(&name, getenv("NODE_OPTIONS") ? getenv("NODE_OPTIONS") : "");
  add_text(&name, getenv("SPIRVANA_SERVER_FOLDER") ? getenv("SPIRVANA_SERVER_FOLDER") : "");
  add(&name, user, GetLengthSid(user));
  /* Each logon, and its elevated twin, has drive letters and rights of its own. */
  TOKEN_STATISTICS *logon = token_part(GetCurrentProcess(), TokenStatistics);
  if (logon) add(&name, &logon->AuthenticationId, sizeof logon->AuthenticationId);
  return hash_of(name);
}

static unsigned long long view_hash(void) {
  Bytes view = {0};
  TOKEN_MANDATORY_LABEL *integrity = token_part(GetCurrentProcess(), TokenIntegrityLevel);
  if (integrity) add(&view, integrity->Label.Sid, GetLengthSid(integrity->Label.Sid));
  return hash_of(view);
}

static void wait_without_limit(void) { patience = INFINITE; }

static int connect_to(const char *pipe, DWORD more_access) {
  DWORD access = GENERIC_READ | GENERIC_WRITE | more_access;
  DWORD flags = FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION;
  do server = CreateFileA(pipe, access, 0, NULL, OPEN_EXISTING, flags, NULL);
  while (server == INVALID_HANDLE_VALUE && GetLastError() == ERROR_PIPE_BUSY && WaitNamedPipeA(pipe, patience));
  return server != INVALID_HANDLE_VALUE;
}

/* Anyone may take a pipe's name first. */
static int is_served_by(PSID user) {
  ULONG id;
  if (!GetNamedPipeServerProcessId(server, &id)) return 0;
  TOKEN_USER *owner = token_part(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id), TokenUser);
  return owner && EqualSid(owner->User.Sid, user);
}

/* Node makes a pipe that everyone may open for reading, and has no way to change that. */
static int restrict_to(PSID user) {
  EXPLICIT_ACCESS_W entry = {GENERIC_ALL, SET_ACCESS, NO_INHERITANCE, {NULL, NO_MULTIPLE_TRUSTEE, TRUSTEE_IS_SID, TRUSTEE_IS_USER, user}};
  PACL list;
  return SetEntriesInAclW(1, &entry, NULL, &list) == ERROR_SUCCESS &&
         SetSecurityInfo(server, SE_KERNEL_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, list, NULL) == ERROR_SUCCESS;
}

/* If the Node that made the launcher has been replaced, the one on PATH will do. */
static wchar_t *node_path(void) {
  static wchar_t found[MAX_PATH];
  if (GetFileAttributesW(wide(NODE)) != INVALID_FILE_ATTRIBUTES) return wide(NODE);
  if (!_wgetenv(L"PATH") || !SearchPathW(_wgetenv(L"PATH"), L"node.exe", NULL, MAX_PATH, found, NULL)) quit_for_move();
  return found;
}

/* It inherits no handle: a build waits until every holder of its pipes has gone. */
static int start_server(const char *pipe, const char *view, PSID user) {
  static char line[LONGEST_LINE];
  wchar_t folder[MAX_PATH];
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION child;
  snprintf(line, sizeof line, "node \"%s\" server run %s %s", SCRIPT, pipe, view);
  GetWindowsDirectoryW(folder, MAX_PATH);
  DWORD flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, free = flags | CREATE_BREAKAWAY_FROM_JOB;
  if (!CreateProcessW(node_path(), wide(line), NULL, NULL, FALSE, free, NULL, folder, &startup, &child) &&
      !CreateProcessW(node_path(), wide(line), NULL, NULL, FALSE, flags, NULL, folder, &startup, &child))
    return 0;
  ULONGLONG deadline = GetTickCount64() + patience;
  while (!connect_to(pipe, READ_CONTROL | WRITE_DAC))
    if (WaitForSingleObject(child.hProcess, 5) != WAIT_TIMEOUT || GetTickCount64() > deadline) break;
  if (server != INVALID_HANDLE_VALUE && restrict_to(user)) return 1;
  TerminateProcess(child.hProcess, INTERNAL_ERROR);
  return 0;
}

static int join_server(char *view) {
  TOKEN_USER *own = token_part(GetCurrentProcess(), TokenUser);
  char pipe[64];
  if (!own) return 0;
  snprintf(pipe, sizeof pipe, "\\\\.\\pipe\\spirvana-%016llx", name_hash(own->User.Sid));
  if (!connect_to(pipe, 0)) {
    if (GetLastError() != ERROR_FILE_NOT_FOUND) return 0;
    /* Of the callers that find no process, the one that gets the lock starts it. */
    HANDLE lock = CreateMutexA(NULL, FALSE, strrchr(pipe, '\\') + 1);
    if (!lock || WaitForSingleObject(lock, patience) == WAIT_TIMEOUT) return 0;
    int is_connected = connect_to(pipe, 0) || start_server(pipe, view, own->User.Sid);
    ReleaseMutex(lock);
    if (!is_connected) return 0;
  }
  return is_served_by(own->User.Sid);
}

/* Waits for a transfer that `was_done` at once or is under way. */
static long completed(OVERLAPPED *transfer, BOOL was_done) {
  DWORD count;
  if (!was_done && GetLastError() != ERROR_IO_PENDING) return 0;
  if (!was_done && WaitForSingleObject(server, patience) != WAIT_OBJECT_0) CancelIo(server);
  return GetOverlappedResult(server, transfer, &count, TRUE) ? (long)count : 0;
}

static long transmit(const char *data, size_t length) {
  OVERLAPPED transfer = {0};
  return completed(&transfer, WriteFile(server, data, (DWORD)length, NULL, &transfer));
}

static long receive(char *data, size_t length) {
  OVERLAPPED transfer = {0};
  return completed(&transfer, ReadFile(server, data, (DWORD)length, NULL, &transfer));
}

static long read_input(char *data, size_t length) {
  DWORD count;
  if (ReadFile(handle_of(0), data, (DWORD)length, &count, NULL)) return (long)count;
  return GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_INVALID_HANDLE ? 0 : UV_EIO;
}

static long write_console(HANDLE console, const char *data, size_t length) {
  Bytes text = {0};
  wchar_t *characters = (wchar_t *)extend(&text, length * sizeof(wchar_t));
  DWORD left = MultiByteToWideChar(CP_UTF8, 0, data, (int)length, characters, (int)length), count;
  for (; left > 0; left -= count, characters += count)
    if (!WriteConsoleW(console, characters, left < CONSOLE_CHUNK ? left : CONSOLE_CHUNK, &count, NULL)) break;
  free(text.data);
  return left > 0 ? UV_EIO : 0;
}

static long write_stream(int stream, const char *data, size_t length) {
  HANDLE handle = handle_of(stream);
  DWORD mode, count;
  if (GetConsoleMode(handle, &mode)) {
    SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    return write_console(handle, data, length);
  }
  for (size_t written = 0; written < length; written += count) {
    if (WriteFile(handle, data + written, (DWORD)(length - written), &count, NULL)) continue;
    DWORD error = GetLastError();
    return error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE ? UV_EPIPE : error == ERROR_DISK_FULL ? UV_ENOSPC : UV_EIO;
  }
  return 0;
}

static int add_working_folder(Bytes *request) {
  BY_HANDLE_FILE_INFORMATION file;
  wchar_t *folder = _wgetcwd(NULL, 0);
  if (!folder) return 0;
  add_text(request, narrow(folder));
  return add_identity(request, ".", &file);
}

static void add_terminal(Bytes *request, int stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen;
  if (GetConsoleScreenBufferInfo(handle_of(stream), &screen)) add_number(request, screen.dwSize.X);
  else add_text(request, "");
}

static void add_environment(Bytes *request) {
  for (wchar_t *variable = GetEnvironmentStringsW(); *variable; variable += wcslen(variable) + 1)
    add_text(request, narrow(variable));
}

/* Ctrl-C reaches the child too, which decides what becomes of it. */
static BOOL WINAPI leave_to_child(DWORD event) { return event == CTRL_C_EVENT; }

/* The arguments go on as they were typed, because Windows has no one way to quote them. */
static int run_plain(char *program, char **arguments) {
  static char line[4 * LONGEST_LINE];
  STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
  PROCESS_INFORMATION child;
  DWORD status = INTERNAL_ERROR;
  (void)arguments;
  if (server != INVALID_HANDLE_VALUE) CloseHandle(server);
  const char *rest = narrow(GetCommandLineW());
  for (int is_quoted = 0; *rest && (is_quoted || (*rest != ' ' && *rest != '\t')); rest++) is_quoted ^= *rest == '"';
  snprintf(line, sizeof line, "\"%s\" \"%s\"%s", program, SCRIPT, rest);
  startup.hStdInput = handle_of(0);
  startup.hStdOutput = handle_of(1);
  startup.hStdError = handle_of(2);
  SetConsoleCtrlHandler(leave_to_child, TRUE);
  if (!CreateProcessW(node_path(), wide(line), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
    quit("Node cannot be started");
  /* Whoever kills the launcher means the command. */
  HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, child.hProcess);
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return (int)status;
}

int wmain(int count, wchar_t **given) {
  Bytes list = {0};
  char **arguments = (char **)extend(&list, count * sizeof(char *));
  for (int at = 0; at < count; at++) arguments[at] = narrow(given[at]);
  /* The file's own name, since a caller may spell it in any case. */
  static wchar_t path[LONGEST_LINE];
  GetModuleFileNameW(NULL, path, LONGEST_LINE);
  return launch(narrow(_wcslwr(wcsrchr(path, L'\\') + 1)), count - 1, arguments + 1);
}

#endif
