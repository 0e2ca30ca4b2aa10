// A GLFW program that knows nothing of quadproof. Each argument switches on one behavior.
#define GL_GLEXT_PROTOTYPES
#include "pattern.h"

#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

static char **arguments;

static bool has_argument(const char *name)
{
    for (char **argument = arguments; *argument; argument++)
        if (strcmp(*argument, name) == 0)
            return true;
    return false;
}

static GLFWwindow *create_window(void)
{
    if (has_argument("egl"))
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
    if (has_argument("es")) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
    }
    if (has_argument("core")) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    }
    glfwWindowHint(GLFW_SAMPLES, has_argument("multisample") ? 4 : 0);
    glfwWindowHint(GLFW_DOUBLEBUFFER, !has_argument("single-buffer"));
    glfwWindowHint(GLFW_VISIBLE, !has_argument("hidden"));
    return glfwCreateWindow(WIDTH, HEIGHT, "capture", nullptr, nullptr);
}

static void disturb_read_state(void)
{
    GLuint framebuffer = 0, buffer = 0;
    glReadBuffer(GL_NONE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    glPixelStorei(GL_PACK_ROW_LENGTH, 100);
    glPixelStorei(GL_PACK_SKIP_ROWS, 3);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 5);
    glPixelStorei(GL_PACK_INVERT_MESA, 1);
    glPixelTransferf(GL_BLUE_SCALE, 0.5f);
    glScissor(0, 0, 1, 1);
    glEnable(GL_SCISSOR_TEST);
    glColorMask(false, false, false, false);
}

static void restore_draw_state(void)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glColorMask(true, true, true, true);
}

static double get_time_s(void)
{
    if (has_argument("clock"))
        return (double)clock() / CLOCKS_PER_SEC;
    if (!has_argument("gettimeofday"))
        return glfwGetTime();
    struct timeval now;
    gettimeofday(&now, nullptr);
    return (double)(now.tv_sec % 60) + (double)now.tv_usec / 1e6;
}

// Each of these behaviors lasts until the program's clock has advanced by 40 ms.
static void limit_frame_rate(void)
{
    const double deadline_s = get_time_s() + 0.0399;
    while (has_argument("spin") && get_time_s() < deadline_s) {
    }
    while (has_argument("sleep") && get_time_s() < deadline_s)
        usleep(1000);
    while (has_argument("wait-events") && get_time_s() < deadline_s)
        glfwWaitEventsTimeout(deadline_s - get_time_s());
    while (has_argument("timer") && get_time_s() < deadline_s) {
        const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
        timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 40'000'000}, nullptr);
        if (read(timer, &(uint64_t){}, sizeof(uint64_t)) < 0)
            abort();
        close(timer);
    }
    if (has_argument("wait-until")) {
        sem_t semaphore;
        sem_init(&semaphore, 0, 0);
        struct timespec deadline;
        clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_nsec += 40'000'000;
        sem_timedwait(&semaphore, &deadline);
    }
}

static int poll_clock(void *)
{
    while (time(nullptr) > 0)
        usleep(500);
    return 0;
}

int main(int, char **argv)
{
    arguments = argv + 1;
    // The program links no EGL, so a probe for it must fail under capture too.
    if (dlsym(RTLD_DEFAULT, "eglSwapBuffers"))
        return EXIT_FAILURE;
    GLFWwindow *window = glfwInit() ? create_window() : nullptr;
    if (!window)
        return EXIT_FAILURE;
    glfwMakeContextCurrent(window);
    printf("started at %lld\n", (long long)time(nullptr));
    if (has_argument("thread"))
        thrd_create(&(thrd_t){}, poll_clock, nullptr);
    for (int frame_number = 1;; frame_number++) {
        if (frame_number == 3 && has_argument("exit"))
            _exit(EXIT_SUCCESS);
        if (frame_number == 3 && has_argument("crash"))
            raise(SIGABRT);
        if (has_argument("random-sleep"))
            usleep(20'000 + (useconds_t)(getpid() * frame_number % 1000));
        limit_frame_rate();
        restore_draw_state();
        draw_pattern(frame_number, get_time_s());
        if (has_argument("read-state"))
            disturb_read_state();
        if (has_argument("flush"))
            glFlush();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}
