# Each character comes from the first font of the chain that has it. Without the chain, the same
# text shows a box for each of the five missing from the first font.
size: [360, 90]
background: "#ffffff"
fonts:
  chain: [DejaVuSerif.ttf, NotoSansThai-Regular.ttf, NotoSansCJK-Regular.ttc]
  alone: DejaVuSerif.ttf
counters: {missing: 5}
draw:
  - {text: &text "Serif, ไทย and 漢字.", font: chain, size: 28, at: [10, 36]}
  - {text: *text, font: alone, size: 28, at: [10, 76]}
