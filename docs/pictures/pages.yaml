# The text behind the images of atlas pages. docs/atlas.md has the command that makes them.
size: [620, 130]
background: "#000"
fonts: {sans: DejaVuSans.ttf, serif: DejaVuSerif.ttf}
atlas: {size: 256, pages: 1, cell: 28}
frames:
  - - {text: Pack my box with five dozen liquor jugs, size: 14, at: [4, 20], color: "#fff"}
    - {text: Sphinx of black quartz, font: serif, size: 26, at: [4, 60], color: "#fff"}
    - {text: "0123456789 +-*/=%", size: 20, at: [4, 100], color: "#fff"}
  - - {text: HOW VEXINGLY QUICK DAFT ZEBRAS JUMP, size: 18, at: [4, 20], color: "#fff"}
    - {text: judge my vow!, font: serif, size: 26, at: [4, 60], color: "#fff"}
    - {text: Pack my box with five dozen liquor jugs, size: 14, at: [4, 100], color: "#fff"}
  - - {text: Waltz nymph for quick jigs vex Bud, font: serif, size: 22, at: [4, 30], color: "#fff"}
    - {text: "Grüße, Ωμέγα, Привет", size: 16, at: [4, 60], color: "#fff"}
    - {text: Pack my box with five dozen liquor jugs, size: 14, at: [4, 100], color: "#fff"}
