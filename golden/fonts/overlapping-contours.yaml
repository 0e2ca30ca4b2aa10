# Overlapping contours are one shape, so an edge that they share is no darker than any other. A is
# two rectangles side by side, B is one rectangle twice, and both must look like E, which is that
# rectangle once. C is two discs, and D is a cross on a bar. The rows are `bitmap`, `curves`, `lod`
# and an outline.
#
# overlaps.ttf is our own, put together with fontTools' FontBuilder; `ttx` turns it into XML and
# back. Its only character map is Mac Roman, in which "Ä" also has the glyph of E, and its ascent
# and descent are 0.
size: [140, 116]
background: "#ffffff"
fonts: {overlaps: overlaps.ttf}
counters: {missing: 0}
draw:
  - {text: ABECDÄ, size: 20.5, at: [6, 24]}
  - {text: ABECDÄ, size: 20.5, at: [6, 52], mode: curves}
  - {text: ABECDÄ, size: 20.5, at: [6, 80], mode: lod}
  - {text: ABECDÄ, size: 20.5, at: [6, 108], color: "#fff", outline: {color: "#000", width: 1}}
