#include "worker/protocol.h"

#include "support/memory.h"
#include "support/subprocess.h"

bool bench_send_text(int socket, const bench_buffer *text)
{
    return qh_socket_send_bytes(socket, &text->length, sizeof text->length) &&
           qh_socket_send_bytes(socket, text->bytes, text->length);
}

bool bench_receive_text(int socket, bench_buffer *text)
{
    if (!qh_socket_receive_bytes(socket, &text->length, sizeof text->length))
        return false;
    text->capacity = text->length + 1;
    text->bytes = qh_realloc(text->bytes, text->capacity, 1);
    text->bytes[text->length] = '\0';
    return qh_socket_receive_bytes(socket, text->bytes, text->length);
}

// These macros evaluate to false if the transfer fails.
#define SEND_ARRAY(socket, array)                                                                  \
    (qh_socket_send_bytes(socket, &(array)->count, sizeof(size_t)) &&                              \
     qh_socket_send_bytes(socket, (array)->items, (array)->count * sizeof *(array)->items))
#define RECEIVE_ARRAY(socket, array)                                                               \
    (qh_socket_receive_bytes(socket, &(array)->count, sizeof(size_t)) &&                           \
     ((array)->capacity = (array)->count + 1,                                                      \
      (array)->items = qh_realloc((array)->items, (array)->capacity, sizeof *(array)->items),      \
      qh_socket_receive_bytes(socket, (array)->items, (array)->count * sizeof *(array)->items)))

bool bench_send_frame(int socket, const bench_frame *frame)
{
    return qh_socket_send_bytes(socket, &frame->params, sizeof frame->params) &&
           SEND_ARRAY(socket, frame) && SEND_ARRAY(socket, &frame->spans) &&
           SEND_ARRAY(socket, &frame->boxes) && bench_send_text(socket, &frame->text);
}

bool bench_receive_frame(int socket, bench_frame *frame)
{
    return qh_socket_receive_bytes(socket, &frame->params, sizeof frame->params) &&
           RECEIVE_ARRAY(socket, frame) && RECEIVE_ARRAY(socket, &frame->spans) &&
           RECEIVE_ARRAY(socket, &frame->boxes) && bench_receive_text(socket, &frame->text);
}
