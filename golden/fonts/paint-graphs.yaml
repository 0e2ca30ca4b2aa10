# COLRv1. The first row has gradients (A to G: linear, radial and sweep, with each extend mode) and
# transforms of a red bar (H to L). The second has the text's color in a solid paint (M), in a
# gradient (N) and in a COLRv0 layer (T); clip boxes (O, P); and variable paints (Q, R) at three
# positions. The next two have the 28 composite modes in the order of their numbers.
#
# graphs.ttf is our own, put together with fontTools' FontBuilder and colorLib; `ttx` turns it into
# XML and back. Its one axis, "UP", moves and fades the bar of Q, and moves a color stop of R. X has
# a cycle, Y is unbounded, and Z expands to 12^8 paints, so these three are missing.
size: [460, 280]
background: "#ffffff"
fonts:
  graphs: graphs.ttf
  half: {file: graphs.ttf, axes: {UP: 50}}
  full: {file: graphs.ttf, axes: {UP: 100}}
counters: {missing: 3}
draw:
  - {text: ABCDEFGHIJKL, font: graphs, size: 37, at: [8, 38]}
  - {text: MNTOPQR, font: graphs, size: 32, at: [8, 76], color: "#008040"}
  - {text: QR, font: half, size: 32, at: [232, 76]}
  - {text: QR, font: full, size: 32, at: [296, 76]}
  - {text: MNT, font: graphs, size: 32, at: [360, 76], color: "#8000c080"}
  - {text: "àáâãäåæçèéêëìí\nîïðñòóôõö÷øùúû", font: graphs, size: 32, at: [8, 114]}
  - {text: D, font: graphs, size: 14, at: [8, 270], scale: 10, mode: sdf}
  - {text: FG, font: graphs, size: 48, at: [180, 215], anchor: center, rotate: -20, mode: curves}
  - {text: PD, font: graphs, size: 40, at: [250, 205], outline: {color: "#000", width: 2}}
  - {text: MF, font: graphs, size: 40, at: [350, 205], shadow: {color: "#00000080", offset: [3, 3]}}
  - {text: XYZ, font: graphs, size: 40, at: [250, 265]}
