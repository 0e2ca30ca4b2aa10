# The camera closes in over 600 frames, and the text grows from 8 to 200 px. That crosses 11 levels,
# so its four glyphs may be rasterized 44 times.
size: [480, 200]
background: "#ffffff"
fonts: {serif: DejaVuSerif.ttf}
camera: {eye: [0, 0, 25], fov: 53.130102}
counters: {rasterized: {max: 44}, evictions: 0}
frames:
  - [{text: Lens, size: 20, scale: 0.05, billboard: true, anchor: center, mode: lod, keep: word}]
  - {repeat: 599, camera: {eye: [0, 0, 1]}, draw: [{keep: word}]}
