# Glyphs that no page can hold are drawn whole and without seams, beside small ones.
size: [360, 200]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
atlas: {strategy: skyline, size: 64, pages: 2}
draw:
  - {text: before, size: 14, at: [8, 20]}
  - {text: W, size: 190, at: [4, 172], color: "#104090"}
  - {text: g, size: 130, at: [250, 120], anchor: baseline, rotate: -25, scale: 1.2, color: "#b01030c0"}
  - {text: after, size: 14, at: [310, 190]}
