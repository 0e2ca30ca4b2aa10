# The antialiased edge of solid text hides nothing, so a label behind it shows no pale fringe. The
# lower label lies in a plane that passes through the solid text.
size: [300, 200]
background: "#ffffff"
fonts: {sans: DejaVuSans-Bold.ttf}
camera: {eye: [0, 0, 10], target: [0, 0, 0], fov: 60}
draw:
  - {text: SOS, size: 64, at: [0, 1.5, 0], anchor: baseline, billboard: true, scale: 0.06, mode: solid,
     color: "#c02020"}
  - {text: a label behind it, size: 20, at: [0, 4, -4], anchor: center, color: "#4060a0",
     box: {color: "#102040", padding: 12}}
  - {text: SOS, size: 64, at: [0, -4, 0], anchor: baseline, billboard: true, scale: 0.06, mode: solid,
     color: "#c02020"}
  - {text: a plane through it, size: 20, at: [0, 0, 0], anchor: center, scale: 0.06, color: "#4060a0",
     box: {color: "#102040", padding: 12}, plane: {rotate: [0, 20, 0], translate: [0, -2.6, -0.7]}}
