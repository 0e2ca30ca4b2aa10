# The same image as lib/examples/texture.c. The test example.texture compares its images with this
# golden.
size: [320, 120]
background: "#336699"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: Text as a texture, size: 32, at: [160, 60], anchor: center, color: "#fff"}
  - {text: drawn once, size: 40, at: [160, 60], anchor: center, rotate: -12, color: "#ffc800a0"}
