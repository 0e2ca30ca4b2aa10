# Halos keep text legible on any background. All of them lie behind all the letters, the shadow is
# cast by both, and a wide one fills the counters.
size: [420, 200]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf, serif: DejaVuSerif-Bold.ttf}
draw:
  - rect: {at: [0, 0], size: [70, 200], color: "#305070"}
  - rect: {at: [210, 0], size: [70, 200], color: "#e0b050"}
  - {text: Harbour Street, size: 14, at: [10, 24], outline: {color: "#fff", width: 1.5}}
  - {text: Harbour Street, size: 14, at: [200, 24], color: "#fff", outline: {color: "#000", width: 1}}
  - {text: Wide edge, font: serif, size: 32, at: [12, 70], color: "#fff", outline: {color: "#c01020", width: 6}}
  - {text: Both, font: serif, size: 36, at: [230, 70], color: "#fff", outline: {color: "#000", width: 2},
     shadow: {color: "#607080", offset: [4, 4]}}
  - {text: Soft shadow, size: 32, at: [12, 124], color: "#fff", shadow: {color: "#000", offset: [2, 2], blur: 4}}
  - {text: lined, size: 32, at: [250, 124], underline: true, outline: {color: "#80e0ff", width: 2}}
  - {text: Turned halo, size: 24, at: [30, 184], rotate: -8, outline: {color: "#ffe080", width: 3}}
  - {text: glow, size: 32, at: [250, 176], shadow: {color: "#ff0080", blur: 5}}
