# Distance-field fonts are sharp at any size and scale. An SDF rounds corners, and an MSDF does not.
size: [420, 320]
background: "#ffffff"
fonts:
  sdf: fonts/sdf.fnt
  msdf: fonts/msdf.json
  mtsdf: fonts/mtsdf.json
draw:
  - {text: LT, font: sdf, size: 96, at: [6, 72]}
  - {text: LT, font: msdf, size: 96, at: [146, 72]}
  - {text: LT, font: mtsdf, size: 96, at: [286, 72]}
  - {text: ELEVEN, font: sdf, at: [8, 100]}
  - {text: ELEVEN, font: msdf, size: 14, at: [148, 100]}
  - {text: NINE TILE, font: mtsdf, size: 9, at: [288, 100]}
  - {text: VET, font: msdf, size: 64, at: [10, 166], color: "#ffd040", outline: {color: "#802000", width: 4}}
  - {text: NET, font: mtsdf, size: 64, at: [150, 166], color: "#2050c0", shadow: {color: "#b0b0b0", offset: [4, 4]}}
  - {text: N?, font: msdf, size: 64, at: [310, 166], color: "#107040"}
  - {text: VEIN, font: msdf, size: 12, scale: 6, at: [8, 244]}
  - {text: LINE, font: mtsdf, size: 20, scale: 3, rotate: -10, mode: sdf, at: [240, 250], color: "#fff", outline: {color: "#000", width: 1}}
  - {text: TINT, font: sdf, size: 16, scale: 4, at: [10, 306], color: "#fff", outline: {color: "#00000080", width: 1.5}}
  - {text: LIT, font: msdf, size: 64, at: [240, 306], color: "#c02060", shadow: {color: "#000", offset: [3, 3], blur: 4}}
