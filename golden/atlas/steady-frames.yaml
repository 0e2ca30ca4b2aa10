# Preloaded characters are uploaded in the first frame, and never again: not for new text made of
# them, nor for a retained label that moves and changes color.
size: [240, 80]
background: "#ffffff"
fonts: {mono: DejaVuSansMono.ttf}
atlas:
  strategy: shelf
  size: 256
  preload: {text: "0123456789 fps frame", size: 20}
frames:
  - draw:
      - {text: frame, size: 20, at: [10, 30], keep: caption}
      - {text: 59 fps, size: 20, at: [10, 62]}
    counters: {misses: {min: 60}}
  - draw:
      - {keep: caption}
      - {text: 60 fps, size: 20, at: [10, 62]}
    counters: {draws: 1, misses: 0, upload_bytes: 0, rasterized: 0}
  - draw:
      - {keep: caption, at: [150.25, 30], color: "#b01030"}
      - {text: 1234 fps, size: 20, at: [10.5, 62]}
    counters: {draws: 1, glyphs: 12, misses: 0, upload_bytes: 0}
