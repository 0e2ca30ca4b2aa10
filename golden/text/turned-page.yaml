# The CPU compositor draws each of these ranges of rotated glyphs as one image. The lines of the
# second are so close that some pixels have three glyphs, and both run out of the view.
size: [401, 263]
background: "#f4ecd8"
fonts: {serif: DejaVuSerif.ttf}
draw:
  - text: &passage >
      A mosaic is set face down, on paper, in a warm workshop, and is carried to the wall in a
      single piece. The setter could climb the ladder with one stone at a time, and the picture
      would be the same, but the ladder is long and the stones are many. Only a stone that is
      larger than the rest, or that must lie across two others, goes up by itself, in a pocket,
      after the glue has dried. Nobody who looks at the wall can say which those were.
    size: 12
    width: 200
    at: [25, -6]
    rotate: 11
    color: "#20508c"
  - text: *passage
    size: 11
    width: 190
    line_spacing: 0.7
    at: [195, 110]
    rotate: -24
    scale: 1.25
    color: "#8c3018"
