# Text rotates clockwise and grows about its position, with its box. Scaling magnifies the texels.
size: [420, 240]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: "     0 degrees", size: 13, at: [118, 120], anchor: left, rotate: 0}
  - {text: "     45 degrees", size: 13, at: [118, 120], anchor: left, rotate: 45}
  - {text: "     90 degrees", size: 13, at: [118, 120], anchor: left, rotate: 90}
  - {text: "     135 degrees", size: 13, at: [118, 120], anchor: left, rotate: 135}
  - {text: "     180 degrees", size: 13, at: [118, 120], anchor: left, rotate: 180}
  - {text: "     225 degrees", size: 13, at: [118, 120], anchor: left, rotate: 225}
  - {text: "     270 degrees", size: 13, at: [118, 120], anchor: left, rotate: 270}
  - {text: "     315 degrees", size: 13, at: [118, 120], anchor: left, rotate: 315}
  - {text: half size, size: 20, at: [250, 24], scale: 0.5}
  - {text: one and a half, size: 14, at: [250.5, 54], scale: 1.5}
  - {text: four, size: 14, at: [250, 112], scale: 4, color: "#104090"}
  - {text: boxed, size: 16, at: [326, 180], anchor: center, rotate: -20, scale: 2,
     color: "#ffffff", box: {color: "#b01030c0", padding: 4}}
