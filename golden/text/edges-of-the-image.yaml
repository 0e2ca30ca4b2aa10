# Text and boxes that cross each edge are cut there, and what lies far outside draws nothing.
size: [201, 99]
background: "#101018"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: left edge, at: [-14.25, 54], <<: &label {size: 18, color: "#ffffff"}}
  - {<<: *label, text: right edge, at: [130, 54], box: {color: "#1d7f8c", padding: 2}}
  - {<<: *label, text: Top edge, at: [50, 7]}
  - {<<: *label, text: Bottom edge, at: [10, 104], color: "#ff9010"}
  - {<<: *label, text: corner, at: [160, 70], rotate: 35, scale: 1.3}
  - {<<: *label, text: far away, at: [-1000000, 50]}
