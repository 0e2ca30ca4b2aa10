# COLRv0: glyphs of colored layers. They are sharp at any size, untinted by the text's color,
# faded by its alpha, and rotated, magnified, outlined and shadowed as a whole.
#
# layers.ttf is our own, put together with fontTools' FontBuilder; `ttx` turns it into XML and back.
# A is a red, a white and a blue disc, and has no outline of its own. B is a blue square under an
# amber one of half alpha. C is a triangle with no layers, which takes the text's color.
size: [400, 150]
background: "#f0f0f0"
fonts: {text: [layers.ttf, DejaVuSans.ttf]}
counters: {missing: 0}
draw:
  - {text: "In a line: ABC", size: 16, at: [10.25, 26], color: "#008040"}
  - {text: ABC, size: 48, at: [6, 84], color: "#008040"}
  - {text: ABC, size: 32, at: [170, 40], color: "#00804060"}
  - {text: AB, size: 32, at: [205, 85], anchor: center, rotate: -20}
  - {text: A, size: 12, at: [280, 120], scale: 10, mode: curves}
  - {text: AB, size: 36, at: [10, 134], outline: {color: "#000", width: 2}}
  - {text: AB, size: 36, at: [100, 134], shadow: {color: "#00000080", offset: [3, 3]}}
