/// libquadproof converts text to a draw list. Nothing here needs GL; <quadproof/gl.h> draws
/// the list.
///
/// Rules that hold for every function:
/// - A context, and every object created from it, is used by one thread at a time. Separate
///   contexts share nothing.
/// - A descriptor is read only during the call. A field left zero selects its default.
/// - After a failure qp_context_error() gives the cause, `*out` is NULL, and every object is still
///   usable. Any function that returns a status may return QP_ERR_NO_MEMORY.
/// - Every `_destroy` accepts NULL.
#ifndef QUADPROOF_QUADPROOF_H
#define QUADPROOF_QUADPROOF_H

#include <quadproof/atlas.h>
#include <quadproof/canvas.h>
#include <quadproof/caret.h>
#include <quadproof/context.h>
#include <quadproof/draw_list.h>
#include <quadproof/font.h>
#include <quadproof/label.h>
#include <quadproof/layout.h>
#include <quadproof/sequence.h>
#include <quadproof/style.h>

#endif
