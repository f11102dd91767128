// The process and its standard streams. The program that Explorer starts has no console.
#include "engine/base/system.h"

#include "engine/base/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <stdlib.h>

static UINT code_page_before; // the console outlives the program
static bool has_standard_error = true;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(code_page_before);
}

static bool is_open(FILE *stream) {
    return _fileno(stream) >= 0 && GetFileType(hr_handle_of(stream)) != FILE_TYPE_UNKNOWN;
}

// What was not redirected goes to the console of the parent, if that has one. Returns whether the
// stream leads anywhere.
static bool prepare_stream(FILE *stream) {
    bool open = is_open(stream);
    if (!open) {
        AttachConsole(ATTACH_PARENT_PROCESS);
        open = GetConsoleOutputCP() != 0;
        freopen(open ? "CONOUT$" : "NUL", "w+", stream);
        setvbuf(stream, NULL, _IONBF, 0);
    }
    _setmode(_fileno(stream), _O_BINARY);
    DWORD mode = 0;
    if (GetConsoleMode(hr_handle_of(stream), &mode)) {
        SetConsoleMode(hr_handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    return open;
}

void hr_prepare_process(void) {
    prepare_stream(stdout);
    has_standard_error = prepare_stream(stderr);
    code_page_before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    // Waits end on a tick of 1 ms rather than 15.6, and Windows 11 is to keep that, and the fast
    // cores, when the window is not in front.
    timeBeginPeriod(1);
    PROCESS_POWER_THROTTLING_STATE throttling = {
        .Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        .ControlMask = PROCESS_POWER_THROTTLING_VALID_FLAGS};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &throttling,
                          sizeof throttling);
}

void hr_report_failure(const char *program, const char *message) {
    if (has_standard_error) {
        fprintf(stderr, "%s: %s\n", program, message);
    } else {
        MessageBoxA(NULL, message, program, MB_ICONERROR);
    }
}

int hr_process_id(void) {
    return (int)GetCurrentProcessId();
}

bool hr_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(hr_handle_of(stream), &mode);
}

// No library complains there on Windows.
int hr_silence_stderr(void) {
    return -1;
}

void hr_restore_stderr(int saved) {
    (void)saved;
}
