# A shadow fades over the requested radius in every mode, for every kind of font, and for underlines.
size: [440, 170]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf, emoji: NotoColorEmoji.ttf, baked: ../baked/fonts/sans.fnt}
draw:
  - {text: bitmap, at: [24, 40], color: "#fff", shadow: &wide {color: "#000", blur: 12}}
  - {text: sdf, at: [130, 40], mode: sdf, color: "#fff", shadow: *wide}
  - {text: curves, at: [200, 40], mode: curves, color: "#fff", shadow: *wide}
  - {text: outline, at: [320, 40], color: "#fff", outline: {color: "#c01020", width: 5}, shadow: *wide}
  - {text: 😀🌲, font: emoji, size: 40, at: [20, 124], shadow: &soft {color: "#00000090", offset: [5, 5], blur: 6}}
  - {text: Baked, font: baked, at: [150, 120], shadow: *soft}
  - {text: lined, size: 32, at: [300, 116], underline: true, shadow: *soft}
