// A GLUT program that a timer animates. With any argument, it is single-buffered.
#include "pattern.h"

#include <GL/glut.h>

static bool is_single_buffered;

static void request_frame(int)
{
    glutPostRedisplay();
}

static void draw_frame(void)
{
    static int frame_number;
    draw_pattern(++frame_number, glutGet(GLUT_ELAPSED_TIME) / 1000.0);
    glutTimerFunc(10, request_frame, 0);
    if (is_single_buffered) {
        glFlush();
        glFinish();
    } else {
        glutSwapBuffers();
    }
}

int main(int argc, char **argv)
{
    is_single_buffered = argc > 1;
    glutInit(&argc, argv);
    glutInitDisplayMode(is_single_buffered ? GLUT_SINGLE : GLUT_DOUBLE);
    glutInitWindowSize(WIDTH, HEIGHT);
    glutCreateWindow("capture");
    glutDisplayFunc(draw_frame);
    glutMainLoop();
}
