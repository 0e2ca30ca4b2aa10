# Solid text is lit and writes depth. The red cube cuts into the extruded word, which hides part of
# the cube and of the label behind it. One word is flat, and one is seen from its back.
size: [520, 280]
background: "#e8ecf0"
fonts: {sans: DejaVuSans-Bold.ttf, inter: {file: Inter.var.ttf, axes: {wght: 800}}}
camera: {eye: [3, 3.5, 10], target: [0, 0.3, 0], fov: 35}
light: [-1, 2, 3]
draw:
  - cube: {at: [-1, 1.2, -3], size: 2, color: "#80a0e0"}
  - cube: {at: [2.45, 0.1, 0], size: 0.9, color: "#e06050"}
  - {text: Solid, size: 48, scale: 0.05, anchor: baseline, mode: solid, depth: 14, color: "#f0b040", plane: {}}
  - {text: a label behind the letters, at: [-2, 0.2, -1.5], anchor: center, color: "#fff", box: {color: "#000", padding: 2}}
  - {text: flat, size: 48, scale: 0.03, mode: solid, color: "#408050", plane: {rotate: [-90, 0, 0], translate: [-3, 0, 3]}}
  - {text: A4, font: inter, size: 48, scale: 0.03, mode: solid, depth: 10, color: "#b080e0",
     plane: {rotate: [0, 170, 0], translate: [3.6, -0.3, 2.6]}}
