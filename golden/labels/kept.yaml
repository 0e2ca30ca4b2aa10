# Labels are moved, recolored, resized, given new text, destroyed and made again. Only the new
# characters and the new size may be rasterized.
size: [300, 120]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
atlas: {strategy: shelf}
frames:
  - - {text: moved, at: [10, 10], keep: moved}
    - {text: recoloured, at: [10, 52], keep: recoloured}
    - {text: resized, at: [150, 30], keep: resized}
    - {text: WRONG, at: [10, 78], keep: changed}
    - {text: WRONG, at: [10, 104], keep: reborn}
  - draw:
      - {keep: moved, at: [10, 26]}
      - {keep: recoloured, color: "#fff", box: {color: "#108030", padding: 3}}
      - destroy: reborn
    counters: {misses: 0, upload_bytes: 0}
  - - {keep: resized, size: 28}
    - {text: changed, at: [10, 78], keep: changed}
    - {text: made again, at: [10, 104], keep: reborn}
  - draw: [{keep: moved}, {keep: recoloured}, {keep: resized}, {keep: changed}, {keep: reborn}]
    counters: {misses: 0, upload_bytes: 0}
