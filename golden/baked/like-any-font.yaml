# Baked fonts wrap, align, anchor, take outlines and shadows, fall back and label the world.
size: [400, 190]
background: "#ffffff"
fonts:
  sans: fonts/sans.fnt
  mixed: [fonts/pixel.fnt, DejaVuSans.ttf]
camera: {eye: [0, 0, 10], target: [0, 0, 0], fov: 60}
draw:
  - text: A baked font wraps and is justified like any other font is.
    width: 200
    align: justify
    at: [8, 8]
    anchor: top-left
    box: {color: "#e0e8f8", padding: 3}
  - text: CENTRED IN A NARROW COLUMN
    font: mixed
    size: 16
    width: 130
    align: center
    at: [392, 8]
    anchor: top-right
  - {text: "PIXELS, then Ωμέγα 42", font: mixed, size: 16, at: [8, 120]}
  - {text: Outlined, at: [10, 166], color: "#fff", outline: {color: "#a01040", width: 2}}
  - {text: SHADOW, font: mixed, size: 16, at: [120, 166], shadow: {color: "#00000055", offset: [2, 2]}}
  - {text: In the world, at: [7, -3, 0], anchor: center, color: "#fff", box: {color: "#204060", padding: 4}}
