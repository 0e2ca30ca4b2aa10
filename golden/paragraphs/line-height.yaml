# Left: a fallback font and a large span make the lines uneven. Right: `line_height` keeps them even.
size: [260, 120]
background: "#ffffff"
fonts: {sans: [DejaVuSans.ttf, NotoSansThai-Regular.ttf]}
draw:
  - &lines {text: ["One\nTwo ไทย\nThree ", {text: big, size: 26}, "\nFour"], size: 14, at: [10, 10],
            anchor: top-left, box: {color: "#eef2f8"}}
  - {<<: *lines, line_height: 20, at: [140, 10]}
