# Every format at its own size, which is the default, and so texel for texel. The first two lines
# are DejaVu as `quadproof bake` wrote it, with decomposed accents in the first. The three pixel
# fonts are one design: as text with a gray page, as binary with a glyph in each channel, and as a
# big-endian TXF of bits, which has no kerning and borrows its capitals for small letters.
size: [340, 112]
background: "#ffffff"
fonts:
  bmfont: fonts/sans.fnt
  ftx: fonts/serif.ftx
  text: fonts/pixel.fnt
  packed: fonts/packed.fnt
  txf: fonts/pixel.txf
draw:
  - {text: "AVATAR, To cafe\u0301 Åßñ½ \u0416", font: bmfont, at: [8, 24]}
  - {text: "Slanted serif: jumpy {fig} 0123", font: ftx, at: [8.4, 52], color: "#902010"}
  - {text: "THE QUICK BROWN FOX JUMPS OVER A LAZY DOG. ALT 0123456789", font: text, at: [8, 74]}
  - {text: "THE QUICK BROWN FOX JUMPS OVER A LAZY DOG. ALT 0123456789", font: packed, at: [8, 88]}
  - {text: "The quick brown fox jumps over a lazy dog. Alt 0123456789", font: txf, at: [8, 102]}
