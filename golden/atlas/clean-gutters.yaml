# Solid blocks fill the page and are evicted. The small glyphs that take their place are magnified,
# so any texel left in or next to their slots would show as a gray edge on the plain background.
size: [260, 130]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
atlas: {strategy: shelf, size: 64, pages: 1, eviction: lru}
frames:
  -
    - {text: ██████, size: 21, at: [0, 20]}
    - {text: ██████, size: 19, at: [0, 45]}
    - {text: ██████, size: 17, at: [0, 70]}
    - {text: ██████, size: 15, at: [0, 90]}
    - {text: ██████, size: 11, at: [0, 110]}
    - {text: ██████, size: 7, at: [0, 125]}
  - counters: {evictions: {min: 1}}
    draw:
    - {text: il., size: 20, at: [24, 70], scale: 3.3, rotate: 17}
    - {text: ".,:", size: 20, at: [100, 80], scale: 4}
    - {text: "'-", size: 12, at: [190, 100], scale: 8}
