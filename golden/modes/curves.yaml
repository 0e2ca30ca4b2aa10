# Outlines are evaluated in the shader: the cubic curves of a CFF font, and Inter, whose contours
# overlap. No seam may show inside a stroke, even in a translucent color or from a distance field.
size: [580, 250]
background: "#ffffff"
fonts:
  cff: NotoSerifCJK-Regular.ttc
  inter: {file: Inter.var.ttf, axes: {wght: 700}}
draw:
  - {text: "永あg&", font: cff, size: 16, scale: 8, at: [10, 122], mode: curves}
  - {text: "細い線も\n消えない。\nHairlines stay.", font: cff, size: 14, at: [450, 60], rotate: -8, mode: curves}
  - {text: "A4#tfK", font: inter, size: 12, scale: 8, at: [10, 232], mode: curves, color: "#1040c0a0"}
  - {text: "A4#", font: inter, size: 12, scale: 8, at: [360, 232], mode: sdf, color: "#c01020a0"}
