# Kerning, ligatures, stacked accents and OpenType features. The two words in the last row are the
# same characters in Russian and in Serbian, whose italics differ.
size: [460, 210]
background: "#ffffff"
fonts: {serif: DejaVuSerif.ttf, noto: NotoSans-Regular.ttf, italic: NotoSerif-Italic.ttf}
draw:
  - {text: "AVATAR office", size: 26, at: [10, 32]}
  - {text: "AVATAR office", size: 26, at: [230, 32], features: "-kern, -liga"}
  - {text: "Tiếng Việt, Žluťoučký, a\u0323\u0302 x\u0303\u0301, Ελληνικά", font: noto, size: 22, at: [10, 74]}
  - {text: "Small Capitals", font: noto, size: 22, at: [10, 112], features: smcp}
  - {text: "1/2 3/4", font: noto, size: 22, at: [200, 112], features: frac}
  - {text: "1234567", font: noto, size: 22, at: [320, 112], features: onum}
  - {text: "zero\u200Bwidth\u200Dmarks\uFEFF\ttab\r\n", size: 18, at: [10, 150]}
  - {text: [bad, {bytes: "20 61 e4 62 e2 82"}], size: 18, at: [320, 150]}
  - {text: бгдпт, font: italic, size: 26, at: [10, 192], language: ru}
  - {text: бгдпт, font: italic, size: 26, at: [130, 192], language: sr}
