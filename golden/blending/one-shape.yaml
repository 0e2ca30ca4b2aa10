# Each translucent pass is one shape: no halo, shadow or joined word darkens where glyphs overlap.
size: [520, 330]
background: "#ffffff"
fonts:
  sans: [DejaVuSans.ttf, NotoColorEmoji.ttf]
  plain: DejaVuSans.ttf
  pixel: ../baked/fonts/pixel.fnt
camera: {eye: [0, 0, 10], target: [0, 0, 0], fov: 60}
draw:
  - cube: {at: [6.2, -4.2, 0], size: 0.8, color: "#60a060"}
  - {text: bitmap, size: 28, at: [12, 36], color: "#fff", outline: &halo {color: "#00000080", width: 5}}
  - {text: lod, size: 28, at: [140.3, 36], mode: lod, color: "#fff", outline: *halo}
  - {text: sdf, size: 28, at: [210, 36], mode: sdf, color: "#fff", outline: *halo}
  - {text: curves, size: 34, at: [280, 36], mode: curves, letter_spacing: -7, color: "#0040c080"}
  - {text: rotated, size: 28, at: [390, 52], rotate: -10, color: "#fff", outline: *halo}
  - {text: "مرحبا بالعالم", size: 34, at: [12, 96], color: "#c0102080", underline: true}
  - {text: shadow, size: 28, at: [200, 92], color: "#fff", underline: true,
     outline: {color: "#204060", width: 3}, shadow: {color: "#00000060", offset: [7, 7]}}
  - {text: scaled up, size: 14, at: [350, 100], scale: 2, strike_through: true, color: "#00000080"}
  - text: [Sp, {text: an, color: "#ff000080"}, {text: s😀😀, color: "#0000ffc0"}]
    size: 40
    letter_spacing: -9
    at: [12, 160]
    color: "#00800080"
  - {text: PIXELS, font: pixel, size: 24, at: [190, 150], rotate: 6, color: "#fff", outline: *halo}
  - {text: clipped text, size: 28, at: [350, 150], clip: {at: [6, -14], size: [130, 30]}, color: "#fff",
     outline: *halo}
  - at: [90, 250]
    size: 22
    path: {circle: {radius: 48, start: -100}}
    outline: *halo
    sequence: [{text: Halo, color: "#fff"}, {text: "s on a path", color: "#ff8"}]
  - {text: billboard, font: plain, size: 28, at: [-3, -1.6, 0], billboard: true, scale: 0.04, mode: sdf,
     color: "#fff", outline: *halo}
  - {text: in a tilted plane, font: plain, size: 28, scale: 0.04, mode: lod, color: "#fff", outline: *halo,
     at: [0, 0, 0], plane: {rotate: [0, 20, 0], translate: [-2, -4.4, 1.5]}}
