# A clip rectangle cuts through glyphs, boxes, underlines and shadows. An offset scrolls the text
# inside it, and a text a million pixels to the left is as sharp as any.
size: [380, 110]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - rect: {at: [10, 10], size: [110, 90], color: &grey "#eef2f8"}
  - rect: {at: [135, 10], size: [110, 90], color: *grey}
  - &pane {text: "first line of six\nsecond line of six\nthird line of six\nfourth line of six\nfifth line of six\nsixth line of six",
           size: 18, at: [10, 10], anchor: top-left, clip: {size: [110, 90]}}
  - {<<: *pane, at: [135, 10], offset: [-14.5, -31]}
  - {text: Clipped, size: 36, at: [255, 50], underline: true, box: {color: "#ffe080", padding: 8},
     shadow: {color: "#00000050", offset: [3, 3]}, clip: {at: [10, -20], size: [100, 26]}}
  - {text: far away, at: [1000270, 90], offset: [-1000000, 0]}
