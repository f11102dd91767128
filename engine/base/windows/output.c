#include "engine/base/internal/port.h"
#include "engine/base/windows/win32.h"

#include <errno.h>
#include <io.h>

// A virus scanner or an indexer opens a new file for a moment, and nothing can replace it
// meanwhile.
enum { MOVE_TRIES = 20, MOVE_PAUSE_MS = 25 };

// Unlike FILE_FLAG_DELETE_ON_CLOSE, this can be taken back.
static bool delete_on_close(HANDLE handle, bool wanted) {
    FILE_DISPOSITION_INFO disposition = {wanted};
    return SetFileInformationByHandle(handle, FileDispositionInfo, &disposition,
                                      sizeof disposition);
}

bool hr_open_temporary(hr_output *output) {
    if (_access(output->path, W_OK) != 0 && errno == EACCES) {
        return false;
    }
    HANDLE handle = hr_open_handle(output->temporary, GENERIC_WRITE | DELETE, CREATE_NEW);
    if (handle) {
        delete_on_close(handle, true);
    }
    output->file = hr_stream_of(handle, "wb");
    return output->file != NULL;
}

bool hr_put_in_place(hr_output *output) {
    HANDLE handle = hr_handle_of(output->file);
    if (!FlushFileBuffers(handle)) {
        return hr_fail_as_errno();
    }
    delete_on_close(handle, false);
    fclose(output->file);
    output->file = NULL;
    for (int tries = 1; !MoveFileExA(output->temporary, output->path,
                                     MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         tries++) {
        hr_fail_as_errno();
        if (tries == MOVE_TRIES || (errno != EACCES && errno != EBUSY)) {
            return false;
        }
        Sleep(MOVE_PAUSE_MS);
    }
    return true;
}
