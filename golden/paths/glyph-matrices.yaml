# A matrix and a color for each glyph: a wave, a shear written out in rows, a mirror, and glyphs
# that rotate out of their plane in the world.
size: [420, 200]
background: "#ffffff"
fonts: {sans: DejaVuSans-Bold.ttf}
camera: {eye: [0, 1, 6], fov: 40}
draw:
  - text: rippling letters
    size: 28
    at: [12, 44]
    glyphs:
      - {color: "#c01020", matrix: {rotate: -12}}
      - {color: "#d08000", matrix: {translate: [0, -7]}}
      - {color: "#108030", matrix: {rotate: 12, translate: [0, -4]}}
      - {color: "#1040c0", matrix: {scale: 0.8, translate: [0, 4]}}
  - at: [290, 36]
    size: 28
    sequence:
      - {text: shear, glyphs: [{matrix: [[1, -0.4, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]}]}
      - {text: shear, color: "#00000050", glyphs: [{matrix: {scale: [1, -1, 1], translate: [0, 3]}}]}
  - text: FOLDED
    size: 48
    mode: curves
    scale: 0.025
    plane: {translate: [-2.9, -1.1, 0]}
    glyphs:
      - {color: "#305070", matrix: {rotate: [0, 40, 0]}}
      - {color: "#70a0d0", matrix: {rotate: [0, -40, 0], translate: [0, 0, -24]}}
