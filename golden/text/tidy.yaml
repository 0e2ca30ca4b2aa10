# untidy.yaml must produce the same image as this scene.
size: [120, 100]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: "a\uFFFDb", at: [8, 20]}
  - {text: "a\uFFFD", at: [68, 20]}
  - {text: abcd, at: [8, 44]}
  - {text: Hill, size: 13, at: [48, 68]}
  - {text: Hill, size: 13, at: [48, 90]}
