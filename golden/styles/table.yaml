# Cells that stand side by side share a run bitmap on a software driver, and each keeps its own
# color: also where an italic leans into the next cell, and where a row runs out of the image.
size: [330, 110]
background: "#101826"
fonts: {sans: DejaVuSans.ttf, italic: DejaVuSerif-Italic.ttf}
draw:
  - {text: fuel, size: 14, at: [10, 24], color: "#9fb4d0"}
  - {text: 82%, size: 14, at: [70.25, 24], color: "#60e080"}
  - {text: heat, size: 14, at: [130.5, 24], color: "#9fb4d0"}
  - {text: "417", size: 14, at: [190.75, 24], color: "#ffb030"}
  - {text: hull, size: 14, at: [250, 24], color: "#9fb4d0"}
  - {text: breached, size: 14, at: [290, 24], color: "#ff5050"}
  - {text: off, font: italic, size: 30, at: [10, 64], color: "#ff5050"}
  - {text: just, font: italic, size: 30, at: [53, 64], color: "#50b0ff"}
  - {text: if, font: italic, size: 30, at: [125, 64], color: "#ffffff"}
  - {text: fit, font: italic, size: 30, at: [148, 64], color: "#60e080"}
  - {text: starts outside, size: 14, at: [-22, 96], color: "#e0a0ff"}
  - {text: then, size: 14, at: [84, 96], color: "#ffffff"}
  - {text: the same colour, size: 14, at: [120, 96], color: "#ffffff"}
  - {text: "!", size: 14, at: [240, 96], color: "#ffb030"}
