# A pixel font stays crisp and an antialiased one is interpolated: at another size, scaled, rotated,
# and in the modes that fall back to levels of detail.
size: [400, 200]
background: "#ffffff"
fonts:
  pixel: fonts/pixel.fnt
  smooth: fonts/sans.fnt
  blurred: {file: fonts/pixel.fnt, filter: linear}
draw:
  - {text: SIZE 24, size: 24, at: [8.3, 32]}
  - {text: SIZE 12, size: 12, at: [140, 32]}
  - {text: LINEAR, font: blurred, size: 16, at: [328, 190]}
  - {text: SCALE 3, scale: 3, at: [8, 66]}
  - {text: LOD 3, scale: 3, mode: lod, at: [8, 100]}
  - {text: SDF, size: 16, mode: sdf, at: [120, 100]}
  - {text: TURNED, scale: 3, rotate: 90, at: [176, 60], color: "#004080"}
  - {text: TILTED, scale: 4, rotate: -17, at: [20.2, 186.1], color: "#004080"}
  - {text: Size 44, font: smooth, size: 44, at: [216, 44]}
  - {text: Size 11 is averaged down, font: smooth, size: 11, at: [216, 64]}
  - {text: Scale 2, font: smooth, scale: 2, at: [216, 106]}
  - {text: Curves, font: smooth, scale: 1.5, mode: curves, rotate: -17, at: [230, 176]}
