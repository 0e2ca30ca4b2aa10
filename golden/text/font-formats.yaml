# TrueType by file name and by family, and two CFF faces of one collection. The Japanese and the
# Simplified Chinese face draw the same four characters differently.
size: [360, 160]
background: "#ffffff"
fonts:
  file: DejaVuSansMono.ttf
  family: DejaVu Serif
  japanese: {file: NotoSansCJK-Regular.ttc, index: 0}
  chinese: Noto Sans CJK SC
draw:
  - {text: TrueType by file name, font: file, size: 20, at: [10, 28]}
  - {text: TrueType by family, font: family, size: 20, at: [10, 58]}
  - {text: CFF face 0 直骨海角, font: japanese, size: 30, at: [10, 100]}
  - {text: CFF face 2 直骨海角, font: chinese, size: 30, at: [10, 142]}
