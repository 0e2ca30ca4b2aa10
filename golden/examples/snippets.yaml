# The image of the C snippets in docs/library.md and docs/baked-fonts.md; see
# tests/manual/snippets.c.
size: [320, 80]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: Hello, size: 24, at: [10, 40]}
  - rect: {at: [100, 32], size: [8, 8], color: "#000"}
  - rect: {at: [109, 32], size: [8, 8], color: "#000"}
  - rect: {at: [122, 32], size: [8, 8], color: "#000"}
