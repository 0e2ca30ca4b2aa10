// An SDL2 program that sleeps between frames.
#include "pattern.h"

#include <SDL.h>

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO | SDL_INIT_TIMER);
    SDL_Window *window = SDL_CreateWindow("capture", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window))
        return 1;
    for (int frame_number = 1; !SDL_QuitRequested(); frame_number++) {
        draw_pattern(frame_number, SDL_GetTicks() / 1000.0);
        SDL_GL_SwapWindow(window);
        SDL_Delay(5);
    }
}
