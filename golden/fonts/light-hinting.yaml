# Hinted pixels vary with FreeType's version, so this has no golden. It has to equal the reference
# renderer, which hints for itself, and to differ from the same text unhinted.
size: [220, 50]
background: "#ffffff"
fonts: {sans: {file: DejaVuSans.ttf, hinting: light}}
differs_from: unhinted.yaml
draw:
  - {text: &text The EFFECT of hinting, size: 13, at: [8, 18]}
  - {text: *text, size: 17, at: [8.5, 40]}
