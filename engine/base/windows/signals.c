#include "engine/base/signals.h"

#include "engine/base/windows/win32.h"

#include <stdatomic.h>

static atomic_bool interrupted;

// It has a thread of its own. FALSE lets Windows end the process.
static BOOL WINAPI note_interrupt(DWORD event) {
    bool again = atomic_exchange(&interrupted, true);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE); // a closed console ends the process when this returns, or after 5 s
    }
    return !again;
}

void hr_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool hr_interrupted(void) {
    return atomic_load(&interrupted);
}

void hr_watch_stops(void) {
}

void hr_unwatch_stops(void) {
}

int hr_stop_count(void) {
    return 0;
}
