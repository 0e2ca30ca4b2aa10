# Synthetic bold thickens every stem and changes no advance: each pair of lines has one width.
size: [360, 170]
background: "#ffffff"
fonts:
  regular: DejaVuSans.ttf
  bold: {file: DejaVuSans.ttf, embolden: 0.04}
  cjk: NotoSansCJK-Regular.ttc
  bold_cjk: {file: NotoSansCJK-Regular.ttc, embolden: 0.04}
draw:
  - {text: ["Quick brown fox 123 ", {text: 漢字かな, font: cjk}], size: 18, at: [10, 24]}
  - {text: ["Quick brown fox 123 ", {text: 漢字かな, font: bold_cjk}], font: bold, size: 18, at: [10, 48]}
  - {text: Rag, size: 40, at: [10, 100]}
  - {text: Rag, size: 40, at: [10, 150], font: bold}
  - {text: Rag, size: 40, at: [100, 100], mode: sdf}
  - {text: Rag, size: 40, at: [100, 150], font: bold, mode: sdf}
  - {text: Rag, size: 40, at: [185, 100], mode: curves}
  - {text: Rag, size: 40, at: [185, 150], font: bold, mode: curves}
  - {text: Rag, size: 40, at: [270, 100], color: "#ffd040", outline: {color: "#000", width: 2}}
  - {text: Rag, size: 40, at: [270, 150], color: "#ffd040", outline: {color: "#000", width: 2}, font: bold}
