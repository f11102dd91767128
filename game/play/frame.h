// One frame of the game; app_frame is its way in.
#pragma once

typedef struct app app;

// Gives the frames that have flipped to the meter and the CSV file.
void frame_take_records(app *game);
