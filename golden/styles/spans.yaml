# Font, size and color by span. A change of color keeps the kerning of the row above it, a larger
# span makes its line taller, and a span with no alpha leaves a gap.
size: [380, 170]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf, bold: DejaVuSans-Bold.ttf, mono: DejaVuSansMono.ttf}
draw:
  - {text: AVATAR, size: 26, at: [10, 30]}
  - text: [A, {text: V, color: "#c01020"}, A, {text: T, color: "#108030"}, A, {text: R, color: "#1040c080"}]
    size: 26
    at: [10, 58]
  - {text: [one, {text: " hidden ", color: "#00000000"}, two], at: [160, 58]}
  - text:
      - "A paragraph with "
      - {text: bold words that run over the end of the line, font: bold}
      - ", a "
      - {text: large, size: 30, color: "#1040c0"}
      - " one, and "
      - {text: "code()", font: mono, size: 14, color: "#c01020"}
      - " in a third font."
    width: 360
    at: [10, 96]
