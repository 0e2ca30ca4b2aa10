# The same image as lib/examples/hello.c. The test example.hello compares its image with this
# golden.
size: [320, 80]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: "Hello, quadproof", size: 32, at: [160, 40], anchor: center, color: "#002060"}
