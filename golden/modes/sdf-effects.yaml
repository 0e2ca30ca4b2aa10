# An outline, a soft shadow and both together, all from the one SDF of each glyph: "Field" has
# five, however it is drawn. The last two are clipped, rotated and shrunk.
size: [480, 230]
background: "#f4f0e8"
fonts: {sans: DejaVuSans-Bold.ttf}
counters: {rasterized: 5}
draw:
  - {at: [14, 66], outline: {color: "#102040", width: 1}, <<: &word {text: Field, size: 24, scale: 3, mode: sdf, color: "#ffd040"}}
  - {at: [250, 66], shadow: {color: "#000000c0", offset: [1, 1], blur: 2}, <<: *word}
  - {at: [18, 146], outline: {color: "#c01020", width: 2}, shadow: {color: "#000000a0", offset: [1.5, 1.5], blur: 2}, <<: *word}
  - {at: [260, 170], rotate: -12, outline: {color: "#102040", width: 1}, clip: {at: [4, -14], size: [54, 12]}, <<: *word}
  - {at: [18, 204], outline: {color: "#102040", width: 2}, <<: *word, scale: 0.6}
