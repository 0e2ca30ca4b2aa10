# The text's color tints white letters, multiplies white letters with a black outline,
# and gives colored glyphs only its alpha. The second font is XML.
size: [330, 150]
background: "#7090b0"
fonts: {outlined: fonts/outlined.fnt, icons: fonts/icons.fnt}
draw:
  - {text: WHITE, size: 24, at: [10, 34], color: "#fff"}
  - {text: GREEN, size: 24, at: [116, 34], color: "#60ff40"}
  - {text: OWN SIZE, at: [230, 34], color: "#ff4"}
  - {text: "LIVES ♥♥ 1250", font: icons, size: 24, at: [10, 70], color: "#fff"}
  - {text: "LIVES ♥♥ 1250", font: icons, size: 24, at: [10, 104], color: "#002060"}
  - {text: "LIVES ♥♥ 1250", font: icons, scale: 3, at: [10, 138], color: "#ffffff80"}
