# Color bitmaps scaled from their one strike: in a line of text, joined into one glyph, untinted
# by the text's color, faded by its alpha, rotated, outlined and shadowed.
# The last is a letter missing from this font,
# and as the font's own box is blank, the library draws one.
size: [400, 150]
background: "#ffffff"
fonts: {text: [DejaVuSans.ttf, NotoColorEmoji.ttf], emoji: NotoColorEmoji.ttf}
counters: {missing: 1}
draw:
  - {text: "a😀b, a flag 🇸🇪, a tone 👍🏽, a job 👩\u200D🚀", size: 16, at: [10, 26], color: "#c01020"}
  - {text: "❤\uFE0E ❤\uFE0F 1\uFE0F\u20E3", size: 28, at: [10, 70]}
  - {text: 🌍, size: 64, at: [170, 110]}
  - {text: 🌍, size: 40, at: [260, 80], color: "#00000060"}
  - {text: 🚀, size: 40, at: [350, 90], anchor: center, rotate: -45}
  - {text: "🍋", size: 32, at: [12, 126], outline: {color: "#204080", width: 2}}
  - {text: "🍋", size: 32, at: [62, 126], shadow: {color: "#00000080", offset: [3, 3]}}
  - {text: "A", font: emoji, size: 32, at: [112, 126]}
