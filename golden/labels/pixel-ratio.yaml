# Labels made at a ratio of 1 are drawn at 2: as sharp as text of twice the size, with every
# length doubled.
size: [400, 180]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
camera: {eye: [0, 0, 10]}
frames:
  - - {text: Sharp at any ratio, size: 14, at: [8, 20], underline: true, keep: title}
    - {text: in the world, size: 11, at: [4, -3, 0], anchor: center, offset: [0, -4], color: "#fff",
       box: {color: "#1040c0", padding: 3}, keep: tag}
  - pixel_ratio: 2
    draw:
      - {keep: title}
      - {keep: tag}
      - rect: {at: [8, 32], size: [60, 40], color: "#eef2f8"}
      - {text: wrapped at sixty pixels, size: 10, width: 60, at: [8, 32], anchor: top-left}
      - {text: turned, size: 12, at: [150, 40], rotate: -30, shadow: {color: "#00000050", offset: [1, 1]}}
