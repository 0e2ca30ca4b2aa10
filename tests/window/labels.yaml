# The first frame of lib/examples/labels.c.
size: [640, 400]
background: "#202830"
fonts: {sans: DejaVuSans.ttf}
camera: {eye: [0, 3.1, 8], target: [0, 0, 0], fov: 40}
draw:
  - cube: {at: [-2.5, 0, 0.7], size: 1.4, color: "#e07050"}
  - cube: {at: [0.4, 0, 2], size: 1.4, color: "#60b070"}
  - cube: {at: [1.3, 0, -1.8], size: 1.4, color: "#5090e0"}
  - {text: Copper, at: [-2.5, 1, 0.7],
     <<: &label {size: 20, anchor: bottom, color: "#fff", box: {color: "#000000a0", padding: 4}}}
  - {<<: *label, text: Ελαιώνας, at: [0.4, 1, 2]}
  - {<<: *label, text: Лазурь, at: [1.3, 1, -1.8]}
  - {<<: *label, text: This label is partly behind a cube, at: [0.4, -0.7, 0]}
  - {text: Escape closes the window, size: 14, at: [10, 20], color: "#fff"}
